"""Varies the starts on a map, so that deterministic bots still play different games."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from snakeduel.arena.grid import DIRECTIONS, Cell, Direction, GameMap
from snakeduel.mapmaking.spawns import run_length
from snakeduel.mapmaking.symmetry import permuting

NEARBY_CELLS = 60
CLEAR_RUN = 3  # free cells ahead of a start, so that a slow-starting bot does not lose at once
LEAST_GAP = 4  # steps between the two, unless the drawn spawns are nearer

Start = tuple[Cell, Direction]


def varied_starts(game_map: GameMap, rng: Random) -> Iterator[GameMap]:
    """Yield the map as drawn, then with its two spawns moved nearby, and repeat the cycle.

    The second start mirrors the first if the map is symmetric. If it is not, swapping sides cancels
    any advantage that one start has.
    """
    one, other = game_map.spawns[:2]
    drawn = (one, game_map.facing[0]), (other, game_map.facing[1])
    firsts = _starts_near(game_map, one, other)
    rng.shuffle(firsts)
    if motion := next(permuting(game_map, one, other, (one, other)), None):
        seconds = [(motion.cell(cell), motion.direction(way)) for cell, way in firsts]
    else:
        seconds = _starts_near(game_map, other, one)
        rng.shuffle(seconds)
    gap = min(LEAST_GAP, _gap(*drawn))
    pairs = zip(firsts, seconds, strict=False)
    moved = [pair for pair in pairs if pair != drawn and _gap(*pair) >= gap]
    while True:
        yield game_map
        for (first, first_way), (second, second_way) in moved:
            yield replace(game_map, spawns=(first, second), facing=(first_way, second_way))


def _gap(one: Start, other: Start) -> int:
    (x, y) = one[0]
    (other_x, other_y) = other[0]
    return abs(x - other_x) + abs(y - other_y)


def _starts_near(game_map: GameMap, spawn: Cell, rival: Cell) -> list[Start]:
    own = game_map.distances([spawn])
    theirs = game_map.distances([rival])
    cells = (cell for cell, steps in own.items() if cell not in theirs or steps < theirs[cell])
    return [
        (cell, way)
        for cell in islice(cells, NEARBY_CELLS)
        for way in DIRECTIONS
        if cell not in game_map.doors and run_length(game_map, cell, way, CLEAR_RUN) == CLEAR_RUN
    ]
