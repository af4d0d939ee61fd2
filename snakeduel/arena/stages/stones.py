"""Stones: cells that a tail has left, which stay as wall for a while."""

from __future__ import annotations

from typing import TYPE_CHECKING

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.tick import Tick

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena

STONE_CELLS = 10
STONE_MS = 10_000


def lay_stones(arena: Arena, tick: Tick) -> None:
    for cell, snake in list(tick.vacated.items()):
        if snake.stones_left:
            snake.stones_left -= 1
            del tick.vacated[cell]
            arena.stones[cell] = arena.clock_ms + STONE_MS
            tick.events.append(Event(EventKind.WALLED, cell, snake.index, "stone"))


def crumble_stones(arena: Arena, tick: Tick) -> None:
    gone = sorted(cell for cell, ends_ms in arena.stones.items() if ends_ms <= arena.clock_ms)
    for cell in gone:
        del arena.stones[cell]
        tick.events.append(Event(EventKind.OPENED, cell))
    arena.free.exchange(gone)
