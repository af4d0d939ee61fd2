"""Cells, directions, and the fixed ground that snakes move over."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import NamedTuple

Cell = tuple[int, int]
"""A place on the board, as a plain tuple (x, y) that counts from 0 at the top left.

>>> from snakeduel.testing import position
>>> arena = position('''
...     ...
...     .>1''')
>>> arena.snakes[0].body[0]
(2, 1)

A cell can be off the board, as the head of a snake that has crashed into an edge is:

>>> events = arena.step([None])
>>> arena.snakes[0].body[0]
(3, 1)
"""

MAX_SIDE = 512
MAX_PLAYERS = 8
PLAYER_DIGITS = "".join(str(number) for number in range(1, MAX_PLAYERS + 1))
DOOR_SECONDS = 4
MOST_DOOR_SECONDS = 600
SCENERIES = ("garden", "ice", "desert", "forge", "sea")


class Direction(Enum):
    """One of the four ways in which a snake can move.

    `dx` and `dy` are the change in x and in y, and `word` is the name that a bot answers with.

    >>> from snakeduel import Direction
    >>> [direction.word for direction in Direction]
    ['up', 'right', 'down', 'left']

    The origin is at the top left, so moving up makes y smaller:

    >>> Direction.UP.dx, Direction.UP.dy
    (0, -1)
    """

    UP = (0, -1)
    RIGHT = (1, 0)
    DOWN = (0, 1)
    LEFT = (-1, 0)

    def __init__(self, dx: int, dy: int) -> None:
        self.dx = dx
        self.dy = dy
        self.word = self._name_.lower()
        self.letter = self._name_[0]

    # Enum's own hash runs Python code, and directions are dictionary keys on every tick.
    __hash__ = object.__hash__

    def __repr__(self) -> str:
        """Return Python code, so that a case which the testing kit prints can be run."""
        return f"Direction.{self.name}"

    @property
    def opposite(self) -> Direction:
        """The direction that points the other way.

        >>> from snakeduel import Direction
        >>> Direction.LEFT.opposite
        Direction.RIGHT

        The arena does not refuse a move opposite to a snake's heading. Such a move kills any snake
        of three or more cells, so a bot should leave it out.
        """
        return _OPPOSITES[self]


DIRECTIONS = tuple(Direction)
BY_WORD = {direction.word: direction for direction in DIRECTIONS}
BY_LETTER = {direction.letter: direction for direction in DIRECTIONS}
BY_VECTOR = {(direction.dx, direction.dy): direction for direction in DIRECTIONS}
_OPPOSITES = {d: BY_VECTOR[-d.dx, -d.dy] for d in DIRECTIONS}


class Portal(NamedTuple):
    """Two cells that are joined, and the letter that marks them."""

    letter: str
    one: Cell
    other: Cell


@dataclass(frozen=True)
class GameMap:
    """The ground that a round is played on: its size, walls, doors, spawns, portals and edges.

    Get one from `load_map` or `parse_map`. `walls` is a set of cells, `wrap` says whether the edges
    wrap, and each of `portals` is a letter with the cells of its two ends.

    >>> from snakeduel import parse_map
    >>> game_map = parse_map("1A#A2")
    >>> game_map.width, game_map.height, sorted(game_map.walls)
    (5, 1, [(2, 0)])
    >>> game_map.portals
    (Portal(letter='A', one=(1, 0), other=(3, 0)),)

    The edges wrap unless the map's header says `edges: solid`:

    >>> game_map.wrap
    True

    A map never changes. When the walls close, an arena replaces its `map` with a new one.
    """

    width: int
    height: int
    walls: frozenset[Cell] = frozenset()
    spawns: tuple[Cell, ...] = ()
    facing: tuple[Direction, ...] = ()
    portals: tuple[Portal, ...] = ()
    wrap: bool = True
    name: str = ""
    author: str = ""
    # Comments and unknown header lines, kept so that saving a map loses nothing.
    notes: tuple[str, ...] = field(default=(), compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    read_as: str = field(default="", compare=False)  # how the file was interpreted, if it had to be
    is_foreign: bool = field(default=False, compare=False)  # it was in another format than ours
    guess: str = field(default="", compare=False)  # a sentence, if its encoding had to be guessed
    certain_name: str = field(default="", compare=False)  # for use in place of a guessed name
    is_doubtful: bool = field(default=False, compare=False)  # a legend would read it differently
    # Doors count as floor here, since each is open half of the time.
    shut_doors: frozenset[Cell] = frozenset()  # at the start
    open_doors: frozenset[Cell] = frozenset()
    door_seconds: int = DOOR_SECONDS
    scenery: str = ""

    def without_guess(self) -> GameMap:
        """Return the map as it may be stored or shared: with no words that had to be guessed."""
        if not self.guess:
            return self
        return replace(
            self,
            name=self.certain_name,
            author=self.author if self.author.isascii() else "",
            notes=tuple(note for note in self.notes if note.isascii()),
            guess="",
        )

    @cached_property
    def doors(self) -> frozenset[Cell]:
        """The cells of all the map's doors, whether they start open or shut.

        >>> from snakeduel import parse_map
        >>> sorted(parse_map("1.[.].2").doors)
        [(2, 0), (4, 0)]

        A door is never in `walls`. To learn whether one is open now, ask `Arena.is_floor`.
        """
        return self.shut_doors | self.open_doors

    def doors_shut_at(self, clock_ms: int) -> frozenset[Cell]:
        has_changed = clock_ms // (1000 * self.door_seconds) % 2
        return self.open_doors if has_changed else self.shut_doors

    def ms_until_doors_change(self, clock_ms: int) -> int:
        return 1000 * self.door_seconds - clock_ms % (1000 * self.door_seconds)

    def with_cells_closed(self, cells: AbstractSet[Cell]) -> GameMap:
        """Return the map with these cells as wall. Pass both ends of a portal, or neither."""
        portals = tuple(portal for portal in self.portals if portal.one not in cells)
        return replace(self, walls=self.walls | cells, portals=portals)

    @cached_property
    def twins(self) -> dict[Cell, Cell]:
        """Each portal cell's other end."""
        return {a: b for _, one, other in self.portals for a, b in ((one, other), (other, one))}

    def step(self, cell: Cell, direction: Direction) -> Cell:
        """Return the cell on which a head lands if it moves from `cell` in this direction.

        A head that crosses a wrapping edge comes in at the opposite edge. A head that enters a
        portal lands one cell beyond the portal's other end.

        >>> from snakeduel import Direction, parse_map
        >>> game_map = parse_map('''
        ... edges: solid
        ... 1A#A.2''')
        >>> game_map.step((0, 0), Direction.RIGHT)
        (4, 0)

        The result may be a wall, or off the board. `Arena.is_floor` says whether it is safe.

        >>> game_map.step((0, 0), Direction.LEFT)
        (-1, 0)

        Every step can be reversed, so a chain of portals always comes to an end.
        """
        while True:
            if self.wrap:
                cell = (cell[0] + direction.dx) % self.width, (cell[1] + direction.dy) % self.height
            else:
                cell = cell[0] + direction.dx, cell[1] + direction.dy
            if not self.portals or cell not in self.twins:
                return cell
            cell = self.twins[cell]

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def is_floor(self, cell: Cell) -> bool:
        return self.contains(cell) and cell not in self.walls and cell not in self.twins

    def cells(self) -> Iterator[Cell]:
        """Every cell, in reading order."""
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Return the floor cells that are one move from this cell, allowing for portals and edges.

        >>> from snakeduel import parse_map
        >>> game_map = parse_map('''
        ... #####
        ... #1[2#
        ... #...#
        ... #####''')
        >>> game_map.neighbours((1, 1))
        [(2, 1), (1, 2)]

        A map knows nothing of snakes, stones or the time. So the result may include a cell that is
        blocked just now, such as the shut door at (2, 1) here.
        """
        x, y = cell
        walls = self.walls
        if 0 < x < self.width - 1 and 0 < y < self.height - 1:
            around = (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)
            if not self.portals or self.twins.keys().isdisjoint(around):
                return [near for near in around if near not in walls]
        return [near for d in DIRECTIONS if self.is_floor(near := self.step(cell, d))]

    def direction_between(self, start: Cell, end: Cell) -> Direction | None:
        for direction in DIRECTIONS:
            if self.step(start, direction) == end:
                return direction
        return None

    def run(self, start: Cell, direction: Direction) -> Iterator[Cell]:
        """The floor cells straight ahead, up to a wall or once round a wrapping board."""
        cell = self.step(start, direction)
        while cell != start and self.is_floor(cell):
            yield cell
            cell = self.step(cell, direction)

    def distances(self, starts: Iterable[Cell]) -> dict[Cell, int]:
        """The number of steps to each cell that can be reached from any of `starts`."""
        found = dict.fromkeys(starts, 0)
        queue = list(found)
        for cell in queue:
            further = found[cell] + 1
            for near in self.neighbours(cell):
                if near not in found:
                    found[near] = further
                    queue.append(near)
        return found

    def with_sides_rotated(self, players: int, by: int) -> GameMap:
        """Return a copy of the map with its first `players` spawns rotated by `by` places."""
        return self.with_spawns_in_order([(i + by) % players for i in range(players)])

    def with_spawns_in_order(self, first: Sequence[int]) -> GameMap:
        order = [*first, *range(len(first), len(self.spawns))]
        return replace(
            self,
            spawns=tuple(self.spawns[i] for i in order),
            facing=tuple(self.facing[i] for i in order),
        )
