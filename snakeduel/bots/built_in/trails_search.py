"""The search for `trails`. Tails never move, so a position is two heads and the free cells."""

from collections.abc import Callable
from functools import lru_cache, partial
from time import perf_counter

from snakeduel.bots.built_in.chambers import usable
from snakeduel.bots.built_in.evaluation import Verdict, judge_open_ground, judge_trails
from snakeduel.bots.built_in.search import MOST_REMEMBERED, WIN, OutOfTime, Search
from snakeduel.bots.built_in.situation import Situation
from snakeduel.bots.built_in.terrain import Terrain

DRAW = 0
# Depth counts single moves, ours or the rival's, and only those that leave a choice.
REDUCED_FROM, REDUCTION = 4, 2

Judge = Callable[[int, int, int], Verdict]


@lru_cache(maxsize=2)
def _plain_judge(terrain: Terrain) -> Judge:
    """Return a judge whose cache lasts the round, since each turn revisits earlier positions."""
    remember = lru_cache(MOST_REMEMBERED)
    return remember(partial(judge_trails, terrain, remember(partial(usable, terrain))))


class TrailsSearch(Search):
    """One turn's look-ahead in `trails`."""

    def __init__(self, now: Situation, deadline: float) -> None:
        super().__init__(now, deadline, DRAW)
        is_plain = now.terrain.plain
        self._judge = _plain_judge(now.terrain) if is_plain else partial(judge_open_ground, now)
        # Scores that a deeper search cannot change.
        self._sealed: dict[tuple[int, int, int], int] = {}
        self._head_on = self.head_on(now.length, now.rival_lengths[0], 0)

    def score(self, cell: int, depth: int, low: int) -> int:
        return self._reply(cell, self.now.rivals[0], self.now.free, 0, 2 * depth - 1, low, 3 * WIN)

    def _choose(
        self, me: int, rival: int, free: int, tick: int, depth: int, low: int, high: int
    ) -> int:
        """Return the score of our best move."""
        if perf_counter() > self.deadline:
            raise OutOfTime
        options = [cell for cell in self.moves(me) if cell & free]
        if not options:
            return tick - WIN if any(cell & free for cell in self.moves(rival)) else self.both_die
        if len(options) == 1:
            return self._reply(options[0], rival, free, tick, depth, low, high)
        exact, alike = (me, rival, 0, free), (me, rival, 0)
        if (favourite := self.favourites.get(exact) or self.favourites.get(alike)) in options:
            options.remove(favourite)
            options.insert(0, favourite)
        best = -3 * WIN
        for cell in options:
            # A later move gets a shallower look first, and a full one only if it shows promise.
            score = low + 1
            if depth >= REDUCED_FROM and cell != options[0]:
                score = self._reply(cell, rival, free, tick, depth - 1 - REDUCTION, low, low + 1)
            if score > low:
                score = self._reply(cell, rival, free, tick, depth - 1, low, high)
            if score > best:
                best = score
                if score > low:
                    low = score
                    self.favourites[exact] = self.favourites[alike] = cell
                    if low >= high:
                        break
        return best

    def _reply(
        self, me: int, rival: int, free: int, tick: int, depth: int, low: int, high: int
    ) -> int:
        """Return the score after the rival's best move on this tick.

        Our head is landing on `me`.
        """
        options = [cell for cell in self.moves(rival) if cell & free]
        if not options:
            return WIN - tick
        if len(options) > 1:
            depth -= 1
        exact, alike = (me, rival, 1, free), (me, rival, 1)
        if (favourite := self.favourites.get(exact) or self.favourites.get(alike)) in options:
            options.remove(favourite)
            options.insert(0, favourite)
        best = 3 * WIN
        for cell in options:
            after = me, cell, free ^ me ^ cell
            if cell == me:
                score = self._head_on
            elif depth <= 0:
                score, is_sealed = self._judge(*after)
                if is_sealed and score:
                    self._sealed[after] = score
            elif after in self._sealed:
                score = self._sealed[after]
            else:
                score = high - 1
                if depth >= REDUCED_FROM and cell != options[0]:
                    score = self._choose(*after, tick + 1, depth - REDUCTION, high - 1, high)
                if score < high:
                    score = self._choose(*after, tick + 1, depth, low, high)
            if score < best:
                best = score
                if score < high:
                    high = score
                    self.favourites[exact] = self.favourites[alike] = cell
                    if low >= high:
                        break
        return best
