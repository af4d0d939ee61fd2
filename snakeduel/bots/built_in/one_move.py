"""The two bots that do not search."""

from collections.abc import Callable
from random import Random

from snakeduel.arena.grid import Direction
from snakeduel.bots.built_in.chambers import CELL, usable
from snakeduel.bots.built_in.fighting import weapon_appeal
from snakeduel.bots.built_in.situation import Situation, room, territories

EASY_GLANCE = 3  # how many steps ahead the easy bot looks
EASY_LAPSE = 0.4  # the chance of not noticing a head that has just cut in front
EASY_WANDER = 0.08
# Two bots that fight for the middle fall into mirror image, unless one steps aside now and then.
NORMAL_WANDER = 0.1
NORMAL_WANDER_CELLS = 8
MATE_ROOM = 30  # the cells that a team-mate must be left, if it has them


# How many cells of territory a bot would give up to move onto a cell.
Style = Callable[[Situation, int, Random], float]


def easy(now: Situation, rng: Random, _seconds: float) -> Direction:
    """Go straight, turn before walls and head for food, but notice neither traps nor threats."""
    terrain = now.terrain
    ahead = [cell for cell, way in terrain.moves(now.head).items() if way is now.heading]
    if ahead and ahead[0] in now.rivals and rng.random() < EASY_LAPSE:
        return now.heading
    hunger = now.food_distances() if now.food else {}
    restless = rng.random() < EASY_WANDER

    def appeal(cell: int) -> float:
        seen = cell
        for _ in range(EASY_GLANCE):
            seen |= terrain.spread(seen) & now.free
        keeps_line = (now.options[cell] is now.heading) != restless
        return min(seen.bit_count(), 11) + 1.5 * keeps_line - 2 * hunger.get(cell, 0) + rng.random()

    return now.options[max(now.options, key=appeal)]


def normal(now: Situation, rng: Random, _seconds: float, style: Style | None = None) -> Direction:
    """Stay out of dead ends and away from heads, and take the move that claims most ground."""
    hunger = now.food_distances() if now.food else {}
    threatened = now.threatened()
    rivals = sum(now.rivals)
    restless = NORMAL_WANDER_CELLS if now.tails_move and rng.random() < NORMAL_WANDER else 0
    weapons = weapon_appeal(now)
    their_next = now.terrain.spread(rivals) & now.free
    # A move whose every exit is among these cells may end head-on in a corridor.
    within_two = now.terrain.spread(their_next)
    needed = now.length + 4 if now.tails_move else 8

    def caution(cell: int) -> tuple[bool, int, bool]:
        free = now.free & ~cell
        return (
            not cell & threatened,
            sum(min(MATE_ROOM, now.terrain.reach(mate, free).bit_count()) for mate in now.mates),
            bool(now.terrain.spread(cell) & (free | now.opening[1] & now.lasting) & ~within_two),
        )

    noise = {}
    flair = {}
    for cell in now.options:
        noise[cell] = now.noise(rng, is_bold=True) + restless * rng.random()
        flair[cell] = style(now, cell, rng) if style else 0

    def appeal(cell: int) -> float:
        free = now.free & ~cell
        mine, theirs = territories(now, cell, their_next & ~cell, free & ~their_next, 1)
        claimed = _worth(now, cell, mine) - theirs.bit_count() - now.appetite * hunger.get(cell, 0)
        # Hugging an edge wastes the least space, once there is nothing left to fight for.
        tidiness = 0 if now.tails_move else -0.2 * (now.terrain.spread(cell) & free).bit_count()
        keeps_line = 0.15 if now.options[cell] is now.heading else 0
        return claimed + flair[cell] + weapons[cell] + tidiness + keeps_line + noise[cell]

    # Room counts most, then caution, then appeal. Room and appeal each take a flood, so the moves
    # are tried from the best down, and the first that has all the room it needs is taken.
    cautions = {cell: caution(cell) for cell in now.options}
    rooms = {}
    for level in sorted(set(cautions.values()), reverse=True):
        cells = [cell for cell in now.options if cautions[cell] == level]
        if len(cells) > 1:
            cells.sort(key=appeal, reverse=True)
        for cell in cells:
            rooms[cell] = room(now, cell, 1, needed)
            if rooms[cell] == needed:
                return now.options[cell]
    return now.options[max(rooms, key=rooms.__getitem__)]


def _worth(now: Situation, head: int, ground: int) -> float:
    """Return the ground's worth in cells. Side rooms do not count if trails never clear."""
    if now.tails_move or not now.terrain.plain:
        return ground.bit_count()
    return usable(now.terrain, head, ground) / CELL
