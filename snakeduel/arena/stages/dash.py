"""The dash: an extra move for the dashers, while all other snakes stand still."""

from collections.abc import Sequence

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.snake import Cause, Snake
from snakeduel.arena.stages.collide import collide
from snakeduel.arena.stages.feed import feed
from snakeduel.arena.stages.lives import take_off
from snakeduel.arena.state import Stage, State, Tick

DASH_TICKS = 3
SHORTEST_DASHER = 4


def will_leap(snake: Snake) -> bool:
    """Return whether the snake makes an extra move on the coming tick."""
    return snake.dash_left > 0 and snake.length >= SHORTEST_DASHER


def dash(after_moving: Sequence[Stage], state: State, tick: Tick) -> None:
    """Make the dashers' extra move, running the `after_moving` stages before its collisions."""
    extra = Tick(tick.moves, 0, ())
    for snake in state.snakes:
        if snake.dash_left:
            snake.dash_left -= 1
            if len(snake.body) >= SHORTEST_DASHER:
                _leap(state, snake, extra)
    if not extra.movers:
        return
    for stage in (*after_moving, collide, feed):
        stage(state, extra)
    state.free.exchange(extra.vacated)
    if not state.rules.fallen_are_solid:
        fallen = {p: d for p, d in extra.deaths.items() if d.cause in (Cause.WALL, Cause.EDGE)}
        take_off(state, extra, fallen)
    # A dasher that has crashed stays solid until the tick's other dead are buried.
    crashed = {p: death for p, death in extra.deaths.items() if state.snakes[p].alive}
    for snake in sorted(extra.movers, key=lambda s: (len(s.body), s.came_from), reverse=True):
        head = snake.body[0]
        if snake.alive and state.is_floor(head) and head not in state.occupants:
            state.occupants[head] = snake.index
    state.free.exchange(taken=[s.body[0] for s in extra.movers if s.body[0] in state.occupants])
    tick.deaths.update(crashed)
    tick.events += extra.events


def _leap(state: State, snake: Snake, extra: Tick) -> None:
    """Move a dasher one cell. Its tail loses two segments: one for the move, one as the cost."""
    extra.movers.append(snake)
    snake.heading = extra.moves[snake.index] or snake.heading
    snake.came_from = snake.body[0]
    for cell in state.shed(snake, 2):
        extra.vacated[cell] = snake
        extra.events.append(Event(EventKind.SHED, cell, snake.index))
    snake.body.appendleft(state.map.step(snake.came_from, snake.heading))
    extra.events.append(Event(EventKind.DASHED, snake.body[0], snake.index))
