"""The collision rules, written to be obviously right and not to be quick."""

from dataclasses import dataclass


@dataclass
class Worm:
    body: list
    health: int
    unfurled_at: int
    alive: bool = True


def landing(game_map, cell, way):
    x, y = cell[0] + way.dx, cell[1] + way.dy
    if game_map.wrap:
        x, y = x % game_map.width, y % game_map.height
    for _, one, other in game_map.portals:
        if (x, y) in (one, other):
            return landing(game_map, other if (x, y) == one else one, way)
    return x, y


def start(scenario):
    health = scenario.rules.health
    return [Worm(list(body), health, len(body) - len(set(body))) for body in scenario.bodies]


def step(game_map, rules, worms, food, moves, tick):
    living = [(worm, way) for worm, way in zip(worms, moves, strict=True) if worm.alive]
    was = {id(worm): worm.body[0] for worm in worms}
    for worm, way in living:
        age = tick - worm.unfurled_at
        grows = rules.grow_every and age > 0 and age % rules.grow_every == 0
        worm.body = [
            landing(game_map, worm.body[0], way),
            *(worm.body if grows else worm.body[:-1]),
        ]
        worm.health -= 1

    def has_fallen(worm):
        x, y = head = worm.body[0]
        starved = rules.health and worm.health <= 0 and head not in food
        return (
            starved
            or head in game_map.walls
            or not (0 <= x < game_map.width and 0 <= y < game_map.height)
        )

    def is_stopped_by(worm, other):
        head = worm.body[0]
        if head in other.body[1:]:
            return True
        if other is worm:
            return False
        swapped = head == was[id(other)] and other.body[0] == was[id(worm)]
        outgrown = rules.longest_survives and len(worm.body) > len(other.body)
        return swapped or (head == other.body[0] and not outgrown)

    solid = [worm for worm, _ in living if rules.fallen_are_solid or not has_fallen(worm)]
    doomed = [w for w, _ in living if has_fallen(w) or any(is_stopped_by(w, s) for s in solid)]
    for worm, _ in living:
        if worm.body[0] in food:
            worm.body.append(worm.body[-1])
            worm.health = rules.health
    food -= {worm.body[0] for worm, _ in living}
    for worm in doomed:
        worm.alive = False
