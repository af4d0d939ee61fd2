"""When a round is over, and who won it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from snakeduel.arena.rules import Rules
from snakeduel.arena.snake import Snake


class Ending(StrEnum):
    CRASH = "crash"
    TIME = "time"
    FULL = "full"
    STOPPED = "stopped"


class Outcome(NamedTuple):
    winner: int | None
    reason: Ending


def sole_leader(values: Sequence[int]) -> int | None:
    best = max(values)
    return values.index(best) if values.count(best) == 1 else None


def judge(snakes: Sequence[Snake], rules: Rules, clock_ms: int, full: bool) -> Outcome | None:
    if not rules.respawn_ticks:
        alive = [snake.index for snake in snakes if snake.alive]
        if len(alive) < min(2, len(snakes)):
            return Outcome(alive[0] if alive else None, Ending.CRASH)
    if full:
        return Outcome(sole_leader([snake.length for snake in snakes]), Ending.FULL)
    if rules.time_limit and clock_ms >= rules.time_limit * 1000:
        # While the lead is shared, play goes on: that is sudden death.
        leader = sole_leader([snake.length for snake in snakes])
        if leader is not None:
            return Outcome(leader, Ending.TIME)
    return None
