"""One turn as a built-in bot sees it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, pairwise, repeat
from random import Random
from typing import NamedTuple

from snakeduel.arena.grid import BY_WORD, Direction
from snakeduel.arena.rules import Rules
from snakeduel.arena.stages.dash import SHORTEST_DASHER
from snakeduel.bots.built_in.terrain import Terrain
from snakeduel.bots.messages import Message, tail_leaves

WEAPONS = ("bite", "spit")  # a bot that holds one of these hunts, and fetches nothing else
FORESIGHT = 80  # how many ticks ahead the tails' movement is predicted
PICKUP_APPETITE = 12
PATIENCE = 12  # ticks without food before it starts to matter more
OPENING_TICKS = 12
NOISE = 0.3  # the largest random addition to a move's score, in cells
OPENING_NOISE = 2.5  # the same, during the opening
# On a large map, a step towards the middle gains a whole row of cells, which would outweigh that
# noise. So the opening uses more noise while the rival is far away.
FAR_STEPS = 16
FAR_NOISE = 40

Body = tuple[int, ...]  # from tail to head, with 0 for a segment that leaves no cell free


class Tail(NamedTuple):
    """The end of a snake, and the tick on which each of its segments leaves."""

    cells: tuple[Sequence[int], ...]
    stones_left: int
    ticks: tuple[int, ...]


class Footprint:
    """The cells under one snake, kept from turn to turn because a step changes only its ends."""

    def __init__(self) -> None:
        self._body: list[Sequence[int]] = []
        self._cells = 0

    def follow(self, terrain: Terrain, body: list[Sequence[int]]) -> int:
        kept = len(body) - 1
        if body and body[1:] == self._body[:kept]:
            for left in self._body[kept:]:
                self._cells &= ~terrain.bit(left)
            # A stacked tail still lies on the cell that a segment has left.
            self._cells |= terrain.bit(body[0]) | terrain.bit(body[-1])
        else:
            self._cells = terrain.bits(body)
        self._body = body
        return self._cells


@dataclass
class Memory:
    """What a bot carries from one turn of a round to the next."""

    people: Sequence[int] = ()  # the seats that have no bot
    length: int = 0
    grew_at: int = 0
    footprints: dict[int, Footprint] = field(default_factory=lambda: defaultdict(Footprint))
    route: list[int] = field(default_factory=list)
    # The best moves of past searches, keyed by both heads, whose move it is and perhaps the free
    # cells.
    favourites: dict[tuple[int, ...], int] = field(default_factory=dict)


class Situation:
    """A move message, as bitboards: heads, food, free cells and the cells that tails will leave."""

    def __init__(self, terrain: Terrain, rules: Rules, message: Message, memory: Memory) -> None:
        self.terrain = terrain
        self.rules = rules
        self.memory = memory
        self.sight = terrain.horizon  # how many steps ahead it looks
        snakes = message["snakes"]
        me = snakes[message["you"]]
        x, y = me["body"][0]
        others = [snake for snake in snakes if snake["alive"] and snake is not me]
        rivals = [snake for snake in others if snake["team"] != me["team"]]
        mates = [snake for snake in others if snake["team"] == me["team"]]

        def steps_to(snake: Message) -> int:
            return int(abs(snake["body"][0][0] - x) + abs(snake["body"][0][1] - y))

        rivals.sort(key=steps_to)
        self._is_far = bool(rivals) and steps_to(rivals[0]) > FAR_STEPS
        self.snakes = [me, *rivals, *mates]
        self.rival_snakes = rivals
        self.faces_a_person = bool(rivals) and snakes.index(rivals[0]) in memory.people
        self.mates = [terrain.bit(snake["body"][0]) for snake in mates]  # their heads
        self.turn: int = message["turn"]
        self.head = terrain.bit((x, y))
        self.heading = BY_WORD[me["heading"]]
        self.length = len(me["body"])
        if self.length != memory.length:
            memory.length = self.length
            memory.grew_at = message["turn"]
        self.fasting: int = message["turn"] - memory.grew_at
        self.health: int | None = me["health"]
        self.rivals = [terrain.bit(snake["body"][0]) for snake in rivals]  # heads, nearest first
        self.rival_lengths = [len(snake["body"]) for snake in rivals]
        self.holding: str | None = me["holding"]
        self.drops = message["drops"]
        offered = [pickup[:2] for pickup in message["pickups"]] + [message["landing"]]
        is_armed = self.holding in WEAPONS
        self.pickups = 0 if is_armed else terrain.bits(filter(None, offered))  # to fetch
        self.meals = terrain.bits(message["food"])
        self.food = self.meals | self.pickups | terrain.bits(filter(None, [message["bonus"]]))
        self.dashing = me["dash_left"] > 0 and self.length >= SHORTEST_DASHER
        self.rivals_dashing = [snake["dash_left"] > 0 for snake in rivals]
        self.floor = floor = terrain.floor & ~terrain.wall_bits(message["new_walls"])
        bodies = 0
        for seat, snake in enumerate(snakes):
            bodies |= memory.footprints[seat].follow(terrain, snake["body"])
        self.bodies = bodies
        # A ring that is about to close counts as closed, unless there is no other way.
        self.lasting = floor & ~(terrain.bits(message["closing"]) & ~terrain.doors)
        self._door_openings = self._time_doors(message, bodies) if terrain.doors else {}
        self.opening = self.opening_of(self.snakes)
        self.tails_move = rules.grow_every != 1
        leaving = terrain.bits(snake["body"][-1] for snake in self.snakes if tail_leaves(snake))
        passable = floor & (~bodies | leaving)
        if self.health is not None and self.health <= 1:
            passable_alive = passable & self.meals
        else:
            passable_alive = passable
        self.free = passable & self.lasting
        self.options = self._options(self.free & passable_alive, bodies)
        self.options = self.options or self._options(passable_alive, bodies)

    def _time_doors(self, message: Message, bodies: int) -> dict[int, int]:
        """Count the doors that will shut before we get there as walls. Return when doors open."""
        terrain = self.terrain
        clock_ms = message["clock_ms"]
        tick_ms = message["tick_ms"]
        ticks_left = -(-terrain.map.ms_until_doors_change(clock_ms) // tick_ms)
        in_time = self.head
        for _ in range(min(ticks_left, terrain.horizon)):
            in_time |= terrain.spread(in_time) & self.lasting & ~bodies
        self.lasting &= ~terrain.doors | in_time
        shut = terrain.bits((x, y) for x, y, _ in message["stones"]) & terrain.doors
        # A shut door is not free yet, but it can be entered once it opens.
        self.lasting |= shut & ~bodies
        return {ticks_left: shut & ~bodies}

    def _options(self, free: int, bodies: int) -> dict[int, Direction]:
        """The cells that the head can be on after this tick, and the move to each."""
        moves = self.terrain.moves
        if not self.dashing:
            return {cell: way for cell, way in moves(self.head).items() if cell & free}
        return {
            cell: way
            for middle, way in moves(self.head).items()
            for cell, onward in moves(middle).items()
            if onward is way and cell & free and middle & free & ~bodies
        }

    def body_of(self, snake: Message) -> Body:
        *trunk, head = _segments(self.terrain.stride, snake["body"], snake["stones_left"])
        return *[cell & self.lasting for cell in trunk], head

    def growth_ticks(self, snake: Message) -> frozenset[int]:
        """Return the ticks on which the snake's tail stays put. The coming tick is 0."""
        return _growth_ticks(snake["grows_in"], self.rules.grow_every)

    def opening_of(self, snakes: Iterable[Message]) -> list[int]:
        """For each coming tick, the cells that these snakes' tails leave, lasting or not."""
        tails = frozenset(map(self._tail_of, snakes if self.rules.grow_every != 1 else ()))
        opening = list(_left_by(tails, self.terrain.stride))
        for tick, doors in self._door_openings.items():
            opening[min(tick, FORESIGHT)] |= doors
        return opening

    def _tail_of(self, snake: Message) -> Tail:
        may_eat = bool(self.terrain.spread(self.terrain.bit(snake["body"][0])) & self.meals)
        ticks = _leaving_ticks(self.growth_ticks(snake), may_eat)
        cells = tuple(map(tuple, snake["body"][-len(ticks) - 1 :]))
        return Tail(cells, snake["stones_left"], ticks)

    def noise(self, rng: Random, is_bold: bool) -> float:
        """Return a random addition to a move's score, so that one line of play cannot always win.

        The noise is largest in the opening, where it costs least.
        """
        if self.turn >= OPENING_TICKS:
            return rng.random() * NOISE
        return rng.random() * (FAR_NOISE if is_bold and self._is_far else OPENING_NOISE)

    def threatened(self, rivals: slice = slice(None)) -> int:
        """The cells where another head could meet ours, and we would not survive it."""
        cells = self.terrain.spread(sum(self.mates)) if self.mates else 0
        described = zip(self.rivals, self.rival_lengths, self.rivals_dashing, strict=True)
        for head, length, is_dashing in list(described)[rivals]:
            if is_dashing:  # a dasher gets there first, whatever its length
                cells |= (near := self.terrain.spread(head)) | self.terrain.spread(near & self.free)
            if length >= self.length or not self.rules.longest_survives:
                cells |= self.terrain.spread(head)
        return cells

    @property
    def appetite(self) -> float:
        """How many cells of territory a step towards food is worth."""
        if self.pickups:
            return PICKUP_APPETITE
        if not self.food:
            return 0
        # Without a growing hunger, two bots would circle on the best ground for ever.
        hunger = 2 * max(0, self.fasting - PATIENCE)
        if not self.rivals or self.rules.respawn_ticks or (self.health or 100) < 35:
            return 40 + hunger
        return hunger + (20 if self.length < max(self.rival_lengths) + 3 else 4)

    def food_distances(self) -> dict[int, int]:
        """Return how many more steps from food each option is than the best option, up to 2."""
        terrain = self.terrain
        found = {}
        goals = self.pickups or self.food
        if not self.pickups and self.fasting < 3 * PATIENCE:
            mine, _ = territories(self, self.head, sum(self.rivals), self.free, 0)
            goals = self.food & mine or self.food
        for cell in self.options:
            steps = terrain.distance(cell, goals, self.free)
            found[cell] = terrain.horizon if steps is None else steps
        best = min(found.values(), default=0)
        return {cell: min(2, steps - best) for cell, steps in found.items()}


@lru_cache
def _growth_ticks(grows_in: int | None, grow_every: int) -> frozenset[int]:
    if grows_in is None:
        return frozenset()
    return frozenset(range(grows_in - 1, FORESIGHT, grow_every))


@lru_cache
def _leaving_ticks(growth: frozenset[int], may_eat: bool) -> tuple[int, ...]:
    """Return the tick on which each segment leaves its cell. A meal delays all later ticks."""
    ticks = (tick for tick in range(FORESIGHT) if tick not in growth)
    return tuple(tick + (may_eat and tick > 0) for tick in ticks)


def _segments(stride: int, body: Sequence[Sequence[int]], stones_left: int) -> Body:
    cells = [1 << y * stride + x for x, y in reversed(body)]
    trunk = [0 if cell == ahead else cell for cell, ahead in pairwise(cells)]
    stones = min(stones_left, len(trunk))
    return *[0] * stones, *trunk[stones:], cells[-1]


@lru_cache(maxsize=2)  # every bot in a game asks about the same tails, and a search about fewer
def _left_by(tails: frozenset[Tail], stride: int) -> tuple[int, ...]:
    opening = [0] * (FORESIGHT + 1)
    for cells, stones_left, ticks in tails:
        for tick, cell in zip(ticks, _segments(stride, cells, stones_left), strict=False):
            opening[tick] |= cell
    return tuple(opening)


def room(now: Situation, cell: int, ticks: int, enough: int) -> int:
    """Count the cells that a head reaches from `cell` if nobody is in its way, up to `enough`."""
    reached, _ = territories(now, cell, 0, now.free & ~cell, ticks, enough)
    return min(reached.bit_count(), enough)


def territories(
    now: Situation, mine: int, theirs: int, free: int, ticks: int, enough: int | None = None
) -> tuple[int, int]:
    """Return the cells that each side reaches first, starting `ticks` from now, as tails move.

    The flood stops early once we have reached `enough` cells.
    """
    spread = now.terrain.spread
    heads = mine | theirs
    my_front = mine
    their_front = theirs
    openings = chain(now.opening[ticks:FORESIGHT], repeat(0))
    # A cell opens only once, so nothing but a head can be on it already.
    unclaimed = now.lasting & ~heads
    # Counting is slow and ground only grows, so a size is renewed only while it falls short.
    my_size = their_size = 0
    for step, opened in zip(range(now.sight), openings, strict=False):
        if opened:
            free |= opened & unclaimed
        # A snake can wait for an opening only if it has plenty of cells to wait in.
        plenty = 2 * step
        # A side that has come to a stop stays there until some cell opens.
        if my_front or opened:
            if my_size <= plenty:
                my_size = mine.bit_count()
            my_front = spread(mine if my_size > plenty else my_front) & free
            mine |= my_front
        if their_front or (opened and theirs):
            if their_size <= plenty:
                their_size = theirs.bit_count()
            their_front = spread(theirs if their_size > plenty else their_front) & free
            theirs |= their_front
        if not (gained := my_front | their_front):
            break
        free ^= gained
        if enough and mine.bit_count() > enough:
            break
    return mine & ~theirs & ~heads, theirs & ~mine & ~heads
