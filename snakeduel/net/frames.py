"""A View as the fields of a frame, and back. What comes from a host is checked in full."""

from collections.abc import Collection, Iterable, Iterator
from string import ascii_letters
from typing import Any

from snakeduel.arena.grid import BY_LETTER, MAX_PLAYERS, MAX_SIDE, SCENERIES, Cell
from snakeduel.arena.items import HELD_PICKUPS
from snakeduel.formats.documents import Document, FormatError, checked, member, members, number
from snakeduel.match.seat import SHADED_COLOURS
from snakeduel.picture.board import JAW, Board, Kind, Tile
from snakeduel.picture.looks import ITEM_LOOKS
from snakeduel.picture.view import Line, Role, Span, Tag, View
from snakeduel.text import printable

MOST_ITEMS = 100  # lines in a panel, spans in a line, tags
WIDEST_SPAN = 200
_PORTAL_CODES = frozenset(map(ord, ascii_letters))
_ITEMS = {3: "food", 4: "bonus"}  # by kind of tile
_ROLES = set(Role)
TEXT_FIELDS = ("header", "footer", "panel", "focus", "tags", "keep_clear", "glide_ms", "banner")


def text_changes(view: View, before: View | None, draws_items: bool) -> Document:
    """Return the text fields that differ from `before`. Their named tuples encode as JSON lists."""
    changes = {
        name: getattr(view, name)
        for name in TEXT_FIELDS
        if before is None or getattr(view, name) != getattr(before, name)
    }
    if view.colours != (before.colours if before else ()):
        changes["colours"] = view.colours
    if view.offers != (before.offers if before else ()):
        changes["offers"] = view.offers
    if "header" in changes and not draws_items:
        changes["header"] = _with_items_as_text(view.header)
    if "panel" in changes and not draws_items:
        changes["panel"] = [_with_items_as_text(spans) for spans in view.panel]
    return changes


def _with_items_as_text(spans: Line) -> Line:
    """An older guest hangs up on a role that it does not know."""
    return tuple(
        span._replace(text=ITEM_LOOKS[span.text].ascii, role=Role.TITLE)
        if span.role is Role.ITEM
        else span
        for span in spans
    )


def tiles_of(board: Board, cells: Iterable[Cell]) -> list[list[object]]:
    tiles: list[list[object]] = []
    for cell in cells:
        tile = board.at(cell)
        kind = ITEM_LOOKS[tile.item].tile_kind if tile.kind is Kind.ITEM else tile.kind
        letters = [way.letter if way else "" for way in (tile.ahead, tile.back)]
        tiles.append([*cell, kind, tile.owner, *letters])
    return tiles


def changed_board(board: Board, cells: Collection[Cell]) -> Document:
    """Return the frame fields for these cells.

    Every guest understands `tiles`. `looks` names the items that `tiles` can only approximate,
    and `held` those that snakes show.
    """
    fields: Document = {"tiles": tiles_of(board, cells)} if cells else {}
    items = ((cell, board.at(cell).item) for cell in cells)
    for cell, item in items:
        if item and item not in _ITEMS.values():
            field = "looks" if board.at(cell).kind is Kind.ITEM else "held"
            fields.setdefault(field, []).append([*cell, item])
    return fields


def whole_board(board: Board | None) -> Document:
    if board is None:
        return {"board": None}
    size: Document = {"width": board.width, "height": board.height, "wrap": board.wrap}
    if board.scenery:
        size["scenery"] = board.scenery
    return {"board": size, **changed_board(board, board.tiles)}


def apply_frame(view: View, frame: Document) -> View:
    """Return the view after this frame. Its board is changed in place."""
    changes: dict[str, Any] = {}
    board = view.board
    if "board" in frame:
        board = changes["board"] = None if frame["board"] is None else _board(frame)
    for entry in member(frame, "tiles", list) if "tiles" in frame else ():
        cell, tile = _tile(entry)
        if not board or not board.contains(cell):
            raise FormatError("a tile is off the board")
        board.put(cell, tile)
    if board:  # a name from a newer host leaves its tile as it is
        for cell, item in _named_cells(frame, "looks", board):
            if item in ITEM_LOOKS:
                board.put(cell, Tile(Kind.ITEM, item=item))
        for cell, item in _named_cells(frame, "held", board):
            if item in (*HELD_PICKUPS, JAW) and board.at(cell).kind in (Kind.HEAD, Kind.BODY):
                board.put(cell, board.at(cell)._replace(item=item))
    if "colours" in frame:
        colours = members(frame, "colours", int)[:MAX_PLAYERS]
        changes["colours"] = tuple(colour % SHADED_COLOURS for colour in colours)
    if "offers" in frame:
        changes["offers"] = tuple(members(frame, "offers", str)[:MOST_ITEMS])
    for name in frame.keys() & TEXT_FIELDS:
        value = frame[name]
        if name in ("header", "footer"):
            changes[name] = _line(value)
        elif name == "banner":
            changes[name] = None if value is None else _span(value)
        elif name in ("focus", "glide_ms"):
            changes[name] = number(frame, name, 0, 10_000)
        else:
            read = {"panel": _line, "tags": _tag, "keep_clear": _cell}[name]
            changes[name] = tuple(map(read, _few(value)))
    return view._replace(**changes)


def _named_cells(frame: Document, field: str, board: Board) -> Iterator[tuple[Cell, str]]:
    for entry in member(frame, field, list) if field in frame else ():
        match entry:
            case [x, y, str(item)] if board.contains(_cell([x, y])):
                yield (x, y), item
            case _:
                raise FormatError("a look is not valid")


def _board(frame: Document) -> Board:
    size = member(frame, "board", dict)
    width, height = (number(size, side, 1, MAX_SIDE) for side in ("width", "height"))
    board = Board(width, height, member(size, "wrap", bool))
    board.scenery = size["scenery"] if size.get("scenery") in SCENERIES else ""
    return board


def _few(value: object) -> list[Any]:
    items = checked(value, list, "part of a frame")
    if len(items) > MOST_ITEMS:
        raise FormatError(f"part of a frame has more than {MOST_ITEMS} items")
    return items


def _cell(value: object) -> Cell:
    match value:
        case [int(x), int(y)] if 0 <= x < MAX_SIDE and 0 <= y < MAX_SIDE:
            return x, y
    raise FormatError("a cell is not valid")


def _tile(value: object) -> tuple[Cell, Tile]:
    match value:
        case [x, y, int(kind), int(owner), str(ahead), str(back)] if 0 <= kind <= max(Kind):
            if kind in _ITEMS:
                return _cell([x, y]), Tile(Kind.ITEM, item=_ITEMS[kind])
            owners = _PORTAL_CODES if kind == Kind.PORTAL else range(MAX_PLAYERS)
            if owner in owners:
                tile = Tile(Kind(kind), owner, BY_LETTER.get(ahead), BY_LETTER.get(back))
                return _cell([x, y]), tile
    raise FormatError("a tile is not valid")


def _span(value: object) -> Span:
    match value:
        case [str(text), str(role), int(player), int(width), bool(right)] if (
            role in _ROLES and 0 <= player < MAX_PLAYERS and 0 <= width <= WIDEST_SPAN
        ):
            if role == Role.ITEM and text not in ITEM_LOOKS:  # from a newer host
                return Span("", width=width)
            return Span(printable(text[:WIDEST_SPAN]), Role(role), player, width, right)
    raise FormatError("a piece of text is not valid")


def _line(value: object) -> Line:
    return tuple(map(_span, _few(value)))


def _tag(value: object) -> Tag:
    match value:
        case [cell, span]:
            return Tag(_cell(cell), _span(span))
    raise FormatError("a tag is not valid")
