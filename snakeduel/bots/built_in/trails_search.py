"""The search for `trails`. Tails never move, so a position is two heads and the free cells."""

from collections.abc import Callable
from functools import lru_cache, partial
from time import perf_counter

from snakeduel.bots.built_in.chambers import usable
from snakeduel.bots.built_in.evaluation import Verdict, judge_open_ground, judge_trails
from snakeduel.bots.built_in.search import (
    MOST_REMEMBERED,
    WIN,
    OutOfTime,
    Search,
)
from snakeduel.bots.built_in.situation import Situation
from snakeduel.bots.built_in.terrain import Terrain

DRAW = 0

Judge = Callable[[int, int, int], Verdict]


@lru_cache(maxsize=2)
def _plain_judge(terrain: Terrain) -> Judge:
    """Return a judge whose cache lasts the round, since each turn revisits earlier positions."""
    remember = lru_cache(MOST_REMEMBERED)
    return remember(partial(judge_trails, terrain, remember(partial(usable, terrain))))


class TrailsSearch(Search):
    """One turn's look-ahead in `trails`. Depth counts either side's moves that leave a choice."""

    def __init__(self, now: Situation, deadline: float) -> None:
        super().__init__(now, deadline, DRAW)
        is_plain = now.terrain.plain
        self._judge = _plain_judge(now.terrain) if is_plain else partial(judge_open_ground, now)
        # Scores that a deeper search cannot change.
        self._sealed: dict[tuple[int, int, int], int] = {}
        self._head_on = self.head_on(now.length, now.rival_lengths[0], 0)

    def score(self, cell: int, depth: int, low: int) -> int:
        return self._reply(self.now.rivals[0], self.now.free, 0, cell, 2 * depth - 1, low, 3 * WIN)

    def _choose(
        self, me: int, rival: int, free: int, tick: int, depth: int, low: int, high: int
    ) -> int:
        """Return the score of our best move."""
        if perf_counter() > self.deadline:
            raise OutOfTime
        options = [cell for cell in self.moves(me) if cell & free]
        if not options:
            return tick - WIN if any(cell & free for cell in self.moves(rival)) else self.both_die
        keys = (me, rival, 0, free), (me, rival, 0)
        return self.best_of(
            options, keys, partial(self._reply, rival, free, tick), depth, low, high
        )

    def _reply(
        self, rival: int, free: int, tick: int, me: int, depth: int, low: int, high: int
    ) -> int:
        """Return the score after the rival's best answer to our move onto `me`."""
        options = [cell for cell in self.moves(rival) if cell & free]
        if not options:
            return WIN - tick

        def after(cell: int, depth: int, low: int, high: int) -> int:
            position = me, cell, free ^ me ^ cell
            if cell == me:
                return self._head_on
            if position in self._sealed:
                return self._sealed[position]
            if depth > 0:
                return self._choose(*position, tick + 1, depth, low, high)
            score, is_sealed = self._judge(*position)
            if is_sealed and score:
                self._sealed[position] = score
            return score

        keys = (me, rival, 1, free), (me, rival, 1)
        return self.worst_of(options, keys, after, depth, low, high)
