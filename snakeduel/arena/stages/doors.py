"""Doors, which all open or shut together on the map's clock.

A shut door is one of `State.timed_walls`, even while a body still lies in it.
"""

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Cell, GameMap
from snakeduel.arena.state import State, Tick

DOOR = "door"  # the `item` of a door's events
DOOR_WARNING_MS = 1000  # or half of the time between changes, if that is less


def marked_doors(state: State) -> frozenset[Cell]:
    """The doors that are about to shut."""
    game_map = state.map
    if not game_map.doors or not _is_warning(game_map, state.clock_ms):
        return frozenset()
    return game_map.doors - game_map.doors_shut_at(state.clock_ms) - game_map.walls


def _is_warning(game_map: GameMap, clock_ms: int) -> bool:
    warning_ms = min(DOOR_WARNING_MS, 500 * game_map.door_seconds)
    return game_map.ms_until_doors_change(clock_ms) <= warning_ms


def move_doors(state: State, tick: Tick) -> None:
    game_map = state.map
    before_ms = state.clock_ms - tick.elapsed_ms
    if game_map.ms_until_doors_change(before_ms) <= tick.elapsed_ms:
        set_doors(state)
        for cell in sorted(game_map.doors - game_map.walls - state.occupants.keys()):
            what = EventKind.WALLED if cell in state.timed_walls else EventKind.OPENED
            tick.events.append(Event(what, cell, item=DOOR))
    elif _is_warning(game_map, before_ms):
        return
    tick.events += [
        Event(EventKind.MARKED, cell, item=DOOR) for cell in sorted(marked_doors(state))
    ]


def set_doors(state: State) -> None:
    """Open and shut the doors as the clock says."""
    game_map = state.map
    clock_ms = state.clock_ms
    for cell in game_map.doors:
        state.timed_walls.pop(cell, None)
    opens_ms = clock_ms + game_map.ms_until_doors_change(clock_ms)
    shut = sorted(game_map.doors_shut_at(clock_ms) - game_map.walls)
    state.timed_walls.update(dict.fromkeys(shut, opens_ms))
