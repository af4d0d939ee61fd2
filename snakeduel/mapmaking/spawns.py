"""Choosing which way spawns face, and adding spawns to a map that has too few."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from heapq import nsmallest
from itertools import chain, islice, takewhile
from math import dist

from snakeduel.arena.grid import DIRECTIONS, MAX_PLAYERS, Cell, Direction, GameMap
from snakeduel.arena.rules import Rules
from snakeduel.errors import UserError
from snakeduel.mapmaking.symmetry import MATRICES, Motion, keeps_layout, permuting

MIN_GAP = 4
CANDIDATES = 40
# Territory is counted for each candidate, so large maps try fewer.
CELLS_TO_SEARCH = 60_000


def run_length(game_map: GameMap, cell: Cell, direction: Direction, most: int | None = None) -> int:
    """Return the free cells straight ahead at the start of a round."""
    run = islice(game_map.run(cell, direction), most)
    return sum(1 for _ in takewhile(lambda ahead: ahead not in game_map.shut_doors, run))


def with_facing(game_map: GameMap) -> GameMap:
    """Give a facing to each spawn without one: its mirror image's, or its longest free run."""
    facing = list(game_map.facing)
    for spawn in game_map.spawns[len(facing) :]:
        facing.append(_mirrored_facing(game_map, facing) or _longest_run(game_map, spawn))
    return replace(game_map, facing=tuple(facing))


def _mirrored_facing(game_map: GameMap, facing: list[Direction]) -> Direction | None:
    spawn = game_map.spawns[len(facing)]
    for earlier, direction in zip(game_map.spawns, facing, strict=False):
        for motion in chain(
            permuting(game_map, earlier, spawn, game_map.spawns),
            permuting(game_map, earlier, spawn, (earlier, spawn)),
        ):
            return motion.direction(direction)
    return None


def _longest_run(game_map: GameMap, spawn: Cell) -> Direction:
    def inwards(d: Direction) -> int:
        return d.dx * (game_map.width - 1 - 2 * spawn[0]) + d.dy * (
            game_map.height - 1 - 2 * spawn[1]
        )

    return max(DIRECTIONS, key=lambda d: (run_length(game_map, spawn, d), inwards(d), abs(d.dx)))


@lru_cache(maxsize=1)
def _remembered_neighbours(game_map: GameMap) -> Callable[[Cell], list[Cell]]:
    """Return a cached `neighbours`, since the search for a spawn walks one map many times."""
    return lru_cache(maxsize=4096)(game_map.neighbours)


def territories(game_map: GameMap, spawns: Sequence[Cell]) -> list[int]:
    """How many cells each spawn reaches strictly first, at the usual speed and waiting at doors."""
    shared = -1
    neighbours = _remembered_neighbours(game_map)
    frontier = {spawn: player for player, spawn in enumerate(spawns)}
    at_doors: dict[Cell, int] = {}
    seen = set(frontier)
    counts = [0] * len(spawns)
    clock_ms = 0
    while frontier or at_doors:
        reached = dict(at_doors)
        for cell, player in frontier.items():
            if player != shared:
                counts[player] += 1
            for near in neighbours(cell):
                if near not in seen:
                    reached[near] = player if reached.get(near, player) == player else shared
        at_doors = {c: reached.pop(c) for c in reached.keys() & game_map.doors_shut_at(clock_ms)}
        seen.update(reached)
        frontier = reached
        clock_ms += Rules.tick_ms if frontier else game_map.ms_until_doors_change(clock_ms)
    return counts


def with_spawns(game_map: GameMap, players: int) -> GameMap:
    """Return the map with at least `players` spawns, adding fair and reachable ones as needed."""
    while len(game_map.spawns) < players:
        spawn = _next_spawn(game_map, players)
        game_map = with_facing(replace(game_map, spawns=(*game_map.spawns, spawn)))
        if run_length(game_map, spawn, game_map.facing[-1]) == 0:
            game_map = replace(
                game_map, facing=(*game_map.facing[:-1], _longest_run(game_map, spawn))
            )
    return game_map


def with_first_spawns(game_map: GameMap) -> GameMap:
    """Give a map with no spawns one in its largest room, and a mirrored one if it is symmetric."""
    room = _largest_room(game_map) - game_map.doors
    if not room:
        return game_map
    left, right = min(x for x, _ in room), max(x for x, _ in room)
    top, bottom = min(y for _, y in room), max(y for _, y in room)
    ideal = left + (right - left) // 6, top + (bottom - top) // 3
    nearest = nsmallest(CANDIDATES, room, key=lambda cell: (dist(cell, ideal), cell))
    runways = {c: min(6, max(run_length(game_map, c, d) for d in DIRECTIONS)) for c in nearest}
    nearest.sort(key=lambda cell: -runways[cell])
    for matrix in MATRICES[:-1]:
        motion = Motion.about_centre(matrix, game_map.width, game_map.height)
        if motion.cell(motion.cell((0, 1))) == (0, 1) and keeps_layout(game_map, motion):
            for cell in nearest:
                if (image := motion.cell(cell)) in room and dist(cell, image) >= 2:
                    return replace(game_map, spawns=(cell, image), facing=())
    return replace(game_map, spawns=(nearest[0],), facing=())


def _largest_room(game_map: GameMap) -> set[Cell]:
    rooms = rooms_with(filter(game_map.is_floor, game_map.cells()), game_map)
    return max(rooms, key=len, default=set())


@lru_cache(maxsize=MAX_PLAYERS)  # the set-up asks for its preview, and the match asks again
def _next_spawn(game_map: GameMap, players: int) -> Cell:
    start = game_map.spawns[:1] or tuple(islice(filter(game_map.is_floor, game_map.cells()), 1))
    reachable = game_map.distances(start)
    gaps = (
        game_map.distances(game_map.spawns)
        if game_map.spawns
        else dict.fromkeys(reachable, MIN_GAP)
    )
    empty = [cell for cell in reachable if gaps[cell] and cell not in game_map.doors]
    if not empty:
        raise UserError(f"the map {game_map.name!r} has no room for {players} players")
    wanted_gap = min(MIN_GAP, max(gaps[cell] for cell in empty))
    apart = [cell for cell in empty if gaps[cell] >= wanted_gap]

    allowed = set(apart)
    for matrix in MATRICES:
        motion = Motion.about_centre(matrix, game_map.width, game_map.height)
        images = [image for image in map(motion.cell, game_map.spawns) if image in allowed]
        if images and keeps_layout(game_map, motion):
            return images[0]

    def merit(cell: Cell) -> float:
        counts = territories(game_map, (*game_map.spawns, cell))
        runway = min(6, max(run_length(game_map, cell, d) for d in DIRECTIONS))
        elbow_room = len(game_map.neighbours(cell))
        return min(counts) / len(reachable) + 0.01 * (runway + elbow_room) + 0.0005 * gaps[cell]

    tries = max(2, min(CANDIDATES, CELLS_TO_SEARCH // len(reachable)))
    opposite = Motion.about_centre(MATRICES[0], game_map.width, game_map.height)
    images = [image for image in map(opposite.cell, game_map.spawns) if image in allowed]
    return max([*images, *apart[:: -max(1, len(apart) // tries)]], key=merit)


def rooms_with(cells: Iterable[Cell], game_map: GameMap) -> Iterator[set[Cell]]:
    """Yield the rooms that contain these cells. No snake can pass from one room to another."""
    seen: set[Cell] = set()
    for cell in cells:
        if cell not in seen:
            room = set(game_map.distances([cell]))
            seen |= room
            yield room
