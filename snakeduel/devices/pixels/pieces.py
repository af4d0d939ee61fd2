"""How much of a snake is in each cell, at rest and while it glides from one cell to the next."""

from typing import NamedTuple

from snakeduel.arena.grid import Cell, Direction
from snakeduel.view.board import Board, Kind, Tile

_SNAKE = (Kind.HEAD, Kind.BODY)


class Piece(NamedTuple):
    """A stretch of snake along the path through a cell.

    `start` and `end` are in cells from the centre: negative towards `back`, positive `ahead`.
    """

    owner: int
    ahead: Direction | None
    back: Direction | None
    start: float
    end: float
    has_head: bool
    item: str = ""  # the pickup that it shows
    is_tail: bool = False
    badge_at: float | None = None  # where the pickup or the crown lies along it, if it does
    gaze: Direction | None = None  # where its head looks, if it is about to turn


def at_rest(tile: Tile) -> Piece | None:
    if tile.kind not in _SNAKE:
        return None
    head = tile.kind is Kind.HEAD
    end = 0 if head or not tile.ahead else 1
    is_tail = not head and not tile.back
    start = -1 if tile.back else 0
    badge_at = 0 if tile.item and not head else None
    return Piece(tile.owner, tile.ahead, tile.back, start, end, head, tile.item, is_tail, badge_at)


def gliding(board: Board, cell: Cell, old: Tile, progress: float) -> Piece | None:
    """The piece in a cell that has just changed from `old`, `progress` of the way into the tick."""
    new = board.at(cell)
    piece = at_rest(new)
    was_snake = old.kind in _SNAKE
    if piece and was_snake and old.owner == new.owner and new.kind is Kind.BODY:
        if old.kind is Kind.HEAD and not _has_dashed_on(board, cell, new):
            badge_at = progress - 1 if new.item else None  # it keeps one cell behind the head
            piece = piece._replace(end=progress, has_head=True, badge_at=badge_at)
        elif old.kind is Kind.BODY and old.item and not new.item and new.back:
            piece = piece._replace(item=old.item, badge_at=progress)
        if old.back and not new.back:
            piece = piece._replace(back=old.back, start=progress - 1)
    elif piece and new.kind is Kind.HEAD and new.back:
        piece = piece._replace(end=progress - 1)
    elif not piece and old.kind is Kind.BODY and not old.back and old.ahead:
        x, y = cell[0] + old.ahead.dx, cell[1] + old.ahead.dy
        # Otherwise the snake has died.
        if board.at((x % board.width, y % board.height))[:2] == old[:2]:
            piece = Piece(old.owner, old.ahead, None, progress, 1, False)
    return piece


def _has_dashed_on(board: Board, cell: Cell, tile: Tile) -> bool:
    """Whether the head that was here is already two cells away."""
    if not tile.ahead:
        return False
    x, y = (cell[0] + tile.ahead.dx) % board.width, (cell[1] + tile.ahead.dy) % board.height
    return board.at((x, y)).kind is Kind.BODY
