"""What a player should know about a map before playing it."""

from dataclasses import replace
from typing import NamedTuple

from snakeduel.arena.grid import Cell, GameMap
from snakeduel.mapmaking.spawns import territories
from snakeduel.mapmaking.symmetry import is_symmetric
from snakeduel.terminal_size import terminal_size
from snakeduel.text import counted

ROOM_A_SECOND = 5  # the cells that a snake grows by in a brawl


class MapReport(NamedTuple):
    """How fair a map is, and what is wrong with it."""

    symmetric_for: list[int]  # the player counts for which the spawns are exactly alike
    territories: list[int]
    warnings: list[str]

    @property
    def symmetric(self) -> bool:
        return len(self.territories) == 1 or len(self.territories) in self.symmetric_for

    @property
    def verdict(self) -> str:
        if len(self.territories) == 1:
            return "one spawn; others are added as needed"
        fair = "symmetric for " + " or ".join(map(str, self.symmetric_for)) + " players"
        if self.symmetric:
            return fair
        split = " / ".join(map(str, self.territories))
        if self.symmetric_for:
            return f"{fair}; with {len(self.territories)}, the cells divide {split}"
        return f"not symmetric; the cells divide {split}"


def examine(game_map: GameMap) -> MapReport:
    counts = range(2, len(game_map.spawns) + 1)
    return MapReport(
        [players for players in counts if is_symmetric(game_map, players)],
        territories(game_map, game_map.spawns),
        [*game_map.warnings, *problems(game_map), *_size_warnings(game_map)],
    )


def problems(game_map: GameMap) -> list[str]:
    """Spawns that face a wall or cannot meet, and floor that no snake can reach."""
    found = []
    reached: set[Cell] = set(game_map.distances(game_map.spawns[:1]))
    apart = [spawn for spawn in game_map.spawns if spawn not in reached]
    reached.update(game_map.distances(apart))
    at_start = replace(game_map, walls=game_map.walls | game_map.shut_doors)
    least_room = min(ROOM_A_SECOND * game_map.door_seconds, len(reached) // 4)
    for number, (spawn, facing) in enumerate(zip(game_map.spawns, game_map.facing, strict=True), 1):
        if not game_map.is_floor(game_map.step(spawn, facing)):
            found.append(f"spawn {number} faces a wall")
        elif game_map.step(spawn, facing) in game_map.shut_doors:
            found.append(f"spawn {number} faces a shut door")
        if game_map.shut_doors and (room := len(at_start.distances([spawn]))) < least_room:
            found.append(f"spawn {number} has only {counted(room, 'cell')} until the doors open")
        if spawn in apart:
            found.append(f"spawns 1 and {number} cannot meet")
    sealed = (
        game_map.width * game_map.height - len(game_map.walls) - len(game_map.twins) - len(reached)
    )
    if sealed and game_map.spawns:
        x, y = next(c for c in game_map.cells() if c not in reached and game_map.is_floor(c))
        found.append(f"sealed room at {x},{y}: no snake can reach {counted(sealed, 'cell')}")
    return found


def _size_warnings(game_map: GameMap) -> list[str]:
    comfortable_board = terminal_size(game_map.width, game_map.height)
    if comfortable_board[0] <= 80 and comfortable_board[1] <= 24:
        return []
    least = terminal_size(game_map.width, game_map.height, half_blocks=True)
    return ["needs a terminal of {}x{}, or {}x{} in half-blocks".format(*comfortable_board, *least)]
