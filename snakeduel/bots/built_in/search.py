"""The hard bot: iterative-deepening alpha-beta against the nearest rival.

The two really move at once. The search lets the rival answer knowing our move, which is the safe
way to be wrong. Other snakes are obstacles.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from random import Random
from time import perf_counter

from snakeduel.arena.grid import Direction
from snakeduel.bots.built_in.chambers import CELL, usable
from snakeduel.bots.built_in.endgame import fill
from snakeduel.bots.built_in.evaluation import judge_moving, judge_trails
from snakeduel.bots.built_in.one_move import normal
from snakeduel.bots.built_in.situation import FORESIGHT, Situation
from snakeduel.bots.built_in.terrain import Terrain

WIN = 10**9
DRAW = 0
DULL_DRAW = -60 * CELL  # where tails move, lost ground can be won back
DEEPEST = 40
MOST_REMEMBERED = 20_000
REDUCED_FROM = 2

Judge = Callable[[int, int, int, int], int]


class OutOfTime(Exception):
    """Unwinds a search whose deadline has passed."""


def hard(now: Situation, rng: Random, seconds: float) -> Direction:
    deadline = perf_counter() + seconds
    terrain = now.terrain
    # The search knows only single steps, on floor that will last.
    if now.dashing or any(now.rivals_dashing) or not sum(now.options) & now.free:
        return normal(now, rng, seconds)
    if not now.tails_move and not now.rules.closing_after:
        region = terrain.reach(now.head, now.free)
        if not terrain.spread(region) & sum(now.rivals):
            return now.options[fill(terrain, now.head, region, now.memory.route, rng, deadline)]
    if not now.rivals or len(now.options) == 1:
        return normal(now, rng, seconds)
    return now.options[Search(now, deadline).best_move(rng)]


@lru_cache(maxsize=2)
def _trails_judge(terrain: Terrain) -> Judge:
    """It lasts the round, because one turn's deep positions are the next turn's shallow ones."""
    remember = lru_cache(MOST_REMEMBERED)
    judge = remember(partial(judge_trails, terrain, remember(partial(usable, terrain))))
    return lambda me, rival, free, _tick: judge(me, rival, free)


class Search:
    """One turn's look-ahead."""

    def __init__(self, now: Situation, deadline: float) -> None:
        self._now, self._deadline = now, deadline
        self._moves = now.terrain.moves
        self._opening = now.opening
        self._favourites = now.memory.favourites
        if len(self._favourites) > MOST_REMEMBERED:
            self._favourites.clear()
        self._judge: Judge = partial(judge_moving, now)
        if not now.tails_move and now.terrain.plain:
            self._judge = _trails_judge(now.terrain)
        # With others playing on, or a respawn to sit through, crashing together is just a loss.
        draw = DULL_DRAW if now.tails_move else DRAW
        self._both_die = draw if len(now.rivals) == 1 and not now.rules.respawn_ticks else -WIN // 2
        self._head_on = self._both_die
        if now.rules.longest_survives and now.length != now.rival_lengths[0]:
            self._head_on = WIN if now.length > now.rival_lengths[0] else -WIN

    def best_move(self, rng: Random) -> int:
        now = self._now
        hunger, crowded = now.food_distances() if now.food else {}, now.threatened(slice(1, None))
        bias = {
            cell: -round(CELL * now.appetite * hunger.get(cell, 0))
            - WIN // 4 * bool(cell & crowded)
            + (way is now.heading)
            for cell, way in now.options.items()
        }
        order = sorted(bias, key=lambda cell: (-bias[cell], rng.random()))
        try:
            for depth in range(1, DEEPEST):
                best = -3 * WIN
                for cell in [*order]:
                    bar = best - bias[cell]
                    score = self._reply(cell, now.rivals[0], now.free, 0, depth, bar, 3 * WIN)
                    if score > bar:
                        best = score + bias[cell]
                        # A certain loss is only certain against perfect play: keep the move that
                        # looked best before it was seen.
                        if best > -WIN // 2 - DEEPEST or depth == 1:
                            order.insert(0, order.pop(order.index(cell)))
                if abs(best) > WIN * 3 // 4:
                    break
        except OutOfTime:
            pass
        return order[0]

    def _choose(
        self, me: int, rival: int, free: int, tick: int, depth: int, low: int, high: int
    ) -> int:
        """Our move."""
        if perf_counter() > self._deadline:
            raise OutOfTime
        free |= self._opening[tick] if tick < FORESIGHT else 0
        options = [cell for cell in self._moves(me) if cell & free]
        if not options:
            return tick - WIN if any(cell & free for cell in self._moves(rival)) else self._both_die
        key = me, rival, 0
        if (favourite := self._favourites.get(key)) in options:
            options.remove(favourite)
            options.insert(0, favourite)
        best = -3 * WIN
        for cell in options:
            # A later move gets a shallower look first, and a full one only if it shows promise.
            score = low + 1
            if depth >= REDUCED_FROM and cell != options[0]:
                score = self._reply(cell, rival, free, tick, depth - 1, low, low + 1)
            if score > low:
                score = self._reply(cell, rival, free, tick, depth, low, high)
            if score > best:
                best = score
                if score > low:
                    low, self._favourites[key] = score, cell
                    if low >= high:
                        break
        return best

    def _reply(
        self, me: int, rival: int, free: int, tick: int, depth: int, low: int, high: int
    ) -> int:
        """The rival's move on the same tick. `me` is where our head is about to land."""
        options = [cell for cell in self._moves(rival) if cell & free]
        if not options:
            return WIN - tick
        key = me, rival, 1
        if (favourite := self._favourites.get(key)) in options:
            options.remove(favourite)
            options.insert(0, favourite)
        free ^= me
        best = 3 * WIN
        for cell in options:
            if cell == me:
                score = self._head_on
            elif depth > 1:
                score, after = high - 1, (me, cell, free ^ cell, tick + 1)
                if depth > REDUCED_FROM and cell != options[0]:
                    score = self._choose(*after, depth - 2, high - 1, high)
                if score < high:
                    score = self._choose(*after, depth - 1, low, high)
            else:
                score = self._judge(me, cell, free ^ cell, tick + 1)
            if score < best:
                best = score
                if score < high:
                    high, self._favourites[key] = score, cell
                    if low >= high:
                        break
        return best
