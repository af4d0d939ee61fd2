"""The look-ahead where tails move. Along each line snakes eat, grow and starve as in the arena.

A body is a tuple of cells from tail to head, with 0 for a segment that is stacked on the next. So
it is also the list of the cells that the coming ticks will leave. A position is a plain tuple,
since building an object for each would halve the speed:

    mine, theirs                 the two bodies
    free, food                   masks
    my_fuel, their_fuel          the tick on which each starves
    tick                         counted from now

Depth is spent only where a snake has a choice, so a corridor is followed to its end.
"""

from collections.abc import Callable
from functools import partial
from time import perf_counter

from snakeduel.bots.built_in.chambers import CELL
from snakeduel.bots.built_in.search import WIN, OutOfTime, Search
from snakeduel.bots.built_in.situation import FORESIGHT, Body, Situation

DRAW = -60 * CELL  # a draw scores below a small deficit, since lost ground can be won back
NEVER = 10**6

Position = tuple[Body, Body, int, int, int, int, int]
# Takes the two bodies, the free cells, the food and the two healths.
Judge = Callable[[Body, Body, int, int, int, int], int]


class TailsSearch(Search):
    """One turn's look-ahead in every mode but `trails`."""

    def __init__(
        self, now: Situation, deadline: float, judge: Judge, horizon: int = FORESIGHT - 1
    ) -> None:
        super().__init__(now, deadline, DRAW)
        self._judge = judge
        self._horizon = horizon
        self._meal = now.rules.health or NEVER
        me, rival = now.snakes[:2]
        self._i_grow = now.growth_ticks(me)
        self._they_grow = now.growth_ticks(rival)
        self._opening = [cells & now.lasting for cells in now.opening_of(now.snakes[2:])]
        mine = now.body_of(me)
        theirs = now.body_of(rival)
        self._start = (
            mine if 0 in self._i_grow else mine[1:],
            theirs if 0 in self._they_grow else theirs[1:],
            now.free,
            now.meals,
            me["health"] or NEVER,
            rival["health"] or NEVER,
            0,
        )

    def score(self, cell: int, depth: int, low: int) -> int:
        return self._reply(self._start, self.now.rivals[0], cell, depth, low, 3 * WIN)

    def _choose(self, position: Position, depth: int, low: int, high: int) -> int:
        """Move the tails, and return the score of our best move."""
        if perf_counter() > self.deadline:
            raise OutOfTime
        mine, theirs, free, food, my_fuel, their_fuel, tick = position
        me = mine[-1]
        rival = theirs[-1]
        free |= self._opening[tick]
        if tick not in self._i_grow:
            free |= mine[0]
            mine = mine[1:]
        if tick not in self._they_grow:
            free |= theirs[0]
            theirs = theirs[1:]
        safe = free if my_fuel > tick + 1 else free & food
        options = [cell for cell in self.moves(me) if cell & safe]
        position = mine, theirs, free, food, my_fuel, their_fuel, tick
        if not options:
            return self._no_way_out(position, me, rival)
        reply = partial(self._reply, position, rival)
        return self.best_of(options, ((me, rival, 0),), reply, depth, low, high)

    def _reply(
        self, position: Position, rival: int, me: int, depth: int, low: int, high: int
    ) -> int:
        """Return the score after the rival's best answer to our move onto `me`."""
        mine, theirs, free, food, my_fuel, their_fuel, tick = position
        safe = free if their_fuel > tick + 1 else free & food
        options = [cell for cell in self.moves(rival) if cell & safe]
        if not options:
            return WIN - tick
        my_length = len(mine)
        next_tick = tick + 1
        free ^= me
        mine += (me,)
        if me & food:
            mine = (0, *mine)
            food = food ^ me
            my_fuel = next_tick + self._meal

        def after(cell: int, depth: int, low: int, high: int) -> int:
            if cell == me:
                return self.head_on(my_length, len(theirs), tick)
            body = theirs + (cell,)  # noqa: RUF005 - it is faster
            left = food
            fuel = their_fuel
            if cell & food:
                body = (0, *body)
                left = food ^ cell
                fuel = next_tick + self._meal
            if depth <= 0 or next_tick >= self._horizon:
                return self._judge(
                    mine, body, free ^ cell, left, my_fuel - next_tick, fuel - next_tick
                )
            onward = mine, body, free ^ cell, left, my_fuel, fuel, next_tick
            return self._choose(onward, depth, low, high)

        return self.worst_of(options, ((me, rival, 1),), after, depth, low, high)

    def _no_way_out(self, position: Position, me: int, rival: int) -> int:
        """Score a position with no safe move for us, unless the rival starves and disappears."""
        mine, theirs, free, food, my_fuel, their_fuel, tick = position
        i_starve = my_fuel <= tick + 1
        they_starve = their_fuel <= tick + 1
        my_way = 0
        their_way = free & food if they_starve else free
        if not self.now.rules.fallen_are_solid and i_starve != they_starve:
            my_way = sum(theirs) if they_starve else 0
            their_way |= sum(mine) if i_starve else 0
        if sum(self.moves(rival)) & their_way:
            return tick - WIN
        return WIN - tick if sum(self.moves(me)) & my_way else self.both_die
