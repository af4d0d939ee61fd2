"""Closing walls: ring after ring of the board turns to wall, from the outside in.

A ring is the cells at one distance from the board's edge. A closed cell is a wall of `state.map`
even while a body still lies on it.
"""

from functools import lru_cache

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Cell, GameMap
from snakeduel.arena.state import State, Tick

RING_MS = 3000
WARNING_MS = 1500
CLOSING_COUNTS = ("closings", "closed_depth", "ring_is_marked")


def next_closing_ms(state: State) -> int:
    return 1000 * state.rules.closing_after + RING_MS * state.counts["closings"]


def marked_cells(state: State) -> frozenset[Cell]:
    """The cells that are about to close."""
    if not state.counts["ring_is_marked"]:
        return frozenset()
    return _next_ring(state.map, state.counts["closed_depth"])[1]


def close_walls(state: State, tick: Tick) -> None:
    if state.clock_ms < 1000 * state.rules.closing_after - WARNING_MS:
        return  # it is too early even to mark the first ring
    counts = state.counts
    if state.clock_ms >= next_closing_ms(state):
        depth, cells = _next_ring(state.map, counts["closed_depth"])
        counts["closings"] += 1
        counts["closed_depth"] = depth
        counts["ring_is_marked"] = 0
        tick.events += close(state, cells)
    if state.clock_ms >= next_closing_ms(state) - WARNING_MS and not counts["ring_is_marked"]:
        counts["ring_is_marked"] = 1
        tick.events += [Event(EventKind.MARKED, cell) for cell in sorted(marked_cells(state))]


def close_behind(state: State, tick: Tick) -> None:
    """Turn closed cells into wall as tails leave them, so that following such a tail is fatal."""
    for cell in [cell for cell in tick.vacated if cell in state.map.walls]:
        del tick.vacated[cell]
        tick.events.append(Event(EventKind.WALLED, cell))


def close(state: State, cells: frozenset[Cell]) -> list[Event]:
    lost = sorted((cell, item) for cell, item in state.items if cell in cells)
    events = [state.withdraw(item, cell) for cell, item in lost]
    state.timed_walls = {
        cell: ends_ms for cell, ends_ms in state.timed_walls.items() if cell not in cells
    }
    state.free.exchange(taken=cells)
    state.map = state.map.with_cells_closed(cells)
    return events + [Event(EventKind.WALLED, c) for c in sorted(cells) if c not in state.occupants]


def restore_closed_rings(state: State) -> None:
    """Close the rings that `state.counts` records, in an arena rebuilt from its open map."""
    if depth := state.counts["closed_depth"]:
        close(state, _open_cells(state.map, range(depth)))


@lru_cache(maxsize=1)  # each entry keeps a whole map alive, and a large one takes 16 MB
def _next_ring(game_map: GameMap, depth: int) -> tuple[int, frozenset[Cell]]:
    """Find the outermost ring that still has floor. Return the new depth and the cells to close."""
    for ring in range(depth, _ring_count(game_map)):
        if any(map(game_map.is_floor, _ring(game_map, ring))):
            return ring + 1, _open_cells(game_map, range(depth, ring + 1))
    return depth, frozenset()


def _ring_count(game_map: GameMap) -> int:
    return (min(game_map.width, game_map.height) + 1) // 2


def _ring(game_map: GameMap, ring: int) -> set[Cell]:
    right, bottom = game_map.width - 1 - ring, game_map.height - 1 - ring
    across = {(x, y) for x in range(ring, right + 1) for y in (ring, bottom)}
    return across | {(x, y) for x in (ring, right) for y in range(ring, bottom + 1)}


def _open_cells(game_map: GameMap, rings: range) -> frozenset[Cell]:
    """Return the non-wall cells of these rings, and the other end of each portal among them."""
    cells = {cell for ring in rings[: _ring_count(game_map)] for cell in _ring(game_map, ring)}
    twins = {game_map.twins[cell] for cell in cells if cell in game_map.twins}
    return frozenset((cells | twins) - game_map.walls)
