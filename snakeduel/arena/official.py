"""How the Battlesnake engine sets up a board, for `Rules.official_setup`. See docs/rules.md."""

from collections.abc import Container, Sequence
from dataclasses import replace
from random import Random

from snakeduel.arena.chance import below
from snakeduel.arena.grid import Cell, Direction, GameMap

SMALLEST_SIDE = 7
STANDARD_SIDE = 11
MOST_FED_ON_A_SMALL_BOARD = 4


def is_official_board(game_map: GameMap) -> bool:
    """Return whether the map is an empty square whose spawns are all official start cells."""
    is_empty = not (game_map.walls or game_map.portals or game_map.doors)
    if not is_empty or not game_map.height == game_map.width >= SMALLEST_SIDE:
        return False
    corners, sides = _start_groups(game_map.width)
    return set(game_map.spawns) <= {*corners, *sides}


def _start_groups(side: int) -> list[list[Cell]]:
    near = 1
    middle = (side - 1) // 2
    far = side - 2
    corners = [(near, near), (near, far), (far, near), (far, far)]
    return [corners, [(near, middle), (middle, near), (middle, far), (far, middle)]]


def with_official_spawns(game_map: GameMap, rng: Random) -> GameMap:
    """Return the map with the engine's spawns: the corners and the middles of the sides.

    Each group is shuffled, and either group may come first.
    """
    groups = _start_groups(game_map.width)
    if below(rng, 2):
        groups.reverse()
    spawns = [group.pop(below(rng, len(group))) for group in groups for _ in range(4)]
    facing = [_inwards(spawn, (game_map.width - 1) // 2) for spawn in spawns]
    return replace(game_map, spawns=tuple(spawns), facing=tuple(facing))


def _inwards(cell: Cell, middle: int) -> Direction:
    """Return a heading towards the middle, which gives a person the most time to react.

    The engine itself gives snakes no starting direction.
    """
    x, y = cell
    if x < middle and y <= middle:
        return Direction.RIGHT
    if y < middle:
        return Direction.DOWN
    return Direction.LEFT if x > middle else Direction.UP


def first_food(side: int, heads: Sequence[Cell], free: Container[Cell], rng: Random) -> list[Cell]:
    """Return the starting food: one in the centre, and one diagonally outwards from each head."""
    middle = (side - 1) // 2
    last = side - 1
    corners = {(0, 0), (0, last), (last, 0), (last, last)}
    food = [(middle, middle)] if (middle, middle) in free else []
    if side < STANDARD_SIDE and len(heads) > MOST_FED_ON_A_SMALL_BOARD:
        return food
    for x, y in heads:
        choices = []
        for dx, dy in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            cell = x + dx, y + dy
            leads_outwards = dx * (x - middle) > 0 or dy * (y - middle) > 0
            if leads_outwards and cell in free and cell not in corners and cell not in food:
                choices.append(cell)
        if choices:
            food.append(choices[below(rng, len(choices))])
    return food
