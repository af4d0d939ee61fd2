"""What moves while the snakes stand still: the countdown's number, and the burst of a wreck."""

from collections.abc import Iterator
from math import ceil, cos, inf, sin, tau

from snakeduel.arena.grid import Cell
from snakeduel.view.block_letters import HEIGHT, LETTERS, spelled
from snakeduel.view.board import FLOOR, NUMERAL, SPARK, Board
from snakeduel.view.live_board import LiveBoard

_PITCH = len(LETTERS["0"][0]) + 1  # every digit is equally wide
LARGEST_ZOOM = 4


class Numeral:
    """Draws the countdown's number on a board, where walls and snakes hide the least of it."""

    def __init__(self, board: Board, largest: int) -> None:
        self._board = board
        self._lit: set[Cell] = set()
        self._number = 0
        self._digits = len(str(largest))
        self._place = self._best_place()

    @property
    def fits(self) -> bool:
        return self._place is not None

    def _best_place(self) -> tuple[int, int, int] | None:
        """Return (left, top, zoom) for the number, or None if it does not fit."""
        board = self._board
        best = None
        least = inf
        step = 1 + max(board.width, board.height) // 48
        largest_zoom = max(1, min(LARGEST_ZOOM, board.height // (2 * HEIGHT)))
        for zoom in {largest_zoom, max(1, largest_zoom - 1)}:
            width, height = zoom * (_PITCH * self._digits - 1), zoom * HEIGHT
            spare_x, spare_y = board.width - width, board.height - height
            cells = {*_cells("8" * self._digits, zoom), *_cells("1" * self._digits, zoom)}
            places = [
                ((abs(2 * left - spare_x) + abs(2 * top - spare_y)) / 200 - zoom / 8, top, left)
                for top in range(spare_y // 2 % step, spare_y + 1, step)
                for left in range(spare_x // 2 % step, spare_x + 1, step)
            ]
            for cost, top, left in sorted(places):  # from the centre outwards
                if cost >= least:
                    break
                cost += sum((left + x, top + y) in board.tiles for x, y in cells) / len(cells)
                if cost < least:
                    best = (left, top, zoom)
                    least = cost
        return best

    def show(self, number: int) -> None:
        """Draw this number, or clear it for 0."""
        if number == self._number or not self._place:
            return
        self._number = number
        board = self._board
        left, top, zoom = self._place
        left += zoom * _PITCH * (self._digits - len(str(number))) // 2
        for cell in self._lit:
            board.put(cell, FLOOR)
        cells = ((left + x, top + y) for x, y in _cells(str(number or ""), zoom))
        self._lit = {cell for cell in cells if board.at(cell) == FLOOR}
        for cell in self._lit:
            board.put(cell, NUMERAL)


def _cells(digits: str, zoom: int) -> Iterator[Cell]:
    rows = spelled(digits)
    for y in range(HEIGHT * zoom):
        for x in range(len(rows[0]) * zoom):
            if rows[y // zoom][x // zoom] == "#":
                yield x, y


FRAME_MS = 70
FROZEN_FRAMES = 5
BURST_FRAMES = 8
SPARKS = 12


class Burst:
    """The end of a round: a freeze, and then each wreck bursts from head to tail."""

    def __init__(self, picture: LiveBoard) -> None:
        self._picture = picture
        self._frame = -FROZEN_FRAMES if picture.crashes else BURST_FRAMES + 1
        self._lit: set[Cell] = set()

    @property
    def is_over(self) -> bool:
        return self._frame > BURST_FRAMES

    def advance(self) -> None:
        if self.is_over:
            return
        board = self._picture.board
        frame = self._frame + 1
        self._frame = frame
        if frame < 1:
            return
        for wreck in self._picture.wrecks:
            start, front, end = (
                ceil(len(wreck) * n / BURST_FRAMES) for n in range(frame - 2, frame + 1)
            )
            for cell in wreck[max(0, start) : front]:
                self._picture.shatter(cell)
            for cell in wreck[front:end]:
                board.put(cell, SPARK)
        self._draw_ring(frame if frame < BURST_FRAMES - 2 else 0)

    def _draw_ring(self, radius: int) -> None:
        board = self._picture.board
        for cell in self._lit:
            board.put(cell, FLOOR)
        angles = [tau * n / SPARKS for n in range(SPARKS)] if radius else []
        cells = {
            (x + round(radius * cos(angle)), y + round(radius * sin(angle)))
            for x, y in self._picture.crashes
            for angle in angles
        }
        self._lit = {cell for cell in cells if board.contains(cell) and board.at(cell) == FLOOR}
        for cell in self._lit:
            board.put(cell, SPARK)
