"""Taking dead snakes off the board, and spending their spare lives."""

from collections.abc import Mapping

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.snake import Cause, Death
from snakeduel.arena.state import State, Tick


def remove_absent(state: State, tick: Tick) -> None:
    """The snake of a player who is not there leaves before anyone moves."""
    if tick.absent:
        leaving = [s.index for s in state.snakes if s.alive and s.index in tick.absent]
        take_off(state, tick, dict.fromkeys(leaving, Death(Cause.LEFT)))


def bury(state: State, tick: Tick) -> None:
    if tick.deaths:
        take_off(state, tick, tick.deaths)


def take_off(state: State, tick: Tick, deaths: Mapping[int, Death]) -> None:
    cleared = []
    for player, death in deaths.items():
        snake = state.snakes[player]
        snake.alive, snake.death, snake.since = False, death, state.tick
        snake.dash_left, snake.holding, snake.effects, snake.respawn_at = 0, None, {}, None
        snake.returning = bool(state.rules.respawn_ticks)
        if snake.spare_lives and not snake.returning and death.cause is not Cause.LEFT:
            snake.spare_lives -= 1
            snake.returning = True
        for cell in snake.body:
            if state.occupants.get(cell) == player:
                del state.occupants[cell]
                cleared.append(cell)
        culprit = snake if death.culprit is None else state.snakes[death.culprit]
        if death.cause is Cause.BODY and culprit.team != snake.team:
            culprit.points += state.rules.kill_points
        tick.events.append(Event(EventKind.DIED, snake.body[0], player))
    state.free.exchange(filter(state.is_floor, cleared))
