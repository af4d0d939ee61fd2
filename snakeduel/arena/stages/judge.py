"""Whether the round is over, and who won it."""

from snakeduel.arena.outcome import Ending, Outcome, members_of, sole_leaders
from snakeduel.arena.state import State, Tick


def judge(state: State, tick: Tick) -> None:
    rules = state.rules
    snakes = state.snakes
    if len(tick.movers) < len(snakes) or tick.deaths:
        left = {snake.team for snake in snakes if snake.alive or snake.returning}
        if len(left) < min(2, len({snake.team for snake in snakes})):
            state.outcome = Outcome.of(snakes, members_of(snakes, left), Ending.CRASH)
            return
    if rules.food and not any(state.items.cells.values()) and not state.free:
        state.outcome = Outcome.of(snakes, _longest(state), Ending.FULL)
    elif rules.time_limit and state.clock_ms >= rules.time_limit * 1000:
        # While the lead is shared, play goes on: that is sudden death.
        leader = _longest(state)
        if leader or all(snake.forfeited for snake in snakes):
            state.outcome = Outcome.of(snakes, leader, Ending.TIME)


def _longest(state: State) -> list[int]:
    return sole_leaders(state.snakes, lambda snake: snake.length)
