"""The scissors, which take half of each rival's length."""

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.items.kind import ItemKind
from snakeduel.arena.snake import Snake
from snakeduel.arena.state import State, Tick

SHORTEST_CUT = 3


def _cut_rivals(state: State, tick: Tick, taker: Snake) -> None:
    cleared = []
    for rival in state.snakes:
        if rival.alive and rival.team != taker.team:
            length = len(rival.body)
            for cell in state.shed(rival, min(length // 2, length - SHORTEST_CUT)):
                cleared.append(cell)
                tick.events.append(Event(EventKind.SHED, cell, rival.index))
    state.free.exchange(filter(state.is_floor, cleared))


SCISSORS = ItemKind("scissors", "%", effect=_cut_rivals)
