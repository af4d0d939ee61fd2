"""Whether the round is over, and who won it."""

from snakeduel.arena.outcome import Ending, Outcome, sole_leader
from snakeduel.arena.state import State, Tick


def judge(state: State, tick: Tick) -> None:
    rules, snakes = state.rules, state.snakes
    if len(tick.movers) < len(snakes) or tick.deaths:
        left = [snake.index for snake in snakes if snake.alive or snake.returning]
        if len(left) < min(2, len(snakes)):
            state.outcome = Outcome.of(snakes, left, Ending.CRASH)
            return
    if rules.food and not state.food and not state.free and not any(state.items):
        state.outcome = Outcome.of(snakes, _longest(state), Ending.FULL)
    elif rules.time_limit and state.clock_ms >= rules.time_limit * 1000:
        # While the lead is shared, play goes on: that is sudden death.
        leader = _longest(state)
        if leader or all(snake.forfeited for snake in snakes):
            state.outcome = Outcome.of(snakes, leader, Ending.TIME)


def _longest(state: State) -> list[int]:
    return sole_leader({s.index: s.length for s in state.snakes if not s.forfeited})
