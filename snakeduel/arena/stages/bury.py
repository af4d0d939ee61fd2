"""Taking snakes off the board."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.snake import Cause, Death
from snakeduel.arena.tick import Tick

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena


def remove_absent(arena: Arena, tick: Tick) -> None:
    """The snake of a player who is not there leaves before anyone moves."""
    if tick.absent:
        leaving = [s.index for s in arena.snakes if s.alive and s.index in tick.absent]
        take_off(arena, tick, dict.fromkeys(leaving, Death(Cause.LEFT)))


def bury(arena: Arena, tick: Tick) -> None:
    if tick.deaths:
        take_off(arena, tick, tick.deaths)


def take_off(arena: Arena, tick: Tick, deaths: Mapping[int, Death]) -> None:
    cleared = []
    for player, death in deaths.items():
        snake = arena.snakes[player]
        snake.alive, snake.death, snake.since = False, death, arena.tick
        snake.dash_left = snake.stones_left = 0
        snake.returning = bool(arena.rules.respawn_ticks)
        if snake.spare_lives and not snake.returning and death.cause is not Cause.LEFT:
            snake.spare_lives -= 1
            snake.returning = True
        for cell in snake.body:
            if arena.occupants.get(cell) == player:
                del arena.occupants[cell]
                cleared.append(cell)
        if death.culprit is not None and death.cause is Cause.BODY:
            arena.snakes[death.culprit].points += arena.rules.kill_points
        tick.events.append(Event(EventKind.DIED, snake.body[0], player))
    arena.free.exchange(filter(arena.is_floor, cleared))
