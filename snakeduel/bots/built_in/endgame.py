"""The endgame: a snake that is alone in a sealed region looks for the longest path.

A complete route is kept from turn to turn, and lengthened in two ways: by a search that uses the
chambers to prune hopeless detours, and by random changes ("shakes") that pick up stray cells.
"""

from random import Random
from time import perf_counter

from snakeduel.bots.built_in.chambers import CELL, usable
from snakeduel.bots.built_in.terrain import Terrain

SHAKES = 150  # random steps in one attempt to lengthen the route
TRUSTED_SHARE = 0.8  # a route below this share of the upper bound may just be unfinished


def fill(
    terrain: Terrain, head: int, region: int, route: list[int], rng: Random, deadline: float
) -> int:
    """Return the cell to move to. `route` is last turn's, and is brought up to date."""
    if route[1:2] == [head] and not sum(route[2:]) & ~region:
        del route[0]
    else:
        route[:] = [head]
    bound, greedy = _options(terrain, head, region)[-1]
    if len(route) <= bound:
        halfway = (perf_counter() + deadline) / 2
        keep = rng.choice((1, rng.randint(1, len(route)), max(1, len(route) - 20)))
        proven = _search(terrain, route, keep, region, halfway) and keep == 1
        while not proven and len(route) <= bound and perf_counter() < deadline:
            _shake(terrain, route, region, rng)
        if not proven and len(route) < TRUSTED_SHARE * bound:
            return greedy
    return route[1] if len(route) > 1 else greedy


def _options(terrain: Terrain, cell: int, free: int) -> list[tuple[int, int]]:
    """Return (upper bound on the path's length, cell) for each move, with the best last."""
    # Ties go to the cell with the fewest exits, since it is the easiest to cut off by accident.
    onward = [near for near in terrain.moves(cell) if near & free]
    onward.sort(key=lambda near: -(terrain.spread(near) & free).bit_count())
    bounds = [(1 + usable(terrain, near, free ^ near) // CELL, near) for near in onward]
    return sorted(bounds, key=lambda option: option[0])


def _search(terrain: Terrain, route: list[int], keep: int, region: int, deadline: float) -> bool:
    """Search for a longer route with the same first `keep` cells. Return whether it finished."""
    path = route[:keep]
    free = region & ~sum(path)
    untried = [_options(terrain, path[-1], free)]
    while untried and perf_counter() < deadline:
        if untried[-1] and len(path) + untried[-1][-1][0] > len(route):
            path.append(cell := untried[-1].pop()[1])
            free ^= cell
            untried.append(_options(terrain, cell, free))
            if len(path) > len(route):
                route[:] = path
        else:
            untried.pop()
            free |= path.pop()
    return not untried


def _shake(terrain: Terrain, route: list[int], region: int, rng: Random) -> None:
    """Cut the route at random, and move the loose end until it reconnects with no loss of length.

    Each step either adds an unused cell, or links the end to an earlier cell of the path and
    reverses the part in between.
    """
    cut = rng.choice((len(route), rng.randint(1, len(route))))
    path = route[:cut]
    rest = route[cut:]
    spare = region & ~sum(route)
    later = sum(rest)
    for _ in range(SHAKES):
        near = rng.choice([*terrain.moves(path[-1])])
        if near & spare:
            path.append(near)
            spare ^= near
        elif near & later:
            pass
        elif near in path:
            after = path.index(near) + 1
            path[after:] = path[: after - 1 : -1]
        if len(path) >= cut and (not rest or rest[0] in terrain.moves(path[-1])):
            route[:] = path + rest
            cut = len(path)
        elif len(path) > 1 and len(path) >= cut and rng.random() < 0.1:
            spare |= path.pop()
