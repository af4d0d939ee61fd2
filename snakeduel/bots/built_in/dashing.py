"""When a dash is worth its three segments."""

from snakeduel.arena.grid import Direction
from snakeduel.arena.stages.dash import DASH_TICKS, SHORTEST_DASHER
from snakeduel.bots.built_in.situation import Situation, territories

SQUEEZE = 0.5  # a dash must cut the rival's territory to less than this share


def pays_to_dash(now: Situation, way: Direction) -> bool:
    """Return whether a dash would win a race for a pickup, or shut a rival in."""
    if not now.rules.dash or now.dashing or not now.rivals:
        return False
    if now.length < SHORTEST_DASHER + DASH_TICKS - 1:
        return False
    terrain = now.terrain
    lane = terrain.line(now.head, way, now.free & ~now.opening[0], 2 * DASH_TICKS + 1)
    if len(lane) <= 2 * DASH_TICKS or (lane[0] | lane[1]) & now.threatened():
        return False
    rivals = sum(now.rivals)
    if now.pickups:
        mine = terrain.distance(lane[2 * DASH_TICKS - 1], now.pickups, now.free)
        theirs = terrain.distance(rivals, now.pickups, now.free)
        if mine is not None and theirs is not None and 0 < theirs - mine - DASH_TICKS <= DASH_TICKS:
            return True
    walking = _ground_after(now, lane, 1)
    dashing = _ground_after(now, lane, 2)
    return dashing[0] > walking[0] and dashing[1] < SQUEEZE * walking[1]


def _ground_after(now: Situation, lane: list[int], pace: int) -> tuple[int, int]:
    """Return the size of each side's territory after we run the lane at `pace` cells a tick."""
    free = now.free
    theirs = sum(now.rivals)
    for tick in range(DASH_TICKS):
        cells = sum(lane[tick * pace : (tick + 1) * pace])
        if cells & theirs:
            return 0, free.bit_count()
        free &= ~cells
        theirs |= now.terrain.spread(theirs) & free
    mine, beyond = territories(now, lane[DASH_TICKS * pace - 1], theirs, free & ~theirs, DASH_TICKS)
    return mine.bit_count(), (theirs | beyond).bit_count()
