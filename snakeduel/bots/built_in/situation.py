"""One turn as a built-in bot sees it."""

from dataclasses import dataclass, field
from itertools import groupby

from snakeduel.arena.grid import BY_WORD, Direction
from snakeduel.arena.rules import Rules
from snakeduel.arena.stages.dash import SHORTEST_DASHER
from snakeduel.bots.built_in.terrain import Terrain
from snakeduel.bots.messages import Message

FORESIGHT = 80  # ticks for which the tails are followed
PICKUP_APPETITE = 30
PATIENCE = 12  # ticks without food before it starts to matter more


@dataclass
class Memory:
    """What a bot carries from one turn of a round to the next."""

    length: int = 0
    grew_at: int = 0
    route: list[int] = field(default_factory=list)
    # By our head, the rival's and whose move it is: the best move from a past search.
    favourites: dict[tuple[int, int, int], int] = field(default_factory=dict)


class Situation:
    """A move message, as bitboards: heads, food, free cells and the cells that tails will leave."""

    def __init__(self, terrain: Terrain, rules: Rules, message: Message, memory: Memory) -> None:
        self.terrain, self.rules = terrain, rules
        self.memory = memory
        snakes = message["snakes"]
        me = snakes[message["you"]]
        x, y = me["body"][0]
        rivals = [snake for snake in snakes if snake["alive"] and snake is not me]
        rivals.sort(key=lambda snake: abs(snake["body"][0][0] - x) + abs(snake["body"][0][1] - y))
        self.head = terrain.bit((x, y))
        self.heading = BY_WORD[me["heading"]]
        self.length = len(me["body"])
        if self.length != memory.length:
            memory.length, memory.grew_at = self.length, message["turn"]
        self.fasting: int = message["turn"] - memory.grew_at
        self.health: int | None = me["health"]
        self.rivals = [terrain.bit(snake["body"][0]) for snake in rivals]  # heads, nearest first
        self.rival_lengths = [len(snake["body"]) for snake in rivals]
        self.pickups = terrain.bits(pickup[:2] for pickup in message["pickups"])
        self.food = terrain.bits(filter(None, (*message["food"], message["bonus"])))
        self.food |= self.pickups
        self.dashing = me["dash_left"] > 0 and self.length >= SHORTEST_DASHER
        self.rivals_dashing = [snake["dash_left"] > 0 for snake in rivals]
        floor = terrain.floor & ~terrain.bits(message["new_walls"])
        bodies = terrain.bits(cell for snake in snakes for cell in snake["body"])
        # opening[n] holds the cells that tails leave on the next tick but n.
        self.opening = [0] * FORESIGHT
        for snake in (me, *rivals):
            self._follow_tail(snake)
        self.tails_move = any(self.opening)
        passable = floor & (~bodies | self.opening[0])
        # A ring that is about to close counts as closed, unless there is no other way.
        lasting = floor & ~terrain.bits(message["closing"])
        self.opening = [cells & lasting for cells in self.opening]
        self.free = passable & lasting
        self.options = self._options(self.free, bodies) or self._options(passable, bodies)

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

    def _follow_tail(self, snake: Message) -> None:
        if self.rules.grow_every == 1 or snake["stones_left"]:
            return
        body = snake["body"]
        may_eat = bool(self.terrain.spread(self.terrain.bit(body[0])) & self.food)
        tick, growth = 0, snake["grows_in"]
        for cell, stacked in groupby(reversed(body[-FORESIGHT:])):
            for _ in stacked:
                tick += 1
                while tick == growth:
                    tick, growth = tick + 1, growth + self.rules.grow_every
            delayed = tick + (may_eat and tick > 1)
            if delayed > FORESIGHT:
                return
            self.opening[delayed - 1] |= self.terrain.bit(cell)

    def threatened(self, rivals: slice = slice(None)) -> int:
        """The cells where another head could meet ours, and we would not survive it."""
        cells = 0
        described = zip(self.rivals, self.rival_lengths, self.rivals_dashing, strict=True)
        for head, length, is_dashing in list(described)[rivals]:
            if is_dashing:  # it gets there first, whatever its length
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
        """For each option, the steps to the nearest food, beyond those of the best option."""
        terrain, found = self.terrain, {}
        mine = self.food & territories(self, self.head, sum(self.rivals), self.free, 0)[0]
        goals = mine if mine and self.fasting < 3 * PATIENCE else self.food
        goals = self.pickups or goals
        for cell in self.options:
            steps = terrain.distance(cell, goals, self.free)
            found[cell] = terrain.horizon if steps is None else steps
        best = min(found.values(), default=0)
        return {cell: min(2, steps - best) for cell, steps in found.items()}


def territories(now: Situation, mine: int, theirs: int, free: int, ticks: int) -> tuple[int, int]:
    """The cells that each side reaches first, from `ticks` ahead, as tails move away."""
    spread, opening = now.terrain.spread, now.opening
    heads, my_front, their_front = mine | theirs, mine, theirs
    for step in range(now.terrain.horizon):
        if ticks + step < FORESIGHT:
            free |= opening[ticks + step] & ~(mine | theirs)
        # A snake can wait for an opening only if it has plenty of cells to wait in.
        my_front = spread(mine if mine.bit_count() > 2 * step else my_front) & free
        their_front = spread(theirs if theirs.bit_count() > 2 * step else their_front) & free
        if not (gained := my_front | their_front):
            break
        free ^= gained
        mine |= my_front
        theirs |= their_front
    return mine & ~theirs & ~heads, theirs & ~mine & ~heads
