"""A brief ring of sparks that flies out from some cells, over bare floor only."""

from collections.abc import Sequence
from math import cos, sin, tau

from snakeduel.arena.grid import Cell
from snakeduel.ui.board import FLOOR, SPARK, Board

FRAME_MS = 80
SPARKS = 12


class Burst:
    """It leaves the board as it found it."""

    def __init__(self, board: Board, centres: Sequence[Cell], frames: int) -> None:
        self._board, self._centres = board, centres
        self._frames, self._radius = frames, 0
        self._lit: set[Cell] = set()
        self.advance()

    @property
    def is_over(self) -> bool:
        return self._radius > self._frames

    def advance(self) -> None:
        board = self._board
        self._radius += 1
        for cell in self._lit:
            board.put(cell, FLOOR)
        angles = [] if self.is_over else [tau * n / SPARKS for n in range(SPARKS)]
        cells = {
            (x + round(self._radius * cos(angle)), y + round(self._radius * sin(angle)))
            for x, y in self._centres
            for angle in angles
        }
        self._lit = {cell for cell in cells if board.contains(cell) and board.at(cell) == FLOOR}
        for cell in self._lit:
            board.put(cell, SPARK)
