"""Boards that show no round: the winners' snakes, and the cup's trophy."""

from collections.abc import Container, Sequence
from itertools import pairwise

from snakeduel.arena.grid import BY_VECTOR, Cell
from snakeduel.view.board import BARE, GOLD, WALL, Board, Kind, Tile

PARADE_WIDTH = 38
TROPHY = """
    ..#########..
    #############
    #.#########.#
    #.#########.#
    .###########.
    ....#####....
    .....###.....
    .....###.....
    ....#####....
    ...#######...
""".split()  # noqa: SIM905 (it is a picture)


def _put_snake(board: Board, cells: Sequence[Cell], seat: int, badge: str = "") -> None:
    """Draw a snake on these cells, from its tail to its head."""
    ways = [BY_VECTOR[x - a, y - b] for (a, b), (x, y) in pairwise(cells)]
    backs = [None, *(way.opposite for way in ways)]
    for cell, ahead, back in zip(cells, [*ways, ways[-1]], backs, strict=True):
        kind = Kind.HEAD if cell == cells[-1] else Kind.BODY
        board.tiles[cell] = Tile(kind, seat, ahead, back, item=badge if cell in cells[-2:] else "")


def _empty(height: int, scenery: str) -> Board:
    board = Board(PARADE_WIDTH, height)
    board.is_whole = False
    board.scenery = scenery
    return board


def trophy_of(seats: Sequence[int]) -> Board:
    """Return the trophy, with the winner's snake rearing up beside it. A team has one each side."""
    board = _empty(len(TROPHY), GOLD)
    left = (PARADE_WIDTH - len(TROPHY[0])) // 2
    for y, row in enumerate(TROPHY):
        board.tiles |= {(left + x, y): WALL for x, mark in enumerate(row) if mark == "#"}
    bottom = len(TROPHY) - 1
    path = [(x, bottom) for x in range(1, 10)] + [(9, bottom - 1), (9, bottom - 2)]
    path += [(x, bottom - 2) for x in range(8, 4, -1)] + [(5, y) for y in range(bottom - 3, 1, -1)]
    path += [(x, 2) for x in range(6, 10)]
    _put_snake(board, path, seats[0], "crown")
    for seat in seats[1:2]:
        _put_snake(board, [(PARADE_WIDTH - 2 - x, y) for x, y in path], seat, "crown")
    return board


def parade_of(seats: Sequence[int], crowned: Container[int]) -> Board:
    """Return these players' snakes, winding along one behind another."""
    board = _empty(3, BARE)
    length = PARADE_WIDTH // len(seats)
    for place, seat in enumerate(seats):
        cells = []
        y = 2
        for step in range(1, length - 1):
            column = [y, 1, 2 - y] if step % 4 == 0 and step < length - 4 else [y]
            cells += [(place * length + step, row) for row in column]
            y = column[-1]
        _put_snake(board, cells, seat, "crown" if seat in crowned else "")
    return board
