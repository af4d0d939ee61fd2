"""Making a move's cuts. They are all found before any is made, so order never matters."""

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.snake import Cause, Death
from snakeduel.arena.state import Cut, State, Tick

SHORTEST_SURVIVOR = 4


def make_cuts(state: State, tick: Tick) -> None:
    if not tick.cuts:
        return
    deepest: dict[int, Cut] = {}
    # Between equal cuts the blame goes by position, never by player number.
    for cut in sorted(tick.cuts, key=lambda cut: (cut.segment, cut.culprit.came_from, cut.item)):
        deepest.setdefault(cut.victim.index, cut)
    cleared = []
    for victim, segment, culprit, item in deepest.values():
        spot = victim.body[segment]
        tick.events.append(Event(EventKind.HIT, spot, culprit.index, item))
        tick.events.append(Event(EventKind.CUT, spot, victim.index, item))
        severed = state.shed(victim, len(victim.body) - max(1, segment))  # a body keeps its head
        tick.events += [Event(EventKind.SEVERED, cell, victim.index) for cell in severed]
        cleared += severed
        if segment < SHORTEST_SURVIVOR and victim.index not in tick.deaths:
            tick.deaths[victim.index] = Death(Cause.CUT, culprit.index)
            victim.cut_with = item
    state.free.exchange(filter(state.is_floor, cleared))
