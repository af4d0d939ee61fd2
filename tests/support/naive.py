"""The rules, written to be obviously right and not to be quick. It shares no code with the arena.

It knows nothing of chance, so it is told what lies on the floor before each tick.
"""

from collections import Counter
from dataclasses import dataclass

from snakeduel.arena.grid import Direction


@dataclass(eq=False, slots=True)
class Worm:
    number: int
    body: list
    health: int
    grows_in: int  # ticks; it never grows if this is negative
    death: tuple | None = None
    was: tuple | None = None  # where its head was
    dash_left: int = 0
    stones_left: int = 0
    spare_lives: int = 0
    returning: bool = False
    heading: Direction = Direction.UP
    holding: str | None = None
    bite_left: int = 0
    team: int = 0
    head_is_solid: bool = True


class World:
    """One round, as plain lists and sets."""

    def __init__(self, arena):
        self.rules, self.clock_ms = arena.rules, arena.clock_ms
        self.width, self.height, self.wrap = arena.map.width, arena.map.height, arena.map.wrap
        self.walls, self.stones = arena.map.walls, dict(arena.timed_walls)
        self.portals = [portal[1:] for portal in arena.map.portals]
        self.open_portals = [portal[1:] for portal in arena.open_map.portals]
        self.drops = list(arena.drops)
        self.doors = arena.map.shut_doors, arena.map.open_doors
        self.door_ms = 1000 * arena.map.door_seconds
        self.closings = arena.counts["closings"]
        self.life_was_taken = bool(arena.counts["lives_taken"])
        self.look_at_floor(arena)
        self.worms = [worm_of(arena, snake) for snake in arena.snakes]

    def look_at_floor(self, arena):
        self.items = dict(arena.items)


def worm_of(arena, s):
    basics = s.index, list(s.body), s.health, s.next_growth - arena.tick, s.death, s.came_from
    extras = s.dash_left, s.effects.get("stones_left", 0), s.spare_lives, s.returning
    return Worm(*basics, *extras, s.heading, s.holding, s.effects.get("bite_left", 0), s.team)


def landing(world, cell, way, portals=None):
    x, y = cell[0] + way.dx, cell[1] + way.dy
    if world.wrap:
        x, y = x % world.width, y % world.height
    for one, other in world.portals if portals is None else portals:
        if (x, y) in (one, other):
            return landing(world, other if (x, y) == one else one, way, portals)
    return x, y


def fall(world, worm, covered):
    """Return the death that no snake causes (starving, a wall or an edge), or None."""
    x, y = head = worm.body[0]
    if world.rules.health and worm.health <= 0 and world.items.get(head) != "food":
        return "starved", None
    if (head in world.stones or head in world.walls) and head not in covered:
        return "wall", None
    if not (0 <= x < world.width and 0 <= y < world.height):
        return "edge", None
    return None


def crash(world, worm, moving, standing):
    head = worm.body[0]
    rivals = [other for other in moving if other is not worm]
    for rival in rivals:
        if head == rival.was and rival.body[0] == worm.was:
            return "head-on", rival.number
    if head in worm.body[1:]:
        return "self", None
    for rival in rivals + standing:
        if head in rival.body[1:]:
            return "body", rival.number
    for rival in standing:
        if head == rival.body[0] and rival.head_is_solid:
            return "body", rival.number
    if head in world.walls or head in world.stones:
        return "wall", None
    met = [rival for rival in rivals if rival.body[0] == head]
    if world.rules.longest_survives:
        met = [rival for rival in met if len(rival.body) >= len(worm.body)]
    return ("head-on", max(met, key=rank).number) if met else None


def rank(worm):
    return len(worm.body), worm.was


def drop_tail(world, worm):
    cell = worm.body.pop()
    if worm.stones_left and cell not in worm.body and cell not in world.walls.union(*world.doors):
        worm.stones_left -= 1
        world.stones[cell] = world.clock_ms + 10_000


def flip(world, worm):
    cells = list(dict.fromkeys(reversed(worm.body)))
    worm.body = cells + cells[-1:] * (len(worm.body) - len(cells))
    worm.heading = worm.heading.opposite
    for way in reversed(Direction):
        if len(cells) > 1 and landing(world, cells[1], way, world.open_portals) == cells[0]:
            worm.heading = way


def bites(moving, standing):
    """Return the cuts that open jaws make, as (victim, segment, culprit)."""
    cuts = []
    for biter in moving:
        head = biter.body[0]
        for victim in moving + standing:
            is_swap = victim in moving and (victim.was, victim.body[0]) == (head, biter.was)
            is_flank = head in victim.body and head != victim.body[0] and not is_swap
            if biter.bite_left and victim.team != biter.team and is_flank:
                cuts.append((victim, victim.body.index(head), biter))
                biter.bite_left = 0
    return cuts


def is_floor(world, cell):
    is_inside = 0 <= cell[0] < world.width and 0 <= cell[1] < world.height
    return is_inside and cell not in world.walls and cell not in world.stones


def fly(world, worms, spitters):
    """Move the drops, and return the cuts that they make."""
    cuts = []

    def hits(cell, owner):
        spared = [w for w in worms if w.team == world.worms[owner].team and w.number != owner]
        victims = [worm for worm in worms if cell in worm.body and worm not in spared]
        cuts.extend((worm, worm.body.index(cell), world.worms[owner]) for worm in victims)
        return bool(victims)

    flying = [drop for drop in world.drops if not hits(drop[0], drop[2])]
    flying += [(w.body[0], w.heading, w.number, 24) for w in spitters if is_floor(world, w.body[0])]
    world.drops = []
    for cell, way, owner, cells_left in flying:
        for _ in range(3):
            cell, cells_left = landing(world, cell, way), cells_left - 1
            if not is_floor(world, cell) or hits(cell, owner) or not cells_left:
                break
        else:
            world.drops.append((cell, way, owner, cells_left))
    return cuts


def cut(cuts):
    for victim, segment, culprit in sorted(cuts, key=lambda cut: (cut[1], cut[2].was)):
        del victim.body[max(1, segment) :]
        if segment < 4:
            victim.death = victim.death or ("cut", culprit.number)


def advance(world, moving, standing, moves, dropped, spitters=None):
    """Move some worms at once, and return what was picked up. Drops fly if `spitters` is given."""
    for worm in moving:
        worm.was = worm.body[0]
        for _ in range(dropped(worm)):
            drop_tail(world, worm)
        worm.heading = moves[worm.number]
        worm.body.insert(0, landing(world, worm.was, worm.heading))
    cuts = bites(moving, standing)
    if spitters is not None:
        cuts += fly(world, moving + standing, [worm for worm in spitters if worm in moving])
    cut(cuts)
    covered = {cell for worm in moving for cell in worm.body[1:]}
    covered |= {cell for worm in standing for cell in worm.body[not worm.head_is_solid :]}
    falls = {worm: fall(world, worm, covered) for worm in moving}
    solid = [worm for worm in moving if world.rules.fallen_are_solid or not falls[worm]]
    for worm in moving:
        worm.death = worm.death or falls[worm] or crash(world, worm, solid, standing)
    taken = [(worm, world.items[worm.body[0]]) for worm in moving if worm.body[0] in world.items]
    for worm, item in taken:
        world.items.pop(worm.body[0], None)
        if item == "food":
            worm.body.append(worm.body[-1])
            worm.health = world.rules.health
    return taken


def owns_its_head(world, wreck, living, dashers, wrecks):
    """Return whether a crashed dasher's head is solid: nothing has a better claim to its cell."""
    head = wreck.body[0]
    present = [worm for worm in living if not worm.death or worm in wrecks]
    if any(head in worm.body[worm in dashers :] for worm in present) or not is_floor(world, head):
        return False
    return wreck is max((worm for worm in present if worm.body[0] == head), key=rank)


def step(world, moves, users=()):
    living = [worm for worm in world.worms if not worm.death]
    moves, spitters = list(moves), []
    for worm in living:
        if worm.number in users:
            if worm.holding == "flip":
                flip(world, worm)
                moves[worm.number] = worm.heading
            if worm.holding == "bite":
                worm.bite_left = 10
            if worm.holding == "spit":
                spitters.append(worm)
            worm.holding = None
    dashers = [worm for worm in living if worm.dash_left and len(worm.body) > 3]
    wrecks, taken = [], []
    if dashers:
        others = [worm for worm in living if worm not in dashers]
        taken = advance(world, dashers, others, moves, lambda _: 2)
        wrecks = [worm for worm in living if worm.death]
        if not world.rules.fallen_are_solid:
            wrecks = [worm for worm in wrecks if worm.death[0] not in ("wall", "edge")]
        for worm in wrecks:
            if worm in dashers:
                worm.head_is_solid = owns_its_head(world, worm, living, dashers, wrecks)
    moving = [worm for worm in living if not worm.death]
    for worm in moving:
        worm.dash_left = max(0, worm.dash_left - 1)
        worm.health -= 1
        worm.grows_in -= 1
    taken += advance(world, moving, wrecks, moves, lambda worm: worm.grows_in != 0, spitters)
    for worm in living:
        worm.bite_left = max(0, worm.bite_left - 1)
        if worm.death:
            worm.holding = None
        worm.grows_in = worm.grows_in or world.rules.grow_every
        if worm.death and (world.rules.respawn_ticks or worm.spare_lives):
            worm.returning = True
            worm.spare_lives -= 0 if world.rules.respawn_ticks else 1
    if world.rules.rivals_return and not world.life_was_taken:
        for worm in rammed(living):
            worm.returning = True
    world.clock_ms += world.rules.tick_ms
    if world.rules.closing_after:
        close(world)
    for worm, item in taken:
        use(world, worm, item)
    world.stones = {cell: end for cell, end in world.stones.items() if end > world.clock_ms}
    changes = world.clock_ms // world.door_ms
    for cell in world.doors[changes % 2] - world.walls:  # a shut door is kept as a stone
        world.stones[cell] = (changes + 1) * world.door_ms


def rammed(worms):
    """Return the worms that died head-on with a rival that has spent a life on the same crash."""
    crashed = [worm for worm in worms if worm.death and worm.death[0] == "head-on"]
    return [
        worm
        for worm in crashed
        for rival in crashed
        if rival.returning and rival.team != worm.team
        if worm.body[0] == rival.body[0] or (worm.body[0], worm.was) == (rival.was, rival.body[0])
    ]


def use(world, taker, item):
    if taker.death:
        return
    if item in ("flip", "bite", "spit"):
        taker.holding = item
    if item == "life":
        taker.spare_lives += 1
        world.life_was_taken = True
    if item == "stone":
        taker.stones_left = 10
    for rival in world.worms:
        if item == "scissors" and rival.team != taker.team and not rival.death:
            del rival.body[max(3, (len(rival.body) + 1) // 2) :]


def close(world):
    if world.clock_ms < 1000 * world.rules.closing_after + 3000 * world.closings:
        return
    world.closings += 1
    rings = {
        (x, y): min(x, y, world.width - 1 - x, world.height - 1 - y)
        for x in range(world.width)
        for y in range(world.height)
    }
    ends = {end for portal in world.portals for end in portal}
    outermost = min((rings[c] for c in rings.keys() - world.walls - ends), default=-1)
    closed = {cell for cell, ring in rings.items() if ring <= outermost}
    closed |= {end for portal in world.portals if closed & set(portal) for end in portal}
    world.walls = world.walls | closed
    world.portals = [portal for portal in world.portals if portal[0] not in closed]
    world.stones = {cell: end for cell, end in world.stones.items() if cell not in closed}
    world.items = {cell: item for cell, item in world.items.items() if cell not in closed}


def agrees(arena, world):
    """Bodies, causes, culprits, lives and walls are the same, and so is the winner."""
    for snake, worm in zip(arena.snakes, world.worms, strict=True):
        if (snake.death, snake.spare_lives) != (worm.death, worm.spare_lives):
            return False
        if (list(snake.body), snake.holding) != (worm.body, worm.holding):
            return False
    if Counter(arena.drops) != Counter(world.drops):
        return False
    if arena.map.walls != world.walls or arena.timed_walls != world.stones:
        return False
    left = {worm.team for worm in world.worms if not worm.death or worm.returning}
    if len(left) > 1 or (left and len({worm.team for worm in world.worms}) == 1):
        return arena.outcome is None or arena.outcome.reason != "crash"
    winners = tuple(worm.number for worm in world.worms if worm.team in left)
    return arena.outcome is not None and arena.outcome.winners == winners
