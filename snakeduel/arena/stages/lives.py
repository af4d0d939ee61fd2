"""Taking dead snakes off the board, and spending their spare lives."""

from collections.abc import Mapping

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.items.life import lives_are_a_handicap
from snakeduel.arena.snake import Cause, Death, Snake
from snakeduel.arena.stages.collide import have_swapped
from snakeduel.arena.state import State, Tick


def remove_absent(state: State, tick: Tick) -> None:
    """The snake of a player who is not there leaves before anyone moves."""
    if tick.absent:
        leaving = [s.index for s in state.snakes if s.alive and s.index in tick.absent]
        take_off(state, tick, dict.fromkeys(leaving, Death(Cause.LEFT)))


def bury(state: State, tick: Tick) -> None:
    if tick.deaths:
        take_off(state, tick, tick.deaths)
        if state.rules.rivals_return and lives_are_a_handicap(state):
            _bring_rivals_back(state, tick.deaths)


def _bring_rivals_back(state: State, deaths: Mapping[int, Death]) -> None:
    """Let a snake respawn if the rival that it met head-on has spent a handicap's spare life.

    Otherwise the player with the handicap could win just by ramming.
    """
    crashed = [state.snakes[p] for p, death in deaths.items() if death.cause is Cause.HEAD_ON]
    spenders = [snake for snake in crashed if snake.returning]
    for snake in crashed:
        rivals = [spender for spender in spenders if spender.team != snake.team]
        if not snake.returning and any(_have_met(snake, rival) for rival in rivals):
            snake.returning = True
            snake.returns_free = True


def _have_met(one: Snake, other: Snake) -> bool:
    return one.body[0] == other.body[0] or have_swapped(one, other)


def take_off(state: State, tick: Tick, deaths: Mapping[int, Death]) -> None:
    cleared = []
    for player, death in deaths.items():
        snake = state.snakes[player]
        snake.alive = False
        snake.death = death
        snake.since = state.tick
        snake.dash_left = 0
        snake.holding = None
        snake.effects = {}
        snake.respawn_at = None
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
