"""Alone in a sealed region, the only aim is the longest path."""

from time import perf_counter

from snakeduel.bots.chambers import CELL, open_worth, usable
from snakeduel.bots.terrain import Terrain

DEEPEST = 200


class OutOfTime(Exception):
    pass


def fill(terrain: Terrain, head: int, region: int, deadline: float) -> int:
    """Return the cell to move to: the start of the path that leaves the most to fill."""
    moves, spread, stride = terrain.moves, terrain.spread, terrain.stride

    def options(cell: int, free: int) -> list[int]:
        # Cells with few ways out come first, because they are the easiest to leave behind.
        onward = [near for near in moves(cell) if near & free]
        return sorted(onward, key=lambda near: (spread(near) & free).bit_count())

    def value(cell: int, free: int, depth: int) -> int:
        if perf_counter() > deadline:
            raise OutOfTime
        if depth and (onward := options(cell, free)):
            return CELL + max(value(near, free ^ near, depth - 1) for near in onward)
        if depth:
            return 0
        # Between equal counts, prefer to leave compact ground.
        return usable(terrain, cell, free, True) + (open_worth(free, stride) - whole) // 40

    best = options(head, region)[0]
    size = region.bit_count()
    try:
        for depth in range(min(size, DEEPEST)):
            whole = open_worth(region, stride) - CELL * depth
            best = max(options(head, region), key=lambda c: value(c, region ^ c, depth))
    except OutOfTime:
        pass
    return best
