"""How good a position of `trails` is, by the ground that each snake reaches first."""

from collections.abc import Callable

from snakeduel.bots.built_in.chambers import open_worth
from snakeduel.bots.built_in.situation import Situation, territories
from snakeduel.bots.built_in.terrain import Terrain

Usable = Callable[[int, int, int], int]

Verdict = tuple[int, bool]  # a score, and whether the snakes are sealed off from each other

# A lead in open ground is a guess, and the longer the border the less sure it is.
OPEN_WEIGHT = 4
BORDER_POWER = 0.6
SEALED_WEIGHT = 8  # once the snakes are apart, a lead is no longer a guess


def judge_open_ground(now: Situation, me: int, rival: int, free: int) -> Verdict:
    """Score by territory alone, for maps with portals or wrapping, which chambers cannot handle."""
    mine, theirs = territories(now, me, rival | sum(now.rivals[1:]), free, 0)
    return open_worth(mine, now.terrain.stride) - open_worth(theirs, now.terrain.stride), False


def judge_trails(terrain: Terrain, usable: Usable, me: int, rival: int, free: int) -> Verdict:
    """Score a position on a map without portals or wrapping.

    The search spends most of its time here, so the steps of `Terrain.spread` are written inline.
    """
    stride = terrain.stride
    mine = theirs = 0
    my_front = me
    their_front = rival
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
        lead = usable(me, mine, 0) - usable(rival, theirs, 0)
        return SEALED_WEIGHT * lead, True
    my_reach = mine << 1 | mine >> 1 | mine << stride | mine >> stride | mine
    my_border = mine & their_reach
    their_border = theirs & my_reach
    lead = usable(me, mine & ~theirs, my_border) - usable(rival, theirs & ~mine, their_border)
    return int(lead * OPEN_WEIGHT / (my_border | their_border).bit_count() ** BORDER_POWER), False
