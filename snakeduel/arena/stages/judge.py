"""Whether the round is over, and who won it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from snakeduel.arena.outcome import Ending, Outcome, sole_leader
from snakeduel.arena.tick import Tick

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena


def judge(arena: Arena, tick: Tick) -> None:
    rules, snakes = arena.rules, arena.snakes
    if len(tick.movers) < len(snakes) or tick.deaths:
        left = [snake.index for snake in snakes if snake.alive or snake.returning]
        if len(left) < min(2, len(snakes)):
            arena.outcome = Outcome(left[0] if left else None, Ending.CRASH)
            return
    if rules.food and not arena.food and not arena.free and not any(arena.items):
        arena.outcome = Outcome(_longest(arena), Ending.FULL)
    elif rules.time_limit and arena.clock_ms >= rules.time_limit * 1000:
        # While the lead is shared, play goes on: that is sudden death.
        leader = _longest(arena)
        if leader is not None or all(snake.forfeited for snake in snakes):
            arena.outcome = Outcome(leader, Ending.TIME)


def _longest(arena: Arena) -> int | None:
    return sole_leader({s.index: s.length for s in arena.snakes if not s.forfeited})
