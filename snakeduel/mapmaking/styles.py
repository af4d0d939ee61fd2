"""Wall patterns for the generator, which then makes them symmetric and connected."""

from collections.abc import Callable
from random import Random

from snakeduel.arena.chance import below
from snakeduel.arena.grid import Cell


def block(left: int, top: int, width: int, height: int) -> set[Cell]:
    return {(x, y) for x in range(left, left + width) for y in range(top, top + height)}


def open_room(width: int, height: int, rng: Random) -> set[Cell]:
    return set()


def pillars(width: int, height: int, rng: Random) -> set[Cell]:
    walls = set()
    for x in range(3, width - 4, 5):
        for y in range(3, height - 4, 5):
            if rng.random() < 0.8:
                size = ((2, 2), (2, 2), (3, 1), (1, 3))[below(rng, 4)]
                walls |= block(x + below(rng, 2), y + below(rng, 2), *size)
    return walls


def rooms(width: int, height: int, rng: Random) -> set[Cell]:
    """Split the space in two with a wall that has a door, and then each half again."""
    walls = set()
    doors = set()
    spaces = [(1, 1, width - 2, height - 2)]
    for left, top, across, down in spaces:
        upright = across > down
        span, length = (across, down) if upright else (down, across)
        if span < 10:
            continue
        cut = 4 + below(rng, span - 8)
        door = below(rng, max(1, length - 2))
        if upright:
            walls |= block(left + cut, top, 1, down)
            doors |= block(left + cut - 1, top + door, 3, 3)
            spaces += [(left, top, cut, down), (left + cut + 1, top, across - cut - 1, down)]
        else:
            walls |= block(left, top + cut, across, 1)
            doors |= block(left + door, top + cut - 1, 3, 3)
            spaces += [(left, top, across, cut), (left, top + cut + 1, across, down - cut - 1)]
    return walls - doors


def caves(width: int, height: int, rng: Random) -> set[Cell]:
    """Noise, smoothed by letting each cell follow the majority around it."""
    rock = [[rng.random() < 0.42 for _ in range(width)] for _ in range(height)]
    for _ in range(3):
        edged = [[True] * width, *rock, [True] * width]
        sums = [[3, *map(sum, zip(*edged[y : y + 3], strict=True)), 3] for y in range(height)]
        rock = [[sum(row[x : x + 3]) >= 5 for x in range(width)] for row in sums]
    return {(x, y) for y, row in enumerate(rock) for x, solid in enumerate(row) if solid}


def maze(width: int, height: int, rng: Random) -> set[Cell]:
    """Draw one wall from each post of a grid. Corridors are two wide, so a snake can turn round."""
    walls = set()
    for x in range(3, width - 3, 3):
        for y in range(3, height - 3, 3):
            arms = ((x, y, 4, 1), (x, y, 1, 4), (x - 3, y, 4, 1), (x, y - 3, 1, 4))
            walls |= block(*arms[below(rng, 4)])
    return walls


STYLES: dict[str, Callable[[int, int, Random], set[Cell]]] = {
    "pillars": pillars,
    "rooms": rooms,
    "caves": caves,
    "maze": maze,
    "open": open_room,
}
