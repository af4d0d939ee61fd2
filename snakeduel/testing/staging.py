"""Laying out a position backwards from the collision that its snakes are about to have.

Snakes that are placed blindly seldom meet, and three of them almost never do. Every choice goes
through a `Choose`, so Hypothesis and a plain random generator can share this code. The simplest
choice comes first, because Hypothesis shrinks towards it.
"""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from math import isqrt
from random import Random
from typing import Protocol, TypeVar

from snakeduel.arena.arena import Arena
from snakeduel.arena.chance import pick
from snakeduel.arena.grid import DIRECTIONS, Cell, Direction, GameMap, Portal
from snakeduel.arena.items import HELD_PICKUPS, pickups_in_play
from snakeduel.arena.items.spit import SPIT
from snakeduel.arena.rules import Rules
from snakeduel.arena.snake import Snake
from snakeduel.arena.stages.closing import next_closing_ms
from snakeduel.arena.stages.dash import DASH_TICKS
from snakeduel.arena.stages.doors import set_doors
from snakeduel.arena.state import Drop
from snakeduel.testing.limits import Limits
from snakeduel.testing.situations import PlayedTick

T = TypeVar("T")
MOST_ATTEMPTS = 500
MOST_LENGTH = 20
CAUTION = 20  # of a snake that is meant to live; see likely_move
PATH_LENGTHS = (1, 2, 3, 3, 4, 4, 5, 8, 12, 16)


class Choose(Protocol):
    """Picks one of some choices."""

    def __call__(self, choices: Sequence[T], /) -> T: ...


def random_choices(rng: Random) -> Choose:
    def choose(choices: Sequence[T], /) -> T:
        return pick(rng, choices)

    return choose


class Plot(Enum):
    """What the first tick is meant to bring."""

    NOTHING = auto()
    CHASE = auto()  # a head goes for a tail
    BLOCKED_CHASE = auto()  # the same, but the tail stays because its snake grows
    RAM = auto()  # a head goes for any segment of a long snake
    SWAP = auto()
    MEETING = auto()  # two heads land on one cell
    CROWD = auto()  # three heads land on one cell
    UNEVEN_CROWD = auto()  # the same, and one snake is the longest
    ROAMING = auto()  # a long game, with room for it


PLOTS = (*Plot, *list(Plot)[1:], Plot.CHASE, Plot.CROWD, Plot.ROAMING)


def any_map(choose: Choose, spawn_counts: range, sides: range, limits: Limits) -> GameMap:
    width, height = limits.size or (choose(sides), choose(sides))
    cells = [(x, y) for y in range(height) for x in range(width)]

    def take() -> Cell:
        return cells.pop(choose(range(len(cells))))

    spawns = [take() for _ in range(choose(spawn_counts))]
    portals = []
    for letter in "AB"[: choose(range(1 + min(2, len(cells) // 4))) if limits.portals else 0]:
        portals.append(Portal(letter, *sorted([take(), take()], key=lambda cell: cell[::-1])))
    wall_count = choose(range(1 + min(8, len(cells) // 6))) if limits.walls else 0
    walls = frozenset(take() for _ in range(wall_count))
    facing = tuple(choose(DIRECTIONS) for _ in spawns)
    wrap = limits.wrap and choose((False, True))
    game_map = GameMap(width, height, walls, tuple(spawns), facing, tuple(portals), wrap)
    if not limits.doors:
        return game_map
    most = min(6, len(cells) // 3)
    shut, opened = (frozenset(take() for _ in range(choose(range(1 + most)))) for _ in "[]")
    return replace(game_map, shut_doors=shut, open_doors=opened, door_seconds=choose((1, 2)))


def any_collision_rules(choose: Choose, plot: Plot, to_last: bool = False) -> Rules:
    """These rules use no randomness, so a game is the same wherever it is rebuilt."""
    return Rules(
        grow_every=choose((1, 2, 3) if plot is Plot.BLOCKED_CHASE else (0, 1, 2, 3)),
        longest_survives=plot is Plot.UNEVEN_CROWD or choose((False, True)),
        fallen_are_solid=choose((True, False)),
        health=choose((0, 0, 30 if to_last else 9)),
    )


def player_count(choose: Choose, rules: Rules, limits: Limits, least: int = 2) -> int:
    wanted = choose(range(least, 5))
    return limits.players or max(rules.min_players, min(wanted, rules.max_players))


def staged(
    choose: Choose, rules: Rules | None, limits: Limits, plot: Plot, to_last: bool = False
) -> tuple[Arena, dict[int, Direction]]:
    """Return a position, and the first move of each player who is in the plot.

    A position that is `to_last` has bystanders who can play on, and room for them.
    """
    has_food = rules is None or bool(rules.food or rules.food_chance)
    rules = limits.applied_to(rules or any_collision_rules(choose, plot, to_last))
    is_crowd = plot in (Plot.CROWD, Plot.UNEVEN_CROWD)
    least_players = 3 if is_crowd else min(2, rules.min_players)
    players = player_count(choose, rules, limits, 4 if to_last else least_players)
    least_side = 6 if plot in (Plot.ROAMING, Plot.RAM) else 3
    if to_last:
        least_side = 8
    smallest = max(least_side, isqrt((2 if limits.stacked else 5) * players * limits.min_length))
    sides = range(smallest, max(8, smallest + 2))
    for attempt in range(MOST_ATTEMPTS):
        if attempt == 1:  # one more choice, however many attempts it takes
            choose = random_choices(Random(choose(range(10_000))))
        game_map = any_map(choose, range(players, players + 1), sides, limits)
        arena, aims = Staging(choose, game_map, rules, plot, limits).arena(has_food)
        limits.face(arena, [aims.get(snake.index) for snake in arena.snakes])
        can_aim = all(limits.allow_move(arena, arena.snakes[n], way) for n, way in aims.items())
        if can_aim and limits.allow(arena, players):
            return arena, aims
    raise ValueError(
        "these limits leave the snakes too little room: "
        "allow a larger size, fewer players or a smaller min_length"
    )


def staged_tick(
    choose: Choose, rules: Rules | None, limits: Limits, plot: Plot, to_last: bool = False
) -> PlayedTick:
    arena, planned = staged(choose, rules, limits, plot, to_last)
    caution = CAUTION if to_last else 1
    moves = [
        planned.get(snake.index) or likely_move(choose, arena, snake, caution, limits)
        for snake in arena.snakes
    ]
    return PlayedTick(arena, moves)


class Staging:
    """Builds one position. A plot that does not fit the map is dropped."""

    def __init__(
        self, choose: Choose, game_map: GameMap, rules: Rules, plot: Plot, limits: Limits
    ) -> None:
        self._plot = plot
        self._limits = limits
        self._min_length = limits.min_length
        self._players = len(game_map.spawns)
        self._choose = choose
        self._map = game_map
        self._rules = rules
        # A dict keeps the order that choices depend on, and is quick to search on a large board.
        self._empty = dict.fromkeys(filter(game_map.is_floor, game_map.cells()))
        self._paths: list[list[Cell]] = []
        self._aims: dict[Cell, Direction] = {}  # by head
        self._focus: Cell | None = None  # where the heads are to meet
        self._chased: Cell | None = None  # the head of the snake that is chased or rammed

    def _lay_out(self) -> None:
        plot = self._plot
        players = self._players
        if players >= 2:
            if plot in (Plot.MEETING, Plot.CROWD, Plot.UNEVEN_CROWD):
                self._aim_heads(2 if plot is Plot.MEETING else min(3, players))
            elif plot is Plot.SWAP:
                self._swap()
            elif plot in (Plot.CHASE, Plot.BLOCKED_CHASE, Plot.RAM):
                self._chase()
        while len(self._paths) < players:
            self._add_head(self._any_empty())
        shared_length = self._choose((0, 0, self._choose(PATH_LENGTHS)))
        for path in self._paths:
            if path[0] != self._chased:
                self._extend(path, shared_length or self._choose(PATH_LENGTHS))

    @property
    def _has_spare_cells(self) -> bool:
        return len(self._empty) > self._players - len(self._paths)

    def _any_empty(self) -> Cell:
        return self._choose(list(self._empty))

    def _add_head(self, cell: Cell) -> list[Cell]:
        del self._empty[cell]
        self._paths.append([cell])
        return self._paths[-1]

    def _ways_in(self, cell: Cell) -> dict[Cell, Direction]:
        """The empty cells that are one move from this one, and that move."""
        ways = {self._map.step(cell, way.opposite): way for way in DIRECTIONS}
        return {start: way for start, way in ways.items() if start in self._empty and start != cell}

    def _aim_one_at(self, cell: Cell) -> None:
        if ways := self._ways_in(cell):
            # Moves through a portal or edge are rare, so they get an extra chance.
            starts = sorted(ways, key=lambda c: abs(c[0] - cell[0]) + abs(c[1] - cell[1]) == 1)
            start = self._choose([starts[0], *starts])
            self._aims[start] = ways[start]
            self._add_head(start)

    def _aim_heads(self, count: int) -> None:
        if roomy := [cell for cell in self._empty if len(self._ways_in(cell)) >= count]:
            beside = {(x + d.dx, y + d.dy) for x, y in self._map.twins for d in DIRECTIONS}
            by_portals = [cell for cell in roomy if cell in beside]
            self._focus = focus = self._choose([*by_portals * 3, *roomy])
            for _ in range(count):
                self._aim_one_at(focus)
            if self._has_spare_cells:
                del self._empty[focus]

    def _swap(self) -> None:
        head = self._add_head(self._any_empty())[0]
        self._aim_one_at(head)
        for way in list(self._aims.values()):
            self._aims[head] = way.opposite

    def _chase(self) -> None:
        path = self._add_head(self._any_empty())
        self._chased = path[0]
        is_ram = self._plot is Plot.RAM
        self._extend(path, self._choose(PATH_LENGTHS[-3:] if is_ram else PATH_LENGTHS[1:]))
        self._aim_one_at(self._choose(path) if is_ram else path[-1])

    def _extend(self, path: list[Cell], length: int) -> None:
        length = min(max(length, self._min_length), self._limits.max_length or MOST_LENGTH)
        while len(path) < length and self._has_spare_cells:
            if not (onward := list(self._ways_in(path[-1]))):
                break
            if len(path) < self._min_length:  # keep out of dead ends
                onward = [cell for cell in onward if len(self._ways_in(cell)) > 1] or onward
            path.append(self._choose(onward))
            del self._empty[path[-1]]

    def arena(self, has_food: bool) -> tuple[Arena, dict[int, Direction]]:
        choose = self._choose
        rules = self._rules
        self._lay_out()
        unseated = self._bodies()
        bodies = [unseated.pop(choose(range(len(unseated)))) for _ in self._paths]
        heads = tuple(body[0] for body in bodies)
        game_map = replace(self._map, spawns=heads, facing=(Direction.UP,) * len(heads))
        arena = Arena(game_map, rules, bodies=bodies, food=self._food(heads) if has_food else [])
        for snake in arena.snakes:
            self._equip(snake)
        if rules.pickups and arena.free and choose((False, True)):
            self._add_pickup(arena)
        if SPIT.name in rules.pickups and arena.free and choose((False, True)):
            cell = choose(list(arena.free))
            heading = choose(DIRECTIONS)
            arena.drops = (Drop(cell, heading, choose(range(len(heads))), choose((21, 3))),)
        if rules.closing_after:  # so near that a short game sees a ring close
            arena.clock_ms = max(0, next_closing_ms(arena) - choose((1, 2, 4, 20)) * rules.tick_ms)
        if arena.map.doors:  # and the doors change
            change_ms = 1000 * arena.map.door_seconds * choose((1, 2))
            arena.clock_ms = max(arena.clock_ms, change_ms - choose((1, 2, 5)) * rules.tick_ms)
            set_doors(arena)
        return arena, {heads.index(head): way for head, way in self._aims.items()}

    def _equip(self, snake: Snake) -> None:
        choose = self._choose
        rules = self._rules
        stacked = snake.body.count(snake.body[-1]) - 1
        if rules.grow_every and snake.body[0] == self._chased:
            is_blocked = self._plot is Plot.BLOCKED_CHASE
            snake.next_growth = stacked + (1 if is_blocked else rules.grow_every)
        elif rules.grow_every and choose((False, True)):
            snake.next_growth = stacked + choose((1, 1, rules.grow_every))
        if rules.health and self._limits.hunger:
            snake.health = choose((*[rules.health] * 3, 1, min(2, rules.health)))
        if rules.dash:
            snake.dash_left = choose((0, 0, 1, DASH_TICKS))
        if rules.pickup_after:
            snake.spare_lives = choose((0, 0, 1))
        if held := [name for name in rules.pickups if name in HELD_PICKUPS]:
            snake.holding = choose([*held, None])
        for kind in pickups_in_play(rules):
            snake.effects |= {name: choose((0, 0, 3)) for name in kind.counters}

    def _add_pickup(self, arena: Arena) -> None:
        near = [c for s in arena.snakes for c in arena.map.neighbours(s.body[0]) if c in arena.free]
        arena.place(self._choose(self._rules.pickups), self._choose(near or list(arena.free)))

    def _bodies(self) -> list[list[Cell]]:
        if not self._limits.stacked:
            return list(self._paths)
        bodies = []
        for path in self._paths:
            must_be_plain = path[0] == self._chased and self._plot is Plot.BLOCKED_CHASE
            stacked = 0 if must_be_plain else self._choose((0, 0, 0, 0, 1, 1, 2))
            bodies.append(path + [path[-1]] * max(stacked, self._min_length - len(path)))
        if self._plot is Plot.UNEVEN_CROWD:
            longest = max(bodies[:3], key=len)
            longest.append(longest[-1])
        return [body[: self._limits.max_length] for body in bodies]

    def _food(self, heads: tuple[Cell, ...]) -> list[Cell]:
        """Most food is beside a head, where it can make a difference."""
        choose = self._choose
        reachable = self._map.distances(heads)
        places = [c for c in self._empty if c in reachable and c not in self._map.doors]
        places += [cell for cell in places if reachable[cell] == 1] * 8
        food = [choose(places) for _ in range(choose(range(4)) if places else 0)]
        is_clear = all(self._focus not in path for path in self._paths)
        if (
            self._focus
            and is_clear
            and self._focus not in self._map.doors
            and choose((False, True))
        ):
            food.append(self._focus)
        return food


def likely_move(
    choose: Choose, arena: Arena, snake: Snake, caution: int, limits: Limits
) -> Direction:
    """Choose a move. One onto empty floor that has an exit gets `caution` extra chances."""
    if not snake.alive:
        return snake.heading

    def is_open(cell: Cell) -> bool:
        return arena.is_floor(cell) and cell not in arena.occupants

    ways = [way for way in DIRECTIONS if limits.allow_move(arena, snake, way)] or [snake.heading]
    landings = {way: arena.map.step(snake.body[0], way) for way in ways}
    hopeful = [
        way
        for way, cell in landings.items()
        if is_open(cell) and any(map(is_open, arena.map.neighbours(cell)))
    ]
    return choose([*hopeful * caution, *ways])
