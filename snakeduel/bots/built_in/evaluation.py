"""How good a position is, by the ground that each snake reaches first."""

from collections.abc import Callable

from snakeduel.bots.built_in.chambers import CELL, open_worth
from snakeduel.bots.built_in.situation import Situation, territories
from snakeduel.bots.built_in.terrain import Terrain

Usable = Callable[[int, int, int], int]

SEALED_WEIGHT = 8  # once the snakes are apart, a lead is no longer a guess
TRAPPED = 30 * CELL  # for each cell that a snake lacks to outlast its own body


def judge_moving(now: Situation, me: int, rival: int, free: int, tick: int) -> int:
    mine, theirs = territories(now, me, rival | sum(now.rivals[1:]), free, tick)
    stride = now.terrain.stride
    score = open_worth(mine, stride) - open_worth(theirs, stride)
    if now.tails_move:
        score -= TRAPPED * max(0, min(now.length, 12) - mine.bit_count())
        score += TRAPPED * max(0, min(now.rival_lengths[0], 12) - theirs.bit_count())
    return score


def judge_trails(terrain: Terrain, usable: Usable, me: int, rival: int, free: int) -> int:
    """The case that needs speed most: nothing moves out of the way, and nothing wraps."""
    stride = terrain.stride
    mine = theirs = 0
    my_front, their_front = me, rival
    for _ in range(terrain.horizon):
        my_front = (my_front << 1 | my_front >> 1 | my_front << stride | my_front >> stride) & free
        their_front = (
            their_front << 1 | their_front >> 1 | their_front << stride | their_front >> stride
        ) & free
        if not (gained := my_front | their_front):
            break
        free ^= gained
        mine |= my_front
        theirs |= their_front
    their_reach = theirs << 1 | theirs >> 1 | theirs << stride | theirs >> stride | theirs
    if not mine & their_reach:
        return SEALED_WEIGHT * (usable(me, mine, 0) - usable(rival, theirs, 0))
    my_reach = mine << 1 | mine >> 1 | mine << stride | mine >> stride | mine
    return usable(me, mine & ~theirs, mine & their_reach) - usable(
        rival, theirs & ~mine, theirs & my_reach
    )
