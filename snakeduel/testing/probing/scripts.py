"""Games for the laws that random keys would seldom play."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, islice, product

from snakeduel.arena.grid import BY_VECTOR
from snakeduel.testing.games import Game
from snakeduel.testing.probing.rig import MOST_SNAKES, CannotPlay, Rig
from snakeduel.testing.staging import Choose

LONGEST_COIL = 250
FREE_ROWS = 4
COILS = 5

# Each is a position, and the keys of each snake.
SCRIPTS = (
    # A snake eats, and then enters its own tail, which growth may have kept in place.
    ("v<<\n1*.", "R U -"),
    # A snake eats, and a rival enters its tail.
    (">>1*.\n..2<<", "R - -", "L U -"),
    # One snake dies on another, and a third then enters the cell of that crash.
    (".>>2..\n>>>1..\n>>3...", "R - -", "D - -", "R U -"),
    # The same, but the snake that was hit curls back into that cell.
    (">>2.\n>>1.\n^...\n^<..", "R D L U", "D - - -"),
    # One snake dies on another, which then crosses the cells that the dead one has left.
    (">>2.\n>>1.", "R U L L", "D - - -"),
    # Two heads meet, and a third snake then enters their cell.
    (">>1.2<<\n.......\n.>>3...", "R - -", "L - -", "U - -"),
)


def scripted_games(rig: Rig) -> Iterator[Game]:
    """Yield each script that fits, with each number of snakes that the engine plays."""
    limits = rig.engine.limits
    for picture, *keys in SCRIPTS:
        for players in [limits.players] if limits.players else range(2, MOST_SNAKES + 1):
            with suppress(CannotPlay):
                yield rig.but(players=players).pictured(picture, *keys)


def across_each_edge(rig: Rig) -> Iterator[Game]:
    for axis, side in enumerate(rig.size):
        turned = rig.along(axis)
        with suppress(CannotPlay):
            yield turned.game([turned.line(side - 1)], ["R D"])
            yield turned.game([turned.line(0, way=-1)], ["L D"])


def quick_keys(rig: Rig) -> Iterator[Game]:
    """Yield each pair of keys within one tick, on open ground, from two headings."""
    body = [(x, y + 2) for x, y in rig.line()]
    for is_upright, (first, second) in product((False, True), product("URDL", repeat=2)):
        with suppress(CannotPlay):
            yield rig.but(is_upright=is_upright).game([body], [f"{first}{second} -"])


def coil(rig: Rig, length: int, skipped_rows: int) -> Game:
    """Return a long snake that goes to and fro along the rows, and is about to eat."""
    columns = range(rig.size[0])
    rows = ([(x, skipped_rows + n) for x in columns[:: -1 if n % 2 else 1]] for n in count())
    *body, ahead = islice(chain.from_iterable(rows), length + 1)
    way = BY_VECTOR[ahead[0] - body[-1][0], ahead[1] - body[-1][1]]
    return rig.game([body[::-1]], [f"{way.letter} D"], food=[ahead])


def coil_length(rig: Rig) -> int:
    """Return the length of the snake in `meals`. A longer one catches misplaced food sooner.

    Some rows stay free, since many engines search for ever for a place away from the edges.
    """
    width, height = rig.size
    rows = height - rig.players - 1
    most = min(LONGEST_COIL, width * max(rows // 3, rows - FREE_ROWS))
    return max(rig.length, min(most, rig.engine.limits.max_length or most))


def meals(rig: Rig, choose: Choose, number: int) -> Iterator[Game]:
    """Yield meals of a snake so long that food which falls anywhere will soon fall on it."""
    width, height = rig.size
    length = coil_length(rig)
    spare_rows = range(max(1, height - rig.players - FREE_ROWS - length // width))
    for _ in range(COILS):
        with suppress(CannotPlay):
            yield from [coil(rig, length, choose(spare_rows))] * (number // COILS)
