"""The dash: an extra move for the dashers, while all other snakes stand still."""

from __future__ import annotations

from typing import TYPE_CHECKING

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.snake import Cause, Snake
from snakeduel.arena.stages.bury import take_off
from snakeduel.arena.stages.closing import close_behind
from snakeduel.arena.stages.collide import collide
from snakeduel.arena.stages.feed import feed
from snakeduel.arena.stages.move import shed
from snakeduel.arena.stages.stones import lay_stones
from snakeduel.arena.tick import Tick

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena

DASH_TICKS = 3
SHORTEST_DASHER = 4


def dash(arena: Arena, tick: Tick) -> None:
    extra = Tick(tick.moves, 0, ())
    for snake in arena.snakes:
        if snake.dash_left:
            snake.dash_left -= 1
            if len(snake.body) >= SHORTEST_DASHER:
                _leap(arena, snake, extra)
    if not extra.movers:
        return
    for stage in (close_behind, lay_stones, collide, feed):
        stage(arena, extra)
    arena.free.exchange(extra.vacated)
    if not arena.rules.fallen_are_solid:
        fallen = {p: d for p, d in extra.deaths.items() if d.cause in (Cause.WALL, Cause.EDGE)}
        take_off(arena, extra, fallen)
    # A dasher that has crashed stays solid until the tick's other dead are buried.
    crashed = {p: death for p, death in extra.deaths.items() if arena.snakes[p].alive}
    for snake in sorted(extra.movers, key=lambda s: (len(s.body), s.came_from), reverse=True):
        head = snake.body[0]
        if snake.alive and arena.is_floor(head) and head not in arena.occupants:
            arena.occupants[head] = snake.index
    arena.free.exchange(taken=[s.body[0] for s in extra.movers if s.body[0] in arena.occupants])
    tick.deaths.update(crashed)
    tick.events += extra.events


def _leap(arena: Arena, snake: Snake, extra: Tick) -> None:
    """One segment goes for the move, as on any move, and one more is the price."""
    extra.movers.append(snake)
    snake.heading = extra.moves[snake.index] or snake.heading
    snake.came_from = snake.body[0]
    for cell in shed(arena, snake, 2):
        extra.vacated[cell] = snake
        extra.events.append(Event(EventKind.SHED, cell, snake.index))
    snake.body.appendleft(arena.map.step(snake.came_from, snake.heading))
    extra.events.append(Event(EventKind.DASHED, snake.body[0], snake.index))
