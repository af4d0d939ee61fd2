"""Where the parts of a View go on a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from snakeduel.arena.grid import Cell
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.ink import Glyph, Spot, Style
from snakeduel.ui.board import Board
from snakeduel.ui.logo import logo
from snakeduel.ui.view import Box, Line, View, line_columns, place_panel, scrolled

Layer = dict[Spot, Glyph]

LEAST_STAGE_ROWS = 16  # between the header and the footer, so that a panel fits over a small board
MENU_STAGE_ROWS = 24
PREVIEW_STAGE = (120, 34)


class Placed(NamedTuple):
    """A board at its place: two columns a cell, or two cells a character."""

    board: Board
    left: int
    top: int
    wide: bool

    @classmethod
    def within(cls, board: Board, area: Box) -> "Placed":
        left, top, right, bottom = area
        wide = 2 * board.width <= right - left and board.height <= bottom - top
        _, _, width, height = cls(board, 0, 0, wide).box
        return cls(board, (left + right - width) // 2, (top + bottom - height) // 2, wide)

    def box_of(self, cell: Cell) -> Box:
        x, y = cell
        if self.wide:
            return self.left + 2 * x, self.top + y, self.left + 2 * x + 2, self.top + y + 1
        return self.left + x, self.top + y // 2, self.left + x + 1, self.top + y // 2 + 1

    @property
    def box(self) -> Box:
        return self.left, self.top, *self.box_of((self.board.width - 1, self.board.height - 1))[2:]

    def draw(self, cells: Iterable[Cell], glyphs: Glyphs) -> Layer:
        board, left, top, wide = self
        layer: Layer = {}
        for x, y in cells:
            if wide:
                column, row = left + 2 * x, top + y
                pair = glyphs.wide(board.at((x, y)), (x + y) % 2)
                layer[column, row], layer[column + 1, row] = pair
            else:
                y -= y % 2
                below = board.at((x, y + 1)) if y + 1 < board.height else None
                layer[left + x, top + y // 2] = glyphs.stacked(board.at((x, y)), below, x % 2)
        return layer


class Layout:
    """The part of the arrangement that stays the same while snakes move."""

    def __init__(self, view: View, columns: int, rows: int, glyphs: Glyphs) -> None:
        self._columns, self._glyphs = columns, glyphs
        self.placed: Placed | None = None
        board = view.board
        height, width = MENU_STAGE_ROWS, columns
        if view.preview:
            width, height = min(columns, PREVIEW_STAGE[0]), PREVIEW_STAGE[1]
        elif board:
            self.placed = Placed.within(board, (0, 1, columns, rows - 1))
            _, top, _, bottom = self.placed.box
            height = max(LEAST_STAGE_ROWS, bottom - top + 2)
        height = max(0, min(height, rows - 2))
        left, top = (columns - width) // 2, (rows - height) // 2
        self.stage: Box = left, top, left + width, top + height
        self.header_row, self.footer_row = top - 1, top + height
        if board and view.preview:
            left, top, right, bottom = self._beside_list(view)
            area = left, top + 1, right, bottom - len(view.caption) - 1
            likeness = board.shrunk(area[2] - area[0], 2 * (area[3] - area[1]))
            self.placed = Placed.within(likeness, area) if board.width else None

    def _beside_list(self, view: View) -> Box:
        left, top, right, bottom = self.stage
        return left + max(map(line_columns, view.panel), default=0) + 3, top, right - 1, bottom

    def ground(self) -> Layer:
        """The board, in a frame if its edge is deadly."""
        if not self.placed:
            return {}
        board, theme = self.placed.board, self._glyphs.theme
        layer = {}
        if board.needs_frame:
            left, top, right, bottom = self.placed.box
            layer = self._frame((left - 1, top - 1, right + 1, bottom + 1), theme.page, theme.dim)
        cells = ((x, y) for y in range(board.height) for x in range(board.width))
        return layer | self.placed.draw(cells, self._glyphs)

    def centred(
        self, spans: Line, row: int, area: Box | None = None, back: int | None = None
    ) -> Layer:
        left, _, right, _ = area or (0, 0, self._columns, 0)
        back = self._glyphs.theme.page if back is None else back
        glyphs = [glyph for span in spans for glyph in self._glyphs.span(span, back)]
        return _row(
            glyphs[: max(0, right - left)], max(left, (left + right - len(glyphs)) // 2), row
        )

    def overlay(self, view: View) -> Layer:
        """The panel, and all else that is not the board, the header or the footer."""
        layer: Layer = {}
        if view.preview:
            beside = self._beside_list(view)
            layer = self._lines(view.caption, beside[3] - len(view.caption), beside)
            left, top, _, bottom = self.stage
            shown = scrolled(view.panel, view.focus, bottom - top)
            return layer | self._lines(shown, top, (left, top, beside[0] - 1, bottom))
        if not self.placed:
            return self._bare_panel(view)
        for cell, span in view.tags:
            glyphs = self._glyphs.label(span)
            left, row, _, _ = self.placed.box_of(cell)
            left = max(0, min(left + 1 - len(glyphs) // 2, self._columns - len(glyphs)))
            layer |= _row(glyphs, left, row)
        return layer | self._boxed_panel(view, self.placed) if view.panel else layer

    def _bare_panel(self, view: View) -> Layer:
        _, top, _, bottom = self.stage
        layer: Layer = {}
        spare = bottom - top - len(view.panel)
        if view.logo and spare > 3 and self._columns >= logo().width:
            name = Placed.within(logo(), (0, 0, self._columns, min(spare - 1, logo().height)))
            height = name.box[3] - name.box[1]
            gap = min(2, spare - height)
            top += (spare - height - gap + 1) // 2
            drawn = name._replace(top=top).draw(logo().tiles, self._glyphs)
            page = self._glyphs.theme.page
            floors = self._glyphs.theme.floor
            for spot, (character, style) in drawn.items():  # it stands on the page, not on a floor
                fore, back = (page if c in floors else c for c in (style.fore, style.back))
                layer[spot] = character, style._replace(back=back, fore=fore)
            top += height + gap
        else:
            top += max(0, spare // 2)
        return layer | self._lines(scrolled(view.panel, view.focus, bottom - top), top, self.stage)

    def _boxed_panel(self, view: View, placed: Placed) -> Layer:
        theme = self._glyphs.theme
        lines = scrolled(view.panel, view.focus, self.stage[3] - self.stage[1] - 2)
        width = min(self._columns, max(map(line_columns, lines), default=0) + 4)
        left, top = place_panel((width, len(lines) + 2), self.stage, view.keep_clear, placed.box_of)
        right, bottom = left + width, top + len(lines) + 2
        layer = dict.fromkeys(_spots((left, top, right, bottom)), (" ", Style(theme.panel)))
        layer |= self._frame((left, top, right, bottom), theme.panel, theme.dim)
        return layer | self._lines(lines, top + 1, (left + 1, top, right - 1, bottom), theme.panel)

    def _lines(self, lines: Sequence[Line], top: int, area: Box, back: int | None = None) -> Layer:
        layer: Layer = {}
        for row, spans in enumerate(lines, top):
            layer |= self.centred(spans, row, area, back)
        return layer

    def _frame(self, box: Box, back: int, fore: int) -> Layer:
        left, top, right, bottom = box[0], box[1], box[2] - 1, box[3] - 1
        *corners, across, upright = tuple(self._glyphs.box)
        marks = {(x, y): across for x in range(left, right) for y in (top, bottom)}
        marks |= {(x, y): upright for x in (left, right) for y in range(top, bottom)}
        marks |= zip(((x, y) for y in (top, bottom) for x in (left, right)), corners, strict=True)
        return {spot: (mark, Style(back, fore)) for spot, mark in marks.items()}


def _spots(box: Box) -> Iterator[Spot]:
    return ((x, y) for y in range(box[1], box[3]) for x in range(box[0], box[2]))


def _row(glyphs: Sequence[Glyph], left: int, row: int) -> Layer:
    return {(column, row): glyph for column, glyph in enumerate(glyphs, left)}
