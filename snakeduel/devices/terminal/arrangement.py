"""Where the parts of a View go on a terminal."""

from collections.abc import Iterator, Sequence

from snakeduel.devices.terminal.banner import banner_rows
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.logo import logo_rows
from snakeduel.devices.terminal.placed_board import PlacedBoard, PlacedPicture
from snakeduel.devices.terminal.style import Colour, Glyph, Layer, Spot, Style
from snakeduel.view import logo
from snakeduel.view.board import Board
from snakeduel.view.placement import (
    LEAST_PREVIEW_ROWS,
    Box,
    PanelHits,
    place_panel,
    place_tags,
    preview_areas,
)
from snakeduel.view.view import Layout, Line, View, line_columns, scrolled

Placed = PlacedBoard | PlacedPicture

LEAST_STAGE_ROWS = 22  # between the header and the footer, so that a panel fits over a small board
MENU_STAGE_ROWS = 24


class Arrangement:
    """The positions of a View's parts on the terminal, which stay the same while snakes move."""

    def __init__(self, view: View, columns: int, rows: int, glyphs: Glyphs) -> None:
        self._columns = columns
        self._glyphs = glyphs
        self.hits = PanelHits()
        self.placed: Placed | None = None
        board = view.board
        self._logo_zoom = 2 if columns > 2 * logo.WIDTH and rows > 40 else 1
        height = MENU_STAGE_ROWS + (self._logo_zoom - 1) * logo.HEIGHT // 2
        if view.has_preview and view.layout is not Layout.TITLE:
            height = rows
        elif board and not view.has_preview:
            # A sixel picture that ends just above the last row can make the terminal scroll.
            pictured = self._as_picture(board, (0, 1, columns, rows - 2))
            self.placed = pictured or PlacedBoard.within(board, (0, 1, columns, rows - 1), glyphs)
            _, top, _, bottom = self.placed.box
            height = max(LEAST_STAGE_ROWS, bottom - top + 2)
        height = max(0, min(height, rows - 2))
        top = (rows - height) // 2
        self.stage: Box = 0, top, columns, top + height
        self.header_row = top - 1
        self.footer_row = top + height
        if view.layout is Layout.TITLE and top > 1:  # so that it does not touch the logo
            self.header_row -= 1
        box = self.placed.box if self.placed else self.stage
        self.overflows = box[0] < 0 or box[1] < top or box[2] > columns or box[3] > top + height
        if board and view.has_preview:
            area = self._preview_areas(view)[1]
            likeness = board.shrunk(area[2] - area[0], 2 * (area[3] - area[1]))
            if board.width and area[3] - area[1] >= LEAST_PREVIEW_ROWS:
                pictured = self._as_picture(board, area)
                self.placed = pictured or PlacedBoard.within(likeness, area, glyphs)

    def _as_picture(self, board: Board, area: Box) -> PlacedPicture | None:
        cell_pixels = self._glyphs.cell_pixels
        return cell_pixels and PlacedPicture.within(board, area, cell_pixels)

    def _heading(self, view: View) -> list[list[Glyph]]:
        """Return the logo or the banner, if it fits above the panel."""
        spare = self.stage[3] - self.stage[1] - len(view.panel) - len(view.caption)
        if view.banner:
            rows = self.stage[3] - self.stage[1]
            return [*banner_rows(view.banner, self._glyphs, self._columns, rows), []]
        zoom = self._logo_zoom if spare > logo.HEIGHT else 1
        fits = spare > zoom * logo.HEIGHT // 2 and self._columns >= logo.WIDTH
        return list(logo_rows(self._glyphs, zoom)) if view.layout is Layout.TITLE and fits else []

    def _draw_heading(self, rows: list[list[Glyph]], top: int) -> Layer:
        layer: Layer = {}
        for row, glyphs in enumerate(rows, top):
            layer |= _row(glyphs, (self._columns - len(glyphs)) // 2, row)
        return layer

    def _preview_areas(self, view: View) -> tuple[Box, Box, Box]:
        width = max(map(line_columns, view.panel), default=0) + 2
        heading = len(self._heading(view))
        title_width = self._logo_zoom * logo.WIDTH + 16
        if view.banner:
            title_width = max(title_width, self._columns * 7 // 8)
        return preview_areas(view, self.stage, (width, 1), heading, title_width, 0.5)

    def ground(self) -> Layer:
        """The board, in a frame if its edge is deadly."""
        if not isinstance(self.placed, PlacedBoard):
            return {}
        board = self.placed.board
        layer = {}
        if board.needs_frame:
            left, top, right, bottom = self.placed.box
            layer = self._frame(
                (left - 1, top - 1, right + 1, bottom + 1), self._glyphs.palette.page
            )
        cells = ((x, y) for y in range(board.height) for x in range(board.width))
        drawn = self.placed.draw(cells)
        drawn.update(layer)
        return drawn

    def centred(
        self, spans: Line, row: int, area: Box | None = None, back: Colour | None = None
    ) -> Layer:
        left, _, right, _ = area or (0, 0, self._columns, 0)
        back = self._glyphs.palette.page if back is None else back
        glyphs = [glyph for span in spans for glyph in self._glyphs.span(span, back)]
        return _row(
            glyphs[: max(0, right - left)], max(left, (left + right - len(glyphs)) // 2), row
        )

    def overlay(self, view: View) -> Layer:
        """The panel, and all else that is not the board, the header or the footer."""
        is_full_size = self.placed and self.placed.board is view.board
        layer = self._tags(view, self.placed) if self.placed and is_full_size else {}
        if view.has_preview:
            (listed, _, caption) = self._preview_areas(view)
            heading = self._heading(view)
            top = caption[1] - len(heading) if view.banner else self.stage[1]
            layer |= self._draw_heading(heading, top)
            layer |= self._lines(view.caption, caption[1], caption)
            shown = scrolled(view.panel, view.focus, listed[3] - listed[1])
            return layer | self._panel(view, shown, listed[1], listed)
        if not self.placed:
            return self._bare_panel(view)
        return layer | self._boxed_panel(view, self.placed, self.stage) if view.panel else layer

    def _tags(self, view: View, placed: Placed) -> Layer:
        labels = [self._glyphs.label(tag.span) for tag in view.tags]
        sizes = [(tag.cell, (len(label), 1)) for tag, label in zip(view.tags, labels, strict=True)]
        layer: Layer = {}
        boxes = place_tags(sizes, self.stage, placed.board, placed.box_of)
        for label, (left, top, _, _) in zip(labels, boxes, strict=True):
            layer |= _row(label, left, top)
        return layer

    def _bare_panel(self, view: View) -> Layer:
        _, top, _, bottom = self.stage
        heading = self._heading(view)
        spare = max(0, bottom - top - len(view.panel) - len(heading))
        gap = min(2, spare) if heading else 0
        top += (spare - gap + bool(heading)) // 2
        layer = self._draw_heading(heading, top)
        top += len(heading) + gap
        return layer | self._panel(
            view, scrolled(view.panel, view.focus, bottom - top), top, self.stage
        )

    def _boxed_panel(self, view: View, placed: Placed, area: Box) -> Layer:
        back = self._glyphs.palette.panel
        lines = scrolled(view.panel, view.focus, area[3] - area[1] - 2)
        width = min(self._columns, max(map(line_columns, lines), default=0) + 4)
        left, top = place_panel((width, len(lines) + 2), area, view.keep_clear, placed.box_of)
        right, bottom = left + width, top + len(lines) + 2
        layer = dict.fromkeys(_spots((left, top, right, bottom)), (" ", Style(back)))
        layer |= self._frame((left, top, right, bottom), back)
        return layer | self._panel(view, lines, top + 1, (left + 1, top, right - 1, bottom), back)

    def _panel(
        self, view: View, shown: Sequence[Line], top: int, area: Box, back: Colour | None = None
    ) -> Layer:
        self.hits.note(view.panel, shown, (area[0], top, area[2], top + 1))
        return self._lines(shown, top, area, back)

    def _lines(
        self, lines: Sequence[Line], top: int, area: Box, back: Colour | None = None
    ) -> Layer:
        layer: Layer = {}
        for row, spans in enumerate(lines, top):
            layer |= self.centred(spans, row, area, back)
        return layer

    def _frame(self, box: Box, back: Colour) -> Layer:
        left, top, right, bottom = box[0], box[1], box[2] - 1, box[3] - 1
        across, upright, *corners = tuple(self._glyphs.charset.frame)
        marks = {(x, y): across for x in range(left, right) for y in (top, bottom)}
        marks |= {(x, y): upright for x in (left, right) for y in range(top, bottom)}
        marks |= zip(((x, y) for y in (top, bottom) for x in (left, right)), corners, strict=True)
        palette = self._glyphs.palette
        style = Style(back, palette.of(palette.theme.dim))
        return {spot: (mark, style) for spot, mark in marks.items()}


def _spots(box: Box) -> Iterator[Spot]:
    return ((x, y) for y in range(box[1], box[3]) for x in range(box[0], box[2]))


def _row(glyphs: Sequence[Glyph], left: int, row: int) -> Layer:
    return {(column, row): glyph for column, glyph in enumerate(glyphs, left)}
