"""The stone pickup: the next cells that the taker's tail leaves become temporary walls."""

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.items.kind import ItemKind
from snakeduel.arena.snake import Snake
from snakeduel.arena.state import State, Tick

STONE_CELLS = 10
STONE_MS = 10_000


def _load(state: State, tick: Tick, taker: Snake) -> None:
    taker.effects["stones_left"] = STONE_CELLS


def _lay_stones(state: State, tick: Tick) -> None:
    for cell, snake in list(tick.vacated.items()):
        if snake.effects.get("stones_left") and cell not in state.map.doors:
            snake.effects["stones_left"] -= 1
            del tick.vacated[cell]
            state.timed_walls[cell] = state.clock_ms + STONE_MS
            tick.events.append(Event(EventKind.WALLED, cell, snake.index, STONE.name))


def _crumble(state: State, tick: Tick) -> None:
    gone = sorted(cell for cell, ends_ms in state.timed_walls.items() if ends_ms <= state.clock_ms)
    for cell in gone:
        del state.timed_walls[cell]
        tick.events.append(Event(EventKind.OPENED, cell))
    state.free.exchange(gone)


STONE = ItemKind(
    "stone", "@", effect=_load, counters=("stones_left",), after_moving=_lay_stones, upkeep=_crumble
)
