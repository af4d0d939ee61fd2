"""Using pickups, and placing the next one about equally far from all heads."""

from collections.abc import Mapping

from snakeduel.arena.chance import below
from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Cell
from snakeduel.arena.items import LANDING, PICKUPS, pickups_in_play
from snakeduel.arena.stages.closing import marked_cells
from snakeduel.arena.state import State, Tick

NEAREST = 4  # the preferred least number of steps from any head
# Measuring every route on a larger board would hold up the tick. There, a sample of cells is
# compared by distance in rows and columns, as if there were no walls.
MOST_CELLS_WALKED = 3000
CELLS_TRIED = 300
PICKUP_COUNTS = ("pickup_seen_ms",)


def use_held_pickups(state: State, tick: Tick) -> None:
    for snake in tick.users:
        if not snake.alive or (name := snake.holding) is None:
            continue
        if name not in state.rules.pickups or not (on_use := PICKUPS[name].on_use):
            raise ValueError(f"snake {snake.index} holds {name!r}, which these rules cannot use")
        snake.holding = None
        tick.events.append(Event(EventKind.USED, snake.body[0], snake.index, name))
        on_use(state, tick, snake)


def apply_taken_pickups(state: State, tick: Tick) -> None:
    for what, _, player, item in list(tick.events):
        if what is EventKind.TOOK and player is not None and item and item in state.rules.pickups:
            kind = PICKUPS[item]
            taker = state.snakes[player]
            if taker.alive and kind.on_use:
                taker.holding = item
            elif taker.alive and kind.effect:
                kind.effect(state, tick, taker)


def place_pickup(state: State, tick: Tick) -> None:
    """Place a pickup, or first its landing mark, if one is due. There is only one at a time."""
    rules = state.rules
    counts = state.counts
    if any(state.items.of(name) for name in rules.pickups):
        counts["pickup_seen_ms"] = state.clock_ms
        return
    waited_ms = state.clock_ms - counts["pickup_seen_ms"]
    if marks := state.items.of(LANDING.name):
        if waited_ms >= rules.landing_ms:
            tick.events.append(state.withdraw(LANDING.name, cell := min(marks)))
            if name := _random_pickup(state):
                tick.events.append(state.place(name, cell))
        return
    heads = [snake.body[0] for snake in state.snakes if snake.alive]
    is_due = waited_ms >= 1000 * rules.pickup_after
    if is_due and heads and state.free and not any(snake.returning for snake in state.snakes):
        counts["pickup_seen_ms"] = state.clock_ms
        cells = _fairest_cells(state, heads)
        if cells and (name := LANDING.name if rules.landing_ms else _random_pickup(state)):
            tick.events.append(state.place(name, cells[below(state.rng, len(cells))]))


def _random_pickup(state: State) -> str | None:
    kinds = [k for k in pickups_in_play(state.rules) if not k.is_offered or k.is_offered(state)]
    return kinds[below(state.rng, len(kinds))].name if kinds else None


def _fairest_cells(state: State, heads: list[Cell]) -> list[Cell]:
    steps: list[Mapping[Cell, int]]
    if len(state.free) <= MOST_CELLS_WALKED:
        cells = set(state.free)
        steps = [state.map.distances([head]) for head in heads]
    else:
        cells = {state.free.draw(state.rng) for _ in range(CELLS_TRIED)}
        steps = [{c: abs(c[0] - x) + abs(c[1] - y) for c in cells} for x, y in heads]
    unfairness = {}
    # The extra distance lets the pickup appear before any head can reach its mark.
    nearest = NEAREST + state.rules.landing_ms // state.tick_ms
    for cell in cells.intersection(*steps) - marked_cells(state):
        distances = [from_head[cell] for from_head in steps]
        unfairness[cell] = max(distances) - min(distances) + max(0, nearest - min(distances))
    least = min(unfairness.values(), default=0)
    return sorted(cell for cell, value in unfairness.items() if value == least)
