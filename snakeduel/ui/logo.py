"""The logo: letters made of snakes, so that every display already knows how to draw it."""

from functools import cache

from snakeduel.arena.grid import BY_LETTER
from snakeduel.ui.board import Board, Kind, Tile

# Each stroke is where its tail lies and the moves from there. A * gives it a head.
# A stroke that lies on an earlier one only reaches towards it.
_LETTERS = {
    "S": [(0, 4, "RRUULLUURR*")],
    "N": [(0, 4, "UUUURRDDDDRRUUUU")],
    "A": [(0, 4, "UUUURRDDDD"), (0, 2, "RR")],
    "K": [(0, 0, "DDDD"), (3, 0, "DLDDRD"), (0, 2, "RR")],
    "E": [(2, 0, "LLDDDDRR"), (0, 2, "R")],
    "D": [(2, 0, "DDDDLLUURR")],
    "U": [(0, 0, "DDDDRRUUUU")],
    "L": [(0, 0, "DDDDRR*")],
}


@cache
def logo() -> Board:
    board = Board(0, 5)
    left = 0
    for owner, word in enumerate(("SNAKE", "DUEL")):
        for letter in word:
            for x, y, moves in _LETTERS[letter]:
                _stroke(board, owner, left + x, y, moves)
            board.width = max(x for x, _ in board.tiles) + 1
            left = board.width + 1
        left += 1
    return board


def _stroke(board: Board, owner: int, x: int, y: int, moves: str) -> None:
    back = None
    for move in map(BY_LETTER.__getitem__, moves.rstrip("*")):
        board.tiles.setdefault((x, y), Tile(Kind.BODY, owner, move, back))
        x, y, back = x + move.dx, y + move.dy, move.opposite
    if back and moves.endswith("*"):
        board.tiles[x, y] = Tile(Kind.HEAD, owner, back.opposite, back)
    else:
        board.tiles.setdefault((x, y), Tile(Kind.BODY, owner, None, back))
