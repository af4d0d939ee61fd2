"""Several boards side by side, each with its own scenery, as one board."""

from collections.abc import Sequence

from snakeduel.arena.grid import Cell
from snakeduel.mapmaking.drawing import box_cells
from snakeduel.view.board import WALL, Board, Pane

GAP = 2  # cells between two boards
LABEL_ROWS = 4


def _rim(board: Board) -> int:
    """Return the thickness of the wall to draw around a board, which is 1 or 0.

    A gallery cannot draw frames, so it shows a deadly edge as a wall.
    """
    return int(board.needs_frame)


def gallery_size(boards: Sequence[Board]) -> tuple[int, int]:
    width = sum(board.width + 2 * _rim(board) + GAP for board in boards) - GAP
    return width, max(board.height + 2 * _rim(board) for board in boards) + LABEL_ROWS


class Gallery:
    """Lays several boards side by side on one large board, with each cell at its full size."""

    def __init__(self, boards: Sequence[Board]) -> None:
        self.boards = boards
        self.board = whole = Board(*gallery_size(boards))
        whole.is_whole = False
        self._corners: list[Cell] = []
        left = 0
        for board in boards:
            rim = _rim(board)
            width = board.width + 2 * rim
            height = board.height + 2 * rim
            # A terminal shows two rows in one character, so each board starts on an even one.
            top = (whole.height - LABEL_ROWS - height) // 4 * 2
            whole.panes += (Pane(left, top, left + width, top + height, board.scenery),)
            if rim:
                frame = box_cells((left, top), (left + width - 1, top + height - 1))
                whole.tiles |= dict.fromkeys(frame, WALL)
            whole.tiles |= {(x + left + rim, y + top + rim): t for (x, y), t in board.tiles.items()}
            self._corners.append((left + rim, top + rim))
            left += width + GAP

    def follow(self) -> None:
        """Copy the cells that have changed on the small boards to the large one."""
        for board, (left, top) in zip(self.boards, self._corners, strict=True):
            for x, y in board.changes:
                self.board.put((left + x, top + y), board.at((x, y)))
            board.changes.clear()

    def label_cell(self, place: int) -> Cell:
        pane = self.board.panes[place]
        return (pane.left + pane.right) // 2, self.board.height - LABEL_ROWS // 2
