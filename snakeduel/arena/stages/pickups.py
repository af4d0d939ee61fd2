"""Using pickups, and placing the next one about equally far from all heads."""

from collections.abc import Mapping

from snakeduel.arena.events import EventKind
from snakeduel.arena.free_cells import below
from snakeduel.arena.grid import Cell
from snakeduel.arena.items import PICKUPS, pickups_in_play
from snakeduel.arena.stages.closing import marked_cells
from snakeduel.arena.state import State, Tick

NEAREST = 4  # the preferred least number of steps from any head
# Measuring every route on a larger board would hold up the tick. There, a sample of cells is
# compared by distance in rows and columns, as if there were no walls.
MOST_CELLS_WALKED = 3000
CELLS_TRIED = 300
PICKUP_COUNTS = ("pickup_seen_ms",)


def use_pickups(state: State, tick: Tick) -> None:
    for what, _, player, item in list(tick.events):
        if what is EventKind.TOOK and player is not None and item and item in state.rules.pickups:
            effect, taker = PICKUPS[item].effect, state.snakes[player]
            if effect and taker.alive:
                effect(state, tick, taker)


def place_pickup(state: State, tick: Tick) -> None:
    """Place a pickup if one is due. Only one is on the board at a time."""
    if any(state.items.of(name) for name in state.rules.pickups):
        state.counts["pickup_seen_ms"] = state.clock_ms
        return
    is_due = state.clock_ms >= state.counts["pickup_seen_ms"] + 1000 * state.rules.pickup_after
    heads = [snake.body[0] for snake in state.snakes if snake.alive]
    if is_due and heads and state.free and not any(snake.returning for snake in state.snakes):
        state.counts["pickup_seen_ms"] = state.clock_ms
        cells = _fairest_cells(state, heads)
        kinds = [k for k in pickups_in_play(state.rules) if not k.is_offered or k.is_offered(state)]
        if cells and kinds:
            kind = kinds[below(state.rng, len(kinds))]
            tick.events.append(state.place(kind.name, cells[below(state.rng, len(cells))]))


def _fairest_cells(state: State, heads: list[Cell]) -> list[Cell]:
    steps: list[Mapping[Cell, int]]
    if len(state.free) <= MOST_CELLS_WALKED:
        cells = set(state.free)
        steps = [state.map.distances([head]) for head in heads]
    else:
        cells = {state.free.draw(state.rng) for _ in range(CELLS_TRIED)}
        steps = [{c: abs(c[0] - x) + abs(c[1] - y) for c in cells} for x, y in heads]
    unfairness = {}
    for cell in cells.intersection(*steps) - marked_cells(state):
        distances = [from_head[cell] for from_head in steps]
        unfairness[cell] = max(distances) - min(distances) + max(0, NEAREST - min(distances))
    least = min(unfairness.values(), default=0)
    return sorted(cell for cell, value in unfairness.items() if value == least)
