"""Finding a safe place for a snake to come back."""

from collections.abc import Container, Sequence
from itertools import islice, takewhile
from random import Random

from snakeduel.arena.free_cells import FreeCells
from snakeduel.arena.grid import DIRECTIONS, Cell, Direction, GameMap

CLEAR_RUN = 8
HEAD_DISTANCE = 5
TRIES = 24


def find_safe_place(
    home: Cell,
    heads: Sequence[Cell],
    occupied: Container[Cell],
    free: FreeCells,
    game_map: GameMap,
    rng: Random,
) -> tuple[Cell, Direction] | None:
    """Try home, where the player will look first, and then random cells. None means wait."""
    if not free:
        return None
    # No head can arrive next tick in the first two rings, and they follow portals.
    rings = [set(heads)]
    for _ in range(HEAD_DISTANCE - 1):
        rings.append(rings[-1].union(*map(game_map.neighbours, rings[-1])))

    def safety(cell: Cell, direction: Direction) -> tuple[int, int]:
        ahead = islice(game_map.run(cell, direction), CLEAR_RUN)
        run = list(takewhile(lambda c: c not in occupied and c not in rings[1], ahead))
        distance = sum(cell not in ring for ring in rings)
        return (len(run), distance) if distance >= 2 else (0, 0)

    best, best_safety = None, (1, 0)
    for attempt in range(TRIES):
        cell = home if attempt == 0 and home in free else free.draw(rng)
        for direction in sorted(DIRECTIONS, key=lambda d: _outwards(cell, d, game_map)):
            if (found := safety(cell, direction)) > best_safety:
                best, best_safety = (cell, direction), found
        if best_safety == (CLEAR_RUN, HEAD_DISTANCE):
            break
    return best


def _outwards(cell: Cell, direction: Direction, game_map: GameMap) -> int:
    return direction.dx * (2 * cell[0] - game_map.width) + direction.dy * (
        2 * cell[1] - game_map.height
    )
