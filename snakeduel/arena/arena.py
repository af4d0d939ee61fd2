"""One round of the game: the model that every mode, display and player shares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Container, Iterable, Sequence
from functools import lru_cache
from random import Random

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.free_cells import FreeCells
from snakeduel.arena.grid import DIRECTIONS, Cell, Direction, GameMap
from snakeduel.arena.items import ItemKind, Items
from snakeduel.arena.official import is_official_board, with_official_spawns
from snakeduel.arena.outcome import Ending, Outcome, sole_leader
from snakeduel.arena.position import Body, give_spare_lives, snakes_from_bodies, snakes_on_spawns
from snakeduel.arena.rules import Rules
from snakeduel.arena.stages import stages_for
from snakeduel.arena.stages.bonus import BONUS
from snakeduel.arena.stages.dash import DASH_TICKS
from snakeduel.arena.stages.food import FOOD, stock
from snakeduel.arena.tick import Tick

_MOVES = (*DIRECTIONS, None)


@lru_cache(maxsize=2)  # a bot's author starts the same round again and again
def _reachable(game_map: GameMap, starts: frozenset[Cell]) -> list[Cell]:
    return sorted(game_map.distances(filter(game_map.is_floor, starts)))


class Arena:
    """One round: the snakes, the floor and the clock. The rules are in the stages of `step`."""

    def __init__(
        self,
        game_map: GameMap,
        rules: Rules,
        seed: int = 0,
        players: int | None = None,
        *,
        bodies: Iterable[Body | None] | None = None,
        food: Iterable[Sequence[int]] | None = None,
        spare_lives: Sequence[int] = (),
    ) -> None:
        """Start `players` snakes on the map's spawns, or start from the given `bodies`."""
        self.map = game_map  # replaced as the walls close
        self.open_map = game_map
        self.rules = rules
        self.seed = seed
        self.rng = Random(seed)
        if bodies is None:
            count = (len(spare_lives) or rules.min_players) if players is None else players
            if rules.official_setup and is_official_board(game_map):
                game_map = with_official_spawns(game_map, self.rng)
            self.snakes = snakes_on_spawns(game_map, rules, count)
        else:
            self.snakes = snakes_from_bodies(game_map, rules, bodies)
        give_spare_lives(self.snakes, spare_lives)
        self.tick = 0
        self.tick_ms = rules.tick_ms
        self.clock_ms = 0
        self.outcome: Outcome | None = None
        self.occupants = {cell: s.index for s in self.snakes if s.alive for cell in s.body}
        self.vacated: Collection[Cell] = ()  # by tails, on the latest tick
        self.stones: dict[Cell, int] = {}  # until when each stays, by the clock
        self.items = Items()
        self.food = food or ()
        self.counts: Counter[str] = Counter()  # what a stage remembers from tick to tick
        self._stages = stages_for(rules)
        for cell in self.food:
            if not game_map.is_floor(cell) or cell in self.occupants:
                raise ValueError(f"food at {cell} is not on free floor")
        reachable = _reachable(self.map, frozenset(snake.start for snake in self.snakes))
        taken = self.food.union(self.occupants)
        self.free = FreeCells([cell for cell in reachable if cell not in taken])
        if food is None:
            stock(self)

    @property
    def food(self) -> set[Cell]:
        return self.items.cells[FOOD]

    @food.setter
    def food(self, cells: Iterable[Sequence[int]]) -> None:
        self.items.cells[FOOD] = {(x, y) for x, y in cells}

    @property
    def bonus(self) -> Cell | None:
        return next(iter(self.items.of(BONUS)), None)

    def __str__(self) -> str:
        from snakeduel.arena.notation import as_text

        return as_text(self)

    def __repr__(self) -> str:
        from snakeduel.arena.notation import as_code

        return as_code(self)

    def is_floor(self, cell: Cell) -> bool:
        """Whether a head can land there and live, were no snake in the way."""
        return self.map.is_floor(cell) and cell not in self.stones

    def copy(self) -> Arena:
        twin = Arena.__new__(Arena)
        twin.__dict__ = self.__dict__.copy()
        twin.snakes = [snake.copy() for snake in self.snakes]
        twin.occupants, twin.counts = self.occupants.copy(), self.counts.copy()
        twin.items, twin.free = self.items.copy(), self.free.copy()
        twin.stones = self.stones.copy()
        twin.rng = Random.__new__(Random)  # seeding it would cost as much as all the rest
        twin.rng.setstate(self.rng.getstate())
        return twin

    def step(
        self,
        moves: Sequence[Direction | None],
        *,
        elapsed_ms: int | None = None,
        absent: Container[int] = (),
        dash: Iterable[int] = (),
    ) -> list[Event]:
        """Play one tick, with one move per snake; None carries straight on.

        `elapsed_ms` is the play time that the tick stands for, if not `tick_ms`. Snakes in
        `absent` leave the board and do not respawn. Those in `dash` start one, if the rules have
        it. A finished round stays as it is.
        """
        if len(moves) != len(self.snakes):
            raise ValueError(f"{len(self.snakes)} snakes need as many moves, not {len(moves)}")
        for move in moves:
            if move not in _MOVES:
                raise TypeError(f"a move must be a Direction or None, not {move!r}")
        if self.outcome:
            return []
        if dash:
            self._start_dashes(list(dash))
        self.tick += 1
        tick = Tick(moves, self.tick_ms if elapsed_ms is None else elapsed_ms, absent)
        for stage in self._stages:
            stage(self, tick)
        return tick.events

    def _start_dashes(self, players: list[int]) -> None:
        for player in players:
            if type(player) is not int or not 0 <= player < len(self.snakes):
                raise ValueError(f"dash takes the indexes of players, not {player!r}")
        for snake in (self.snakes[player] for player in players):
            if self.rules.dash and snake.alive and not snake.dash_left:
                snake.dash_left = DASH_TICKS

    def stop(self) -> None:
        """End a round that would go on. The most points win."""
        points = {snake.index: snake.points for snake in self.snakes if not snake.forfeited}
        self.outcome = self.outcome or Outcome(sole_leader(points), Ending.STOPPED)

    def place(self, kind: ItemKind, cell: Cell) -> Event:
        """Put an item on a free cell."""
        self.free.exchange(taken=[cell])
        self.items.of(kind).add(cell)
        return Event(EventKind.PLACED, cell, item=kind.name)

    def withdraw(self, kind: ItemKind, cell: Cell) -> Event:
        """Remove an item that nobody took."""
        self.items.cells[kind].remove(cell)
        self.free.exchange([cell])
        return Event(EventKind.REMOVED, cell, item=kind.name)
