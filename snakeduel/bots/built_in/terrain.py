"""A map as bitboards: one big integer for a set of cells, so that a flood takes a few shifts."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache, reduce
from operator import or_

from snakeduel.arena.grid import DIRECTIONS, Direction, GameMap

# A flood on a huge board is cut short, so that it costs about the same everywhere.
FLOOD_BUDGET_BITS = 1_000_000


class Terrain:
    """The floor of a map, and the steps between its cells, as bits."""

    def __init__(self, game_map: GameMap) -> None:
        self.map = game_map
        # The spare column stops a shift from carrying a cell into the next row.
        self.stride = stride = game_map.width + 1
        self._diagonal = stride - 1
        self.horizon = max(8, FLOOD_BUDGET_BITS // (stride * game_map.height))
        everything = self._pattern("1" * game_map.width + "0", "1" * game_map.width + "0")
        self.floor = everything & ~self.bits((*game_map.walls, *game_map.twins))
        self.dark = self._pattern(("10" * stride)[:stride], ("01" * stride)[:stride])
        self.doors = self.bits(game_map.doors)
        self._jumps = self._find_jumps()
        self._jump_starts = reduce(or_, (starts for starts, _ in self._jumps), 0)
        self.plain = not self._jumps
        self.span = game_map.width + game_map.height - 4  # enough steps for most of a flood fill
        self.moves = cache(self._moves)
        self._walls: list[Sequence[int]] = []
        self._wall_bits = 0
        self._landings = lru_cache(1024)(self._jump)

    def _pattern(self, even_row: str, odd_row: str) -> int:
        rows = (odd_row if y % 2 else even_row for y in range(self.map.height))
        return int("".join(rows)[::-1], 2)

    def bit(self, cell: Sequence[int]) -> int:
        return 1 << cell[1] * self.stride + cell[0]

    def bits(self, cells: Iterable[Sequence[int]]) -> int:
        # Each row is gathered first, since a row is a far smaller number than a board.
        rows: dict[int, int] = {}
        for x, y in cells:
            rows[y] = rows.get(y, 0) | 1 << x
        board = 0
        for y, row in rows.items():
            board |= row << y * self.stride
        return board

    def wall_bits(self, walls: list[Sequence[int]]) -> int:
        """Like `bits`, for the new walls, which are many and seldom change between turns."""
        if walls != self._walls:
            self._walls = walls
            self._wall_bits = self.bits(walls)
        return self._wall_bits

    def _find_jumps(self) -> list[tuple[int, int]]:
        """The steps over a wrapping edge or through a portal, as (from where, shift) pairs."""
        game_map = self.map
        starts = {(x - d.dx, y - d.dy) for x, y in game_map.twins for d in DIRECTIONS}
        if game_map.wrap:
            starts |= {(x, y) for x in range(game_map.width) for y in (0, game_map.height - 1)}
            starts |= {(x, y) for y in range(game_map.height) for x in (0, game_map.width - 1)}
        by_shift: dict[int, list[tuple[int, int]]] = {}
        for x, y in filter(game_map.is_floor, starts):
            for to_x, to_y in game_map.neighbours((x, y)):
                if abs(to_x - x) + abs(to_y - y) > 1:
                    by_shift.setdefault((to_y - y) * self.stride + to_x - x, []).append((x, y))
        return [(self.bits(cells), shift) for shift, cells in by_shift.items()]

    def _moves(self, head: int) -> dict[int, Direction]:
        """The floor cells next to a cell, and the way to each."""
        y, x = divmod(head.bit_length() - 1, self.stride)
        steps = ((self.map.step((x, y), direction), direction) for direction in DIRECTIONS)
        return {self.bit(cell): way for cell, way in steps if self.map.is_floor(cell)}

    def line(self, start: int, way: Direction, floor: int, most: int) -> list[int]:
        """The cells straight ahead, up to the first that is not in `floor`."""
        cells: list[int] = []
        while len(cells) < most:
            ahead = [cell for cell, onward in self.moves(start).items() if onward is way]
            if not ahead or not ahead[0] & floor:
                break
            cells.append(start := ahead[0])
        return cells

    def spread(self, cells: int) -> int:
        """Every cell one step from these. The caller masks out what is not free."""
        # Pairing each cell with its diagonal neighbour lets two shifts step in all four directions.
        pairs = cells | cells << self._diagonal
        near = pairs << 1 | pairs >> self.stride
        if self._jump_starts and (jumping := cells & self._jump_starts):
            near |= self._landings(jumping)
        return near

    def jumps(self, cells: int) -> int:
        """The part of `spread` that goes over an edge or through a portal."""
        return self._landings(cells & self._jump_starts)

    @cached_property
    def rim(self) -> int:
        """The floor beside a wall or a solid edge."""
        floor = self.floor
        stride = self.stride
        inner = floor << 1 & floor >> 1 & floor << stride & floor >> stride
        return floor & ~inner & ~self._jump_starts

    def _jump(self, cells: int) -> int:
        near = 0
        for starts, shift in self._jumps:
            if jumping := cells & starts:
                near |= jumping << shift if shift > 0 else jumping >> -shift
        return near

    def reach(self, start: int, free: int) -> int:
        """The free cells that can be reached from `start`."""
        left = free
        front = start
        for _ in range(self.horizon):
            if not (front := self.spread(front) & left):
                break
            left ^= front
        return free ^ left

    def distance(self, start: int, goals: int, free: int) -> int | None:
        for steps in range(self.horizon):
            if start & goals:
                return steps
            if not (start := self.spread(start) & free):
                break
            free ^= start
        return None
