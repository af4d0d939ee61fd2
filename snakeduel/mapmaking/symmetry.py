"""The symmetries of a map: rotations, reflections and shifts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from snakeduel.arena.grid import BY_VECTOR, Cell, Direction, GameMap

Matrix = tuple[int, int, int, int]

SAME: Matrix = (1, 0, 0, 1)
HALF_TURN: Matrix = (-1, 0, 0, -1)
FLIP_X: Matrix = (-1, 0, 0, 1)
FLIP_Y: Matrix = (1, 0, 0, -1)
QUARTER_TURNS: tuple[Matrix, ...] = ((0, -1, 1, 0), (0, 1, -1, 0))
DIAGONAL_FLIPS: tuple[Matrix, ...] = ((0, 1, 1, 0), (0, -1, -1, 0))
# This order makes the first matching symmetries of a four-player map's spawns consistent.
MATRICES = (HALF_TURN, FLIP_X, FLIP_Y, *QUARTER_TURNS, *DIAGONAL_FLIPS, SAME)


class Motion(NamedTuple):
    """A matrix and then a shift, on a board of the given size."""

    matrix: Matrix
    shift: Cell
    width: int
    height: int

    @classmethod
    def about_centre(cls, matrix: Matrix, width: int, height: int) -> "Motion":
        shift = (width - 1 if -1 in matrix[:2] else 0, height - 1 if -1 in matrix[2:] else 0)
        return cls(matrix, shift, width, height)

    def cell(self, cell: Cell) -> Cell:
        a, b, c, d = self.matrix
        x, y = cell
        return (
            (a * x + b * y + self.shift[0]) % self.width,
            (c * x + d * y + self.shift[1]) % self.height,
        )

    def direction(self, direction: Direction) -> Direction:
        a, b, c, d = self.matrix
        return BY_VECTOR[a * direction.dx + b * direction.dy, c * direction.dx + d * direction.dy]


def keeps_layout(game_map: GameMap, motion: Motion) -> bool:
    if motion.matrix[1] and game_map.width != game_map.height:
        return False
    move = motion.cell
    if any({*map(move, doors)} != doors for doors in (game_map.shut_doors, game_map.open_doors)):
        return False
    return all(
        game_map.twins.get(move(one)) == move(other) for one, other in game_map.twins.items()
    ) and all(move(wall) in game_map.walls for wall in game_map.walls)


def motions_between(game_map: GameMap, start: Cell, end: Cell) -> Iterator[Motion]:
    """Every motion of the board's outline that takes `start` to `end`. Walls are not checked."""
    size = game_map.width, game_map.height
    for matrix in MATRICES:
        motion = Motion.about_centre(matrix, *size)
        if game_map.wrap:  # a wrapping board has no centre: any shift will do
            x, y = Motion(matrix, (0, 0), *size).cell(start)
            motion = Motion(matrix, (end[0] - x, end[1] - y), *size)
        if motion.cell(start) == end:
            yield motion


def permuting(
    game_map: GameMap, start: Cell, end: Cell, spawns: Sequence[Cell]
) -> Iterator[Motion]:
    """The map's symmetries that take `start` to `end`, and every spawn to a spawn."""
    for motion in motions_between(game_map, start, end):
        if {*map(motion.cell, spawns)} == {*spawns} and keeps_layout(game_map, motion):
            yield motion


def is_symmetric(game_map: GameMap, players: int) -> bool:
    """Whether each of the first `players` sees exactly the same game from their spawn."""
    spawns = game_map.spawns[:players]
    starts = set(zip(spawns, game_map.facing, strict=False))
    return all(
        any(
            {(motion.cell(cell), motion.direction(facing)) for cell, facing in starts} == starts
            for motion in permuting(game_map, spawns[0], spawn, spawns)
        )
        for spawn in spawns[1:]
    )


def unequal_cells(game_map: GameMap) -> set[Cell]:
    """Return the cells that give the first two players different games. A fair map has none.

    The map is compared with each of its mirror images, and the closest one counts. A stray wall
    gives two cells: its own, and the one where its twin is missing.
    """
    if len(game_map.spawns) < 2 or is_symmetric(game_map, 2):
        return set()
    size = game_map.width, game_map.height
    motions = {*motions_between(game_map, game_map.spawns[0], game_map.spawns[1])}
    motions |= {Motion.about_centre(matrix, *size) for matrix in (HALF_TURN, FLIP_X, FLIP_Y)}
    possible = [motion for motion in motions if size[0] == size[1] or not motion.matrix[1]]
    return min((_cells_not_kept(game_map, motion) for motion in sorted(possible)), key=len)


def _cells_not_kept(game_map: GameMap, motion: Motion) -> set[Cell]:
    move = motion.cell
    strays = {
        cell
        for cells in (game_map.walls, game_map.shut_doors, game_map.open_doors)
        for cell in cells
        if move(cell) not in cells
    }
    twins = game_map.twins
    strays |= {one for one, other in twins.items() if twins.get(move(one)) != move(other)}
    one, other = zip(game_map.spawns[:2], game_map.facing, strict=False)
    for (cell, facing), rival in (one, other), (other, one):
        if (move(cell), motion.direction(facing)) != rival:
            strays.add(cell)
    return strays | {*map(move, strays)}


def are_teams_alike(game_map: GameMap, teams: Sequence[int]) -> bool:
    """Whether each team sees exactly the same game from its spawns."""
    spawns = game_map.spawns[: len(teams)]
    starts = list(zip(spawns, game_map.facing, teams, strict=False))
    sides = {frozenset((c, way) for c, way, t in starts if t == team) for team in teams}

    def keeps_sides(motion: Motion) -> bool:
        images = {frozenset((motion.cell(c), motion.direction(w)) for c, w in s) for s in sides}
        return images == sides

    return all(
        any(
            keeps_sides(motion)
            for cell, _ in side
            for motion in permuting(game_map, spawns[0], cell, spawns)
        )
        for side in sides
    )
