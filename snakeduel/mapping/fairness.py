"""What a player should know about a map before playing it."""

from typing import NamedTuple

from snakeduel.arena.grid import Cell, GameMap
from snakeduel.mapping.spawns import territories
from snakeduel.mapping.symmetry import is_symmetric
from snakeduel.text import counted

TEXT_ROWS = 2  # the status line above a board, and the hint line below it


class Report(NamedTuple):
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


def terminal_size(width: int, height: int, half_blocks: bool = False) -> tuple[int, int]:
    if half_blocks:
        return width, (height + 1) // 2 + TEXT_ROWS
    return 2 * width, height + TEXT_ROWS


def examine(ground: GameMap) -> Report:
    counts = range(2, len(ground.spawns) + 1)
    return Report(
        [players for players in counts if is_symmetric(ground, players)],
        territories(ground, ground.spawns),
        [*ground.warnings, *problems(ground), *_size_warnings(ground)],
    )


def problems(ground: GameMap) -> list[str]:
    """Spawns that face a wall or cannot meet, and floor that no snake can reach."""
    found = []
    reached: set[Cell] = set(ground.distances(ground.spawns[:1]))
    apart = [spawn for spawn in ground.spawns if spawn not in reached]
    reached.update(ground.distances(apart))
    for number, (spawn, facing) in enumerate(zip(ground.spawns, ground.facing, strict=True), 1):
        if not ground.is_floor(ground.step(spawn, facing)):
            found.append(f"spawn {number} faces a wall")
        if spawn in apart:
            found.append(f"spawns 1 and {number} cannot meet")
    sealed = ground.width * ground.height - len(ground.walls) - len(ground.twins) - len(reached)
    if sealed and ground.spawns:
        x, y = next(c for c in ground.cells() if c not in reached and ground.is_floor(c))
        found.append(f"sealed room at {x},{y}: no snake can reach {counted(sealed, 'cell')}")
    return found


def _size_warnings(ground: GameMap) -> list[str]:
    roomy = terminal_size(ground.width, ground.height)
    if roomy[0] <= 80 and roomy[1] <= 24:
        return []
    least = terminal_size(ground.width, ground.height, half_blocks=True)
    return ["needs a terminal of {}x{}, or {}x{} in half-blocks".format(*roomy, *least)]
