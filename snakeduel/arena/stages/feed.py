"""Taking items. A snake that dies on one still takes it, but gets no points."""

from __future__ import annotations

from typing import TYPE_CHECKING

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.tick import Tick

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena


def feed(arena: Arena, tick: Tick) -> None:
    for cells in arena.items.cells.values():
        for snake in tick.movers:
            if snake.body[0] in cells:
                _take_items(arena, tick)
                return


def _take_items(arena: Arena, tick: Tick) -> None:
    items = arena.items
    taken = {}  # several heads may share one item, so none is removed until all have had it
    for snake in tick.movers:
        head = snake.body[0]
        for kind, cells in items.cells.items():
            if head in cells:
                taken[head] = kind
                points = kind.effect(arena, snake)
                if snake.index not in tick.deaths:
                    snake.points += points
                tick.events.append(Event(EventKind.TOOK, head, snake.index, kind.name))
                break
    for cell, kind in taken.items():
        items.cells[kind].remove(cell)
    # The takers may all have died. A survivor's head takes the cell straight back.
    arena.free.exchange(taken)
    level = arena.rules.speed_level(max(snake.points for snake in arena.snakes))
    arena.tick_ms = arena.rules.tick_ms_at(level)
