"""The state of one round. The stages read and change it, and know nothing else."""

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple, Self

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.free_cells import FreeCells
from snakeduel.arena.grid import Cell, Direction, GameMap
from snakeduel.arena.outcome import Outcome
from snakeduel.arena.rules import Rules
from snakeduel.arena.snake import Death, Snake


class Items:
    """The cells of each kind of item, by its name. A cell holds at most one item."""

    __slots__ = ("cells",)

    def __init__(self) -> None:
        self.cells: dict[str, set[Cell]] = {}

    def __iter__(self) -> Iterator[tuple[Cell, str]]:
        return ((cell, name) for name, cells in self.cells.items() for cell in cells)

    def of(self, name: str) -> Collection[Cell]:
        return self.cells.get(name, ())

    def copy(self) -> "Items":
        twin = Items()
        twin.cells = {name: cells.copy() for name, cells in self.cells.items()}
        return twin


class Drop(NamedTuple):
    """Spit in the air."""

    cell: Cell
    heading: Direction
    owner: int
    cells_left: int


class Cut(NamedTuple):
    """A cut that has been found, and not yet made."""

    victim: Snake
    segment: int  # the first one to go, where the head is 0
    culprit: Snake
    item: str


@lru_cache(maxsize=1)  # cached because bots' authors start the same round many times
def _reachable(game_map: GameMap, starts: frozenset[Cell]) -> list[Cell]:
    if not (game_map.walls or game_map.portals) and any(map(game_map.is_floor, starts)):
        return sorted(game_map.cells())
    return sorted(game_map.distances(filter(game_map.is_floor, starts)))


class State:
    """The snakes, the items, the ground and the clock of one round. `Arena` adds `step`."""

    def __init__(
        self,
        game_map: GameMap,
        rules: Rules,
        seed: int,
        rng: Random,
        snakes: list[Snake],
        food: Iterable[Sequence[int]],
    ) -> None:
        self.map = game_map  # replaced as the walls close
        self.open_map = game_map
        self.rules = rules
        self.seed = seed
        self.rng = rng
        self.snakes = snakes
        self.tick = 0
        self.tick_ms = rules.tick_ms
        self.clock_ms = 0
        self.outcome: Outcome | None = None
        self.occupants = {cell: s.index for s in snakes if s.alive for cell in s.body}
        self.vacated: Collection[Cell] = ()  # the cells that tails left on the latest tick
        # Stones and shut doors, each with the `clock_ms` at which it becomes floor again.
        self.timed_walls: dict[Cell, int] = {}
        self.drops: tuple[Drop, ...] = ()
        self.counts: Counter[str] = Counter()  # what the stages remember from tick to tick
        self.items: Items = Items()
        self.food = food
        for cell in self.food:
            if not game_map.is_floor(cell) or cell in self.occupants or cell in game_map.doors:
                raise ValueError(f"food at {cell} is not on free floor")
        reachable = _reachable(game_map, frozenset(snake.start for snake in snakes))
        taken = self.food.union(self.occupants)
        self.free = FreeCells([cell for cell in reachable if cell not in taken], game_map.doors)

    @property
    def food(self) -> set[Cell]:
        """The set of cells that have food on them.

        >>> from snakeduel.testing import position
        >>> position(">1.*$").food
        {(3, 0)}

        As that shows, it does not include the bonus, `$`. Nor does it include pickups.
        """
        return self.items.cells["food"]

    @food.setter
    def food(self, cells: Iterable[Sequence[int]]) -> None:
        self.items.cells["food"] = {(x, y) for x, y in cells}

    @property
    def bonus(self) -> Cell | None:
        return next(iter(self.items.of("bonus")), None)

    def is_floor(self, cell: Cell) -> bool:
        """Return whether a head could land on this cell and live, if no snake were in the way.

        It is false for a wall, a shut door, a stone, a portal's own cell and any cell off the
        board.

        >>> from snakeduel.testing import position
        >>> arena = position(">1.#[]")
        >>> [arena.is_floor((x, 0)) for x in (2, 3, 4, 5, 6)]
        [True, False, False, True, False]

        A cell that has a snake on it is still floor, so check `occupants` too:

        >>> arena.is_floor((0, 0)), (0, 0) in arena.occupants
        (True, True)
        """
        return self.map.is_floor(cell) and cell not in self.timed_walls

    def copy(self) -> Self:
        """Return an independent copy, on which moves can be tried without changing this arena.

        >>> from snakeduel import MODES
        >>> from snakeduel.testing import position
        >>> arena = position(">1........", MODES["solo"])
        >>> trial = arena.copy()
        >>> events = trial.step([None])
        >>> trial.snakes[0].body[0], arena.snakes[0].body[0]
        ((2, 0), (1, 0))

        The random generator is copied too, so the same moves bring the same new food in both:

        >>> events = arena.step([None])
        >>> len(arena.food), arena.food == trial.food
        (1, True)
        """
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.snakes = [snake.copy() for snake in self.snakes]
        twin.occupants = self.occupants.copy()
        twin.counts = self.counts.copy()
        twin.items = self.items.copy()
        twin.free = self.free.copy()
        twin.timed_walls = self.timed_walls.copy()
        # Skips seeding, which costs as much as the rest of the copy.
        twin.rng = Random.__new__(Random)
        twin.rng.setstate(self.rng.getstate())
        return twin

    def place(self, item: str, cell: Cell) -> Event:
        """Put an item on a free cell."""
        self.free.exchange(taken=[cell])
        self.items.cells.setdefault(item, set()).add(cell)
        return Event(EventKind.PLACED, cell, item=item)

    def withdraw(self, item: str, cell: Cell) -> Event:
        """Remove an item that nobody took."""
        self.items.cells[item].remove(cell)
        self.free.exchange([cell])
        return Event(EventKind.REMOVED, cell, item=item)

    def shed(self, snake: Snake, segments: int) -> list[Cell]:
        """Take segments off a tail, and return the cells that it leaves. The caller frees them."""
        left = []
        for _ in range(segments):
            tail = snake.body.pop()
            if snake.body[-1] != tail:
                del self.occupants[tail]
                left.append(tail)
        return left


class Tick:
    """One step in progress: its inputs, and what the stages so far have found."""

    __slots__ = (
        "absent", "cuts", "deaths", "elapsed_ms", "events", "movers", "moves", "spitters", "users",
        "vacated",
    )  # fmt: skip

    def __init__(
        self,
        moves: Sequence[Direction | None],
        elapsed_ms: int,
        absent: Container[int],
        users: Iterable[Snake] = (),
    ) -> None:
        self.moves = moves
        self.elapsed_ms = elapsed_ms
        self.absent = absent
        self.users = users  # the snakes that ask to use what they hold
        self.movers: list[Snake] = []
        self.vacated: dict[Cell, Snake] = {}  # the cells that tails left, and whose tail it was
        self.spitters: list[Snake] = []
        self.cuts: list[Cut] = []
        self.deaths: dict[int, Death] = {}  # by player
        self.events: list[Event] = []


Stage = Callable[[State, Tick], None]
