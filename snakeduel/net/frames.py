"""A View as the fields of a frame, and back."""

from collections.abc import Callable, Iterable
from string import ascii_letters
from typing import Any

from msgspec import UNSET

from snakeduel.arena.grid import BY_LETTER, MAX_PLAYERS, SCENERIES, Cell
from snakeduel.formats.documents import FormatError
from snakeduel.net import messages
from snakeduel.net.messages import Frame, NewBoard
from snakeduel.text import printable
from snakeduel.view.board import BARE, GOLD, JAW, Board, Kind, Pane, Tile
from snakeduel.view.looks import ITEM_LOOKS
from snakeduel.view.view import Layout, Line, Role, Span, Tag, View

LONGEST_TEXT = 200


def _span(sent: messages.Span) -> Span:
    span = Span(printable(sent[0][:LONGEST_TEXT]), *sent[1:])
    if span.role is Role.ITEM and span.text not in ITEM_LOOKS:
        raise FormatError("there is no such item")
    return span


def _line(sent: Iterable[messages.Span]) -> Line:
    return tuple(map(_span, sent))


# The fields that a Frame and a View share, with what makes each safe to show.
_SHARED: dict[str, Callable[[Any], object]] = {
    "header": _line,
    "footer": _line,
    "panel": lambda lines: tuple(map(_line, lines)),
    "tags": lambda tags: tuple(Tag(cell, _span(span)) for cell, span in tags),
    "caption": lambda lines: tuple(map(_line, lines)),
    "banner": _line,
    "layout": Layout,
    "focus": int,
    "glide_ms": int,
    "keep_clear": tuple,
    "colours": tuple,
    "offers": tuple,
}


def text_changes(view: View, before: View | None) -> dict[str, Any]:
    now = ((name, getattr(view, name)) for name in _SHARED)
    return {name: value for name, value in now if not before or value != getattr(before, name)}


def changed_board(board: Board, cells: Iterable[Cell]) -> dict[str, Any]:
    tiles = []
    for cell in cells:
        kind, owner, ahead, back, _, item = board.at(cell)
        tiles.append((cell, (kind, owner, ahead and ahead.letter, back and back.letter, item)))
    return {"tiles": tiles} if tiles else {}


def whole_board(board: Board | None) -> dict[str, Any]:
    if board is None:
        return {"board": None}
    empty = NewBoard(
        board.width, board.height, board.wrap, board.scenery, board.is_whole, board.panes
    )
    return {"board": empty, **changed_board(board, board.tiles)}


def apply_frame(view: View, frame: Frame) -> View:
    """Return the view after this frame. Its board is changed in place."""
    sent = ((name, getattr(frame, name)) for name in _SHARED)
    changes: dict[str, Any] = {name: _SHARED[name](v) for name, v in sent if v is not UNSET}
    board = view.board
    if frame.board is not UNSET:
        board = _board(frame.board) if frame.board else None
    for cell, tile in frame.tiles:
        if not board or not board.contains(cell):
            raise FormatError("a tile is off the board")
        board.put(cell, _tile(*tile))
    return view._replace(board=board, **changes)


def _board(sent: NewBoard) -> Board:
    board = Board(sent.width, sent.height, sent.wrap)
    board.is_whole = sent.is_whole
    board.scenery = _scenery(sent.scenery)
    board.panes = tuple(Pane(*pane[:4], _scenery(pane[4])) for pane in sent.panes)
    return board


def _scenery(sent: str) -> str:
    return sent if sent in (*SCENERIES, BARE, GOLD) else ""


def _tile(kind: Kind, owner: int, ahead: str | None, back: str | None, item: str) -> Tile:
    has_owner = chr(owner) in ascii_letters if kind is Kind.PORTAL else owner < MAX_PLAYERS
    has_look = item in ITEM_LOOKS or (kind is not Kind.ITEM and item in ("", JAW))
    if not (has_owner and has_look):
        raise FormatError("a tile is not valid")
    return Tile(kind, owner, BY_LETTER.get(ahead or ""), BY_LETTER.get(back or ""), item=item)
