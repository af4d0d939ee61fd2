"""make prove: every small position, with every move, against the naive model.

One position stands for all that a turn, flip or shift of the board carries it to. With three snakes
it also stands for every order of the players; with two, both orders are played.
"""

import sys
from functools import cache
from itertools import combinations, permutations, product
from multiprocessing import Pool
from typing import NamedTuple

from tqdm import tqdm

from snakeduel import Arena, Direction, Rules
from snakeduel.arena.grid import GameMap
from tests.support import naive

RULES = [
    Rules(grow_every=2, longest_survives=longest, fallen_are_solid=solid)
    for longest, solid in product((False, True), repeat=2)
]


class Field(NamedTuple):
    side: int
    snakes: int
    segments: int  # at most
    wrap: bool


FIELDS = [Field(*sizes, wrap) for sizes in ((4, 2, 4), (3, 3, 3)) for wrap in (False, True)]


@cache
def bodies(field):
    """Every snake, with its tail stacked or not."""
    board = GameMap(field.side, field.side, wrap=field.wrap)
    paths = [(cell,) for cell in board.cells()]
    for path in paths:
        if len(path) < field.segments:
            paths += [(*path, near) for near in board.neighbours(path[-1]) if near not in path]
    return sorted(p + p[-1:] * extra for p in paths for extra in range(field.segments - len(p) + 1))


@cache
def symmetries(field):
    """For each motion of the board, the number of the body that each body becomes."""
    side, numbers = field.side, {body: n for n, body in enumerate(bodies(field))}
    shifts = range(side if field.wrap else 1)

    def moved(cell, swap, flip_x, flip_y, dx, dy):
        x, y = cell[::-1] if swap else cell
        x, y = side - 1 - x if flip_x else x, side - 1 - y if flip_y else y
        return (x + dx) % side, (y + dy) % side

    return [
        [numbers[tuple(moved(cell, *motion) for cell in body)] for body in bodies(field)]
        for motion in product((0, 1), (0, 1), (0, 1), shifts, shifts)
    ]


def first_snakes(field):
    """Those that come first among their images."""
    return [n for n in range(len(bodies(field))) if all(s[n] >= n for s in symmetries(field))]


def positions_with(field, first):
    """Yield each position that comes first among its images, and how many it stands for."""
    cells = [set(body) for body in bodies(field)]
    clear = [n for n in range(len(cells)) if cells[n].isdisjoint(cells[first])]
    arranged = tuple
    if field.snakes == 3:
        clear, arranged = [n for n in clear if n > first], lambda numbers: tuple(sorted(numbers))
    for rest in combinations(clear, field.snakes - 1):
        position = (first, *rest)
        if field.snakes == 3 and not cells[rest[0]].isdisjoint(cells[rest[1]]):
            continue
        images = (arranged(motion[n] for n in position) for motion in symmetries(field))
        if all(image >= position for image in images):
            found = {arranged(motion[n] for n in position) for motion in symmetries(field)}
            orders = len([*permutations(position)]) if field.snakes == 3 else 1
            yield [bodies(field)[n] for n in position], len(found) * orders


def check(field, snakes):
    """Play every tick that can follow. Return how many that is."""
    board, ticks = GameMap(field.side, field.side, wrap=field.wrap), 0
    for rules, growths in product(RULES, product((1, 2), repeat=field.snakes)):
        start = Arena(board, rules, bodies=snakes, food=[])
        for snake, grows_in in zip(start.snakes, growths, strict=True):
            snake.next_growth = grows_in
        for moves in product(Direction, repeat=field.snakes):
            arena, world = start.copy(), naive.World(start)
            arena.step(moves)
            naive.step(world, moves)
            assert naive.agrees(arena, world), f"{start!r} differs on {moves}"
            ticks += 1
    return ticks


def _check_one(job):
    return check(*job)


def main():
    with Pool() as pool:
        for field in FIELDS:
            found = [pair for n in first_snakes(field) for pair in positions_with(field, n)]
            results = pool.imap_unordered(_check_one, ((field, s) for s, _ in found), 20)
            ticks = sum(tqdm(results, total=len(found), leave=False, disable=None))
            positions = sum(count for _, count in found)
            print(f"{field}: {positions:,} positions, {len(found):,} played, {ticks:,} ticks agree")
            sys.stdout.flush()


if __name__ == "__main__":
    main()
