"""Alone in a sealed region, the only aim is the longest path."""

from time import perf_counter

from snakeduel.bots.chambers import CELL, usable
from snakeduel.bots.terrain import Terrain

DEEPEST = 300


class OutOfTime(Exception):
    pass


def fill(terrain: Terrain, head: int, region: int, deadline: float) -> int:
    """Return the cell to move to. The chambers give a bound that prunes nearly every detour."""
    moves, spread = terrain.moves, terrain.spread
    known: dict[tuple[int, int], list[tuple[int, int]]] = {}

    def options(cell: int, free: int) -> list[tuple[int, int]]:
        """The most that each move could lead to, and the move. The best come first."""
        if (cell, free) not in known:
            # Among equals, cells with few ways out come first: they are the easiest to strand.
            onward = [near for near in moves(cell) if near & free]
            onward.sort(key=lambda near: (spread(near) & free).bit_count())
            bounds = [(CELL + usable(terrain, near, free ^ near, True), near) for near in onward]
            known[cell, free] = sorted(bounds, key=lambda option: -option[0])
        return known[cell, free]

    def search(cell: int, free: int, depth: int) -> tuple[int, int]:
        if perf_counter() > deadline:
            raise OutOfTime
        best = choice = 0
        for bound, near in options(cell, free):
            if bound <= best:
                break
            worth = min(bound, CELL + search(near, free ^ near, depth - 1)[0]) if depth else bound
            if worth > best:
                best, choice = worth, near
        return best, choice

    choice, depth = options(head, region)[0][1], 0
    try:
        while depth < min(DEEPEST, region.bit_count()):
            depth += 1 + depth // 4
            choice = search(head, region, depth)[1]
    except OutOfTime:
        pass
    return choice
