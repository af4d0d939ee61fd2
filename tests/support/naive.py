"""The rules, written to be obviously right and not to be quick. It shares no code with the arena.

It knows nothing of chance, so it is told what lies on the floor before each tick.
"""

from dataclasses import dataclass


@dataclass(eq=False, slots=True)
class Worm:
    number: int
    body: list
    health: int
    grows_in: int  # ticks; it never grows if this is negative
    death: tuple | None = None
    was: tuple | None = None  # where its head was


def worms_of(arena):
    return [
        Worm(s.index, list(s.body), s.health, s.next_growth - arena.tick, s.death)
        for s in arena.snakes
    ]


def landing(game_map, cell, way):
    x, y = cell[0] + way.dx, cell[1] + way.dy
    if game_map.wrap:
        x, y = x % game_map.width, y % game_map.height
    for _, one, other in game_map.portals:
        if (x, y) in (one, other):
            return landing(game_map, other if (x, y) == one else one, way)
    return x, y


def fall(game_map, rules, food, worm):
    """A death that no snake causes."""
    x, y = head = worm.body[0]
    if rules.health and worm.health <= 0 and head not in food:
        return "starved", None
    if head in game_map.walls:
        return "wall", None
    if not (0 <= x < game_map.width and 0 <= y < game_map.height):
        return "edge", None
    return None


def crash(rules, worm, solid):
    head = worm.body[0]
    rivals = [other for other in solid if other is not worm]
    for rival in rivals:
        if head == rival.was and rival.body[0] == worm.was:
            return "head-on", rival.number
    if head in worm.body[1:]:
        return "self", None
    for rival in rivals:
        if head in rival.body[1:]:
            return "body", rival.number
    met = [rival for rival in rivals if rival.body[0] == head]
    if rules.longest_survives:
        met = [rival for rival in met if len(rival.body) >= len(worm.body)]
    if met:
        return "head-on", max(met, key=lambda rival: (len(rival.body), rival.was)).number
    return None


def step(game_map, rules, worms, food, moves):
    living = [worm for worm in worms if not worm.death]
    for worm in living:
        worm.was = worm.body[0]
        worm.body.insert(0, landing(game_map, worm.was, moves[worm.number]))
        worm.grows_in -= 1
        if worm.grows_in == 0:
            worm.grows_in = rules.grow_every
        else:
            worm.body.pop()
        worm.health -= 1
    for worm in living:
        worm.death = fall(game_map, rules, food, worm)
    solid = [worm for worm in living if rules.fallen_are_solid or not worm.death]
    for worm in living:
        worm.death = worm.death or crash(rules, worm, solid)
    for worm in living:
        if worm.body[0] in food:
            worm.body.append(worm.body[-1])
            worm.health = rules.health
    food -= {worm.body[0] for worm in living}


def agrees(arena, worms):
    """Bodies, causes and culprits are the same, and so is the winner."""
    for snake, worm in zip(arena.snakes, worms, strict=True):
        if snake.death != worm.death or list(snake.body) != worm.body:
            return False
    living = [worm.number for worm in worms if not worm.death]
    if len(living) > 1:
        return arena.outcome is None
    return arena.outcome is not None and arena.outcome.winner == (living[0] if living else None)
