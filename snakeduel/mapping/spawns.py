"""Choosing which way spawns face, and adding spawns to a map that has too few."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

from snakeduel.arena.grid import DIRECTIONS, Cell, Direction, GameMap
from snakeduel.errors import UserError
from snakeduel.mapping.symmetry import MATRICES, Motion, keeps_ground, permuting

MIN_GAP = 4
CANDIDATES = 40
# Territory is counted for each candidate, so large maps try fewer.
CELLS_TO_SEARCH = 60_000


def run_length(ground: GameMap, cell: Cell, direction: Direction) -> int:
    return sum(1 for _ in ground.run(cell, direction))


def with_facing(ground: GameMap) -> GameMap:
    """Give each spawn that has no facing its longest free run, or its mirror image's facing."""
    facing = list(ground.facing)
    for spawn in ground.spawns[len(facing) :]:
        facing.append(_mirrored_facing(ground, facing) or _longest_run(ground, spawn))
    return replace(ground, facing=tuple(facing))


def _mirrored_facing(ground: GameMap, facing: list[Direction]) -> Direction | None:
    spawn = ground.spawns[len(facing)]
    for earlier, direction in zip(ground.spawns, facing, strict=False):
        for motion in chain(
            permuting(ground, earlier, spawn, ground.spawns),
            permuting(ground, earlier, spawn, (earlier, spawn)),
        ):
            return motion.direction(direction)
    return None


def _longest_run(ground: GameMap, spawn: Cell) -> Direction:
    def inwards(d: Direction) -> int:
        return d.dx * (ground.width - 1 - 2 * spawn[0]) + d.dy * (ground.height - 1 - 2 * spawn[1])

    return max(DIRECTIONS, key=lambda d: (run_length(ground, spawn, d), inwards(d), abs(d.dx)))


def territories(ground: GameMap, spawns: Sequence[Cell]) -> list[int]:
    """How many cells each spawn reaches strictly first."""
    shared = -1
    frontier = {spawn: player for player, spawn in enumerate(spawns)}
    seen = set(frontier)
    counts = [0] * len(spawns)
    while frontier:
        reached: dict[Cell, int] = {}
        for cell, player in frontier.items():
            if player != shared:
                counts[player] += 1
            for near in ground.neighbours(cell):
                if near not in seen:
                    reached[near] = player if reached.get(near, player) == player else shared
        seen.update(reached)
        frontier = reached
    return counts


def with_spawns(ground: GameMap, players: int) -> GameMap:
    """Return the map with at least `players` spawns: its own, then fair ones that they reach."""
    while len(ground.spawns) < players:
        spawn = _next_spawn(ground, players)
        ground = with_facing(replace(ground, spawns=(*ground.spawns, spawn)))
        if run_length(ground, spawn, ground.facing[-1]) == 0:
            ground = replace(ground, facing=(*ground.facing[:-1], _longest_run(ground, spawn)))
    return ground


def _next_spawn(ground: GameMap, players: int) -> Cell:
    start = ground.spawns[:1] or tuple(islice(filter(ground.is_floor, ground.cells()), 1))
    reachable = ground.distances(start)
    gaps = ground.distances(ground.spawns) if ground.spawns else dict.fromkeys(reachable, MIN_GAP)
    empty = [cell for cell in reachable if gaps[cell]]
    if not empty:
        raise UserError(f"the map {ground.name!r} has no room for {players} players")
    wanted_gap = min(MIN_GAP, max(gaps[cell] for cell in empty))
    apart = [cell for cell in empty if gaps[cell] >= wanted_gap]

    allowed = set(apart)
    for matrix in MATRICES:
        motion = Motion.about_centre(matrix, ground.width, ground.height)
        images = [image for image in map(motion.cell, ground.spawns) if image in allowed]
        if images and keeps_ground(ground, motion):
            return images[0]

    def merit(cell: Cell) -> float:
        counts = territories(ground, (*ground.spawns, cell))
        runway = min(6, max(run_length(ground, cell, d) for d in DIRECTIONS))
        elbow_room = len(ground.neighbours(cell))
        return min(counts) / len(reachable) + 0.01 * (runway + elbow_room) + 0.0005 * gaps[cell]

    tries = max(2, min(CANDIDATES, CELLS_TO_SEARCH // len(reachable)))
    opposite = Motion.about_centre(MATRICES[0], ground.width, ground.height)
    images = [image for image in map(opposite.cell, ground.spawns) if image in allowed]
    return max([*images, *apart[:: -max(1, len(apart) // tries)]], key=merit)
