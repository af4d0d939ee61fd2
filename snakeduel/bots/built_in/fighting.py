"""When to use a held pickup, and which cells a rival's pickup makes dangerous."""

from snakeduel.arena.grid import BY_WORD, DIRECTIONS, Direction
from snakeduel.arena.items.spit import DROP_SPEED
from snakeduel.arena.stages.cut import SHORTEST_SURVIVOR
from snakeduel.bots.built_in.situation import WEAPONS, Situation, room
from snakeduel.bots.messages import Message

AIM_TICKS = 2  # a longer shot is too easy to dodge
SAFE_DISTANCES = {"bite": 2, "spit": 6}  # in steps, from a rival that holds one
# Within this range, a drop arrives before a snake can take its first segments out of the way.
DEADLY_RANGE = DROP_SPEED * SHORTEST_SURVIVOR
CORNERED = 6  # a flip waits until a snake has only this many cells left, in case a way opens
HUNTING_APPETITE = 10  # the cells of territory that a step towards a rival is worth, when armed
DANGER_COST = 1000
CRAMPED = 0.5  # a snake with less room than this share of its length is in trouble


def danger(now: Situation) -> int:
    """Return the cells on which a drop or an armed rival could kill us."""
    terrain = now.terrain
    cells = 0
    for x, y, heading, _, cells_left in now.drops:
        reach = min(cells_left, DEADLY_RANGE)
        start = terrain.bit((x, y))
        cells |= start | sum(set(terrain.line(start, BY_WORD[heading], now.floor, reach)))
    for rival, head in zip(now.rival_snakes, now.rivals, strict=True):
        if rival["holding"] == "spit":
            for way in DIRECTIONS:  # it can turn as it spits
                cells |= sum(set(terrain.line(head, way, now.free, DEADLY_RANGE)))
        for _ in range(SAFE_DISTANCES.get("bite" if rival["bite_left"] else rival["holding"], 0)):
            head |= terrain.spread(head) & now.free
            cells |= head
    return cells


def prey(now: Situation) -> int:
    """Return the cells to head for, in order to bite or spit at the nearest rival."""
    if not now.rivals or now.holding not in WEAPONS:
        return 0
    return now.terrain.spread(now.rivals[0]) & now.free


def weapon_appeal(now: Situation) -> dict[int, int]:
    """Return what each move is worth, in cells of territory, for keeping safe and for hunting."""
    dangerous = danger(now)
    hunted = prey(now)
    appeal = {cell: -DANGER_COST if cell & dangerous else 0 for cell in now.options}
    for cell in now.options if hunted else ():
        appeal[cell] -= HUNTING_APPETITE * (now.terrain.distance(cell, hunted, now.free) or 0)
    return appeal


def bite_move(now: Situation) -> Direction | None:
    """Return a move that kills with a bite, or that bites a way out of a trap."""
    if now.dashing:
        return None
    depths = {}
    for cell, way in now.terrain.moves(now.head).items():
        if not cell & now.bodies:
            continue
        for rival in now.rival_snakes:
            body = [now.terrain.bit(segment) for segment in rival["body"]]
            is_head_on = cell == body[0] and BY_WORD[rival["heading"]] is way.opposite
            if cell in body and cell & now.floor and not is_head_on:
                depths[way] = body.index(cell) + 1  # it moves before we arrive
    best = min(depths, key=depths.__getitem__, default=None)
    if not best or depths[best] < SHORTEST_SURVIVOR:
        return best
    is_trapped = room(now, now.head, 0, enough=now.length) < CRAMPED * now.length
    return best if is_trapped else None


def spit_move(now: Situation) -> Direction | None:
    """Return the safe move after which a drop would most surely kill a rival."""
    flights = {}
    for cell, way in now.options.items():
        path = now.terrain.line(cell, way, now.floor, DROP_SPEED * AIM_TICKS)
        for rival in now.rival_snakes:
            if (steps := _steps_to_kill(now, path, rival)) is not None:
                flights[cell] = steps
    needed = SHORTEST_SURVIVOR + 1
    safe = [c for c in flights if not c & now.threatened() and room(now, c, 0, needed) == needed]
    return now.options[min(safe, key=flights.__getitem__)] if safe else None


def _steps_to_kill(now: Situation, path: list[int], rival: Message) -> int | None:
    """Return how far along its path a drop would kill a rival that goes straight on."""
    terrain = now.terrain
    front = [terrain.bit(segment) for segment in rival["body"][:SHORTEST_SURVIVOR]]
    ahead = terrain.line(front[0], BY_WORD[rival["heading"]], now.free, AIM_TICKS)
    for steps, cell in enumerate(path):
        moved = ahead[: steps // DROP_SPEED + 1]
        if cell in [*reversed(moved), *front][:SHORTEST_SURVIVOR]:
            return steps
        if not cell & now.free:
            break
    return None


def pays_to_flip(now: Situation) -> bool:
    """Return whether a flip would get us out of a trap, or out of a rival's reach."""
    terrain = now.terrain
    body = now.snakes[0]["body"]
    tail = terrain.bit(body[-1])
    neck = next((terrain.bit(cell) for cell in reversed(body) if cell != body[-1]), 0)
    way = terrain.moves(neck).get(tail) if neck else None
    ahead = way and terrain.line(tail, way, now.free & ~now.threatened(), 1)
    if not ahead or now.dashing:
        return False
    if not now.options:
        return True
    # After a flip our body stays where it is, so no cell that it would have left is counted.
    landing = ahead[0]
    free = now.free & ~tail
    room_here = room(now, now.head, 0, enough=CORNERED)
    dangerous = danger(now) | now.threatened()
    is_way_out = not (landing & dangerous or sum(now.options) & ~dangerous)
    if room_here == CORNERED and not is_way_out:
        return False
    room_there = terrain.reach(landing, free).bit_count()
    return room_here < min(room_there, CORNERED) or (is_way_out and room_there >= now.length)
