"""Taking items. A snake that dies on one still takes it, but gets no points."""

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.items import ITEM_KINDS
from snakeduel.arena.state import State, Tick


def feed(state: State, tick: Tick) -> None:
    for cells in state.items.cells.values():
        for snake in tick.movers:
            if snake.body[0] in cells:
                _take_items(state, tick)
                return


def _take_items(state: State, tick: Tick) -> None:
    items = state.items
    taken = {}  # several heads may share one item, so none is removed until all have had it
    for snake in tick.movers:
        head = snake.body[0]
        for name, cells in items.cells.items():
            if head in cells:
                taken[head] = name
                on_contact = ITEM_KINDS[name].on_contact
                points = on_contact(state, snake) if on_contact else 0
                if snake.index not in tick.deaths:
                    snake.points += points
                tick.events.append(Event(EventKind.TOOK, head, snake.index, name))
                break
    for cell, name in taken.items():
        items.cells[name].remove(cell)
    # Free the cells, in case every taker died. A surviving head occupies its cell again later.
    state.free.exchange(taken)
    _speed_up(state)


def _speed_up(state: State) -> None:
    """In a mode with speed levels, such as solo, points set the speed."""
    level = state.rules.speed_level(max(snake.points for snake in state.snakes))
    state.tick_ms = state.rules.tick_ms_at(level)
