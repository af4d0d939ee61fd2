"""One round of the game: the model that every mode, display and player shares."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from copy import deepcopy
from enum import Enum, auto
from functools import lru_cache
from random import Random
from typing import NamedTuple

from snakeduel.arena.collisions import find_deaths
from snakeduel.arena.free_cells import FreeCells, below
from snakeduel.arena.grid import Cell, Direction, GameMap
from snakeduel.arena.outcome import Ending, Outcome, judge, sole_leader
from snakeduel.arena.position import snakes_from_bodies, snakes_on_spawns
from snakeduel.arena.respawn import find_safe_place
from snakeduel.arena.rules import POINTS_PER_FOOD, Rules
from snakeduel.arena.snake import Cause, Death, Snake


class EventKind(Enum):
    ATE = auto()
    ATE_BONUS = auto()
    DIED = auto()
    RESPAWNED = auto()
    FOOD_PLACED = auto()
    BONUS_PLACED = auto()
    BONUS_EXPIRED = auto()


class Event(NamedTuple):
    what: EventKind
    cell: Cell
    player: int = -1


@lru_cache(maxsize=2)  # a bot's author starts the same round again and again
def _reachable(game_map: GameMap, starts: frozenset[Cell]) -> list[Cell]:
    return sorted(game_map.distances(starts))


class Arena:
    def __init__(
        self,
        game_map: GameMap,
        rules: Rules,
        seed: int = 0,
        players: int | None = None,
        *,
        bodies: Iterable[Iterable[Sequence[int]]] | None = None,
        food: Iterable[Sequence[int]] | None = None,
    ) -> None:
        """Start `players` snakes on the map's spawns, or start from the given `bodies`."""
        self.map = game_map
        self.rules = rules
        if bodies is None:
            count = rules.min_players if players is None else players
            self.snakes = snakes_on_spawns(game_map, rules, count)
        else:
            self.snakes = snakes_from_bodies(game_map, rules, bodies)
        self.tick = 0
        self.tick_ms = rules.tick_ms
        self.clock_ms = 0
        self.outcome: Outcome | None = None
        self.occupants = {cell: snake.index for snake in self.snakes for cell in snake.body}
        self.vacated: list[Cell] = []  # by tails, on the latest tick
        self.food: set[Cell] = {(x, y) for x, y in food or ()}
        self.bonus: Cell | None = None
        self._bonus_ends_ms = 0
        self._foods_eaten = 0
        self._rng = Random(seed)
        for cell in self.food:
            if not game_map.is_floor(cell) or cell in self.occupants:
                raise ValueError(f"food at {cell} is not on free floor")
        reachable = _reachable(game_map, frozenset(snake.start for snake in self.snakes))
        taken = self.food.union(self.occupants)
        self.free = FreeCells(cell for cell in reachable if cell not in taken)
        if food is None:
            self._restock([])

    @property
    def bonus_seconds_left(self) -> int:
        return -((self.clock_ms - self._bonus_ends_ms) // 1000) if self.bonus else 0

    def copy(self) -> Arena:
        return deepcopy(self, {id(self.map): self.map, id(self.free): self.free.copy()})

    def step(
        self,
        moves: Sequence[Direction | None],
        *,
        elapsed_ms: int | None = None,
        absent: Container[int] = (),
    ) -> list[Event]:
        """Play one tick, with one move per snake; None carries straight on.

        `elapsed_ms` is the play time that the tick stands for, if not `tick_ms`. Snakes in
        `absent` leave the board and do not respawn. A finished round stays as it is.
        """
        if len(moves) != len(self.snakes):
            raise ValueError(f"{len(self.snakes)} snakes need as many moves, not {len(moves)}")
        events: list[Event] = []
        if self.outcome:
            return events
        rules = self.rules
        self.tick += 1
        if absent:
            leaving = [s.index for s in self.snakes if s.alive and s.index in absent]
            self._bury(dict.fromkeys(leaving, Death(Cause.LEFT)), events)
        movers = self._move(moves)
        deaths = find_deaths(movers, self.occupants, self.food, self.map, rules)
        self._feed(movers, deaths, events)
        if deaths:
            self._bury(deaths, events)
        heads = []
        for snake in movers:
            if snake.alive:
                heads.append(head := snake.body[0])
                self.occupants[head] = snake.index
        self.free.exchange(self.vacated, heads)
        self.clock_ms += self.tick_ms if elapsed_ms is None else elapsed_ms
        if rules.respawn_ticks:
            self._respawn(absent, events)
        if rules.bonus_every:
            self._tend_bonus(events)
        if len(self.food) < rules.food or rules.food_chance:
            self._restock(events)
        full = bool(rules.food) and not (self.food or self.free or self.bonus)
        if deaths or absent or full or rules.time_limit:
            self.outcome = judge(self.snakes, rules, self.clock_ms, full)
        return events

    def stop(self) -> None:
        """End a round that would go on. The most points win."""
        leader = sole_leader([snake.points for snake in self.snakes])
        self.outcome = self.outcome or Outcome(leader, Ending.STOPPED)

    def _move(self, moves: Sequence[Direction | None]) -> list[Snake]:
        """Tails leave, then heads arrive. The heads are not yet among the occupants."""
        movers = []
        self.vacated = []
        for snake in self.snakes:
            if not snake.alive:
                continue
            movers.append(snake)
            body = snake.body
            snake.heading = moves[snake.index] or snake.heading
            snake.came_from = body[0]
            if self.tick == snake.next_growth:
                snake.next_growth += self.rules.grow_every
            else:
                tail = body.pop()
                if not body or body[-1] != tail:
                    del self.occupants[tail]
                    self.vacated.append(tail)
            body.appendleft(self.map.step(snake.came_from, snake.heading))
            if self.rules.health:
                snake.health -= 1
        return movers

    def _feed(self, movers: list[Snake], deaths: dict[int, Death], events: list[Event]) -> None:
        eaten = set()
        for snake in movers:
            head = snake.body[0]
            if head in self.food:
                snake.body.append(snake.body[-1])
                snake.health = self.rules.health
                what, foods = EventKind.ATE, 1
            elif head == self.bonus:
                what, foods = EventKind.ATE_BONUS, 3 * self.bonus_seconds_left + 1
            else:
                continue
            eaten.add(head)
            events.append(Event(what, head, snake.index))
            if snake.index not in deaths:
                snake.points += foods * POINTS_PER_FOOD
        if eaten:
            self._foods_eaten += len(eaten & self.food)
            self.food -= eaten
            if self.bonus in eaten:
                self.bonus = None
            # Those who ate may all have died; a survivor's head takes the cell straight back.
            self.free.exchange(eaten)
            level = self.rules.speed_level(max(snake.points for snake in self.snakes))
            self.tick_ms = self.rules.tick_ms_at(level)

    def _bury(self, deaths: dict[int, Death], events: list[Event]) -> None:
        cleared = []
        for index, death in deaths.items():
            snake = self.snakes[index]
            snake.alive, snake.death, snake.since = False, death, self.tick
            for cell in snake.body:
                if self.occupants.get(cell) == index:
                    del self.occupants[cell]
                    cleared.append(cell)
            if death.culprit is not None and death.cause is Cause.BODY:
                self.snakes[death.culprit].points += self.rules.kill_points
            events.append(Event(EventKind.DIED, snake.body[0], index))
        self.free.exchange(cleared)

    def _respawn(self, absent: Container[int], events: list[Event]) -> None:
        died_by = self.tick - self.rules.respawn_ticks
        due = [s for s in self.snakes if not (s.alive or s.since > died_by or s.index in absent)]
        for snake in sorted(due, key=lambda snake: snake.start):
            heads = [other.body[0] for other in self.snakes if other.alive]
            place = find_safe_place(
                snake.start, heads, self.occupants, self.free, self.map, self._rng
            )
            if place:
                cell, heading = place
                snake.begin_life([cell] * self.rules.start_length, heading, self.rules, self.tick)
                self.occupants[cell] = snake.index
                self.free.exchange(taken=[cell])
                events.append(Event(EventKind.RESPAWNED, cell, snake.index))

    def _tend_bonus(self, events: list[Event]) -> None:
        earned = self._foods_eaten >= self.rules.bonus_every
        if self.bonus and (earned or self.clock_ms >= self._bonus_ends_ms):
            events.append(Event(EventKind.BONUS_EXPIRED, self.bonus))
            self.free.exchange([self.bonus])
            self.bonus = None
        if earned:
            self._foods_eaten -= self.rules.bonus_every
            # The last free cells go to food, without which the board could not be filled.
            if len(self.free) > max(0, self.rules.food - len(self.food)):
                self.bonus = self._take_free_cell()
                self._bonus_ends_ms = self.clock_ms + self.rules.bonus_seconds * 1000
                events.append(Event(EventKind.BONUS_PLACED, self.bonus))

    def _restock(self, events: list[Event]) -> None:
        wanted = self.rules.food - len(self.food)
        if wanted <= 0:
            if not self.rules.food_chance or below(self._rng, 100) >= self.rules.food_chance:
                return
            wanted = 1
        for _ in range(min(wanted, len(self.free))):
            cell = self._take_free_cell()
            self.food.add(cell)
            events.append(Event(EventKind.FOOD_PLACED, cell))

    def _take_free_cell(self) -> Cell:
        cell = self.free.draw(self._rng)
        self.free.exchange(taken=[cell])
        return cell
