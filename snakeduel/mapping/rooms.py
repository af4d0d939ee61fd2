"""The parts of a map's floor that no snake can pass between."""

from collections.abc import Iterable, Iterator

from snakeduel.arena.grid import Cell, GameMap


def rooms_with(cells: Iterable[Cell], game_map: GameMap) -> Iterator[set[Cell]]:
    """In the order of their first cells."""
    seen: set[Cell] = set()
    for cell in cells:
        if cell not in seen:
            room = set(game_map.distances([cell]))
            seen |= room
            yield room
