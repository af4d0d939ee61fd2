"""Where the parts of a View go on a screen of pixels."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from PIL import Image

from snakeduel.arena.grid import Cell
from snakeduel.devices.pixels.art import Look, sprite
from snakeduel.devices.pixels.lettering import lettering
from snakeduel.devices.pixels.shapes import logo_picture, rounded, swatch_picture
from snakeduel.devices.themes import Theme, mix, rgb
from snakeduel.text import columns
from snakeduel.view import logo
from snakeduel.view.board import Board, Kind, Tile
from snakeduel.view.placement import (
    Box,
    PanelHits,
    place_panel,
    place_tags,
    preview_areas,
    words_at,
)
from snakeduel.view.view import DisplaySize, Layout, Line, Role, Span, View, scrolled

BANNER_LINES = 3
SMALLEST_LINE = 12  # pixels; below this, text cannot be read


class Sticker(NamedTuple):
    """A picture that lies over the board, such as a piece of text.

    The images come from caches, so two stickers can be compared by the identity of their images.
    """

    left: int
    top: int
    image: Image.Image

    @property
    def box(self) -> Box:
        return self.left, self.top, self.left + self.image.width, self.top + self.image.height


class Grid(NamedTuple):
    """A board at its place, in square tiles."""

    left: int
    top: int
    size: int
    width: int
    height: int

    @classmethod
    def within(cls, board: Board, area: Box) -> "Grid | None":
        left, top, right, bottom = area
        size = board.width and min((right - left) // board.width, (bottom - top) // board.height)
        if size < 1:
            return None
        x, y = (left + right - size * board.width) // 2, (top + bottom - size * board.height) // 2
        return cls(x, y, size, board.width, board.height)

    def box_of(self, cell: Cell) -> Box:
        x, y = self.left + cell[0] * self.size, self.top + cell[1] * self.size
        return x, y, x + self.size, y + self.size

    @property
    def box(self) -> Box:
        return self.left, self.top, *self.box_of((self.width, self.height))[:2]


def line_height(width: int, height: int) -> int:
    return max(SMALLEST_LINE, min(height // 26, width // 35))


def display_size_of(width: int, height: int) -> DisplaySize:
    line = line_height(width, height)
    free = max(0, height - 2 * (line + _margin(line)))
    across = int((width - 2 * _margin(line)) / _column(line))
    tile = max(8, min(line, width // 40, free // 22))  # as much as a terminal shows, if possible
    comfortable_board = width // tile, free // tile
    return DisplaySize(across, free // line + 2, comfortable_board, (width, free), in_pixels=True)


def _margin(line: int) -> int:
    """Return the gap in pixels between text and the edge of the screen."""
    return line // 3


def _column(line: int) -> float:
    return 0.43 * line


class Scene:
    """Lays out the board and the text for one size of screen."""

    def __init__(self, width: int, height: int, theme: Theme) -> None:
        self.width = width
        self.height = height
        self.theme = theme
        self.line = line_height(width, height)
        self._margin = _margin(self.line)
        self._stage = 0, self._margin + self.line, width, height - self.line - self._margin
        self.hits = PanelHits()
        self.centred = lru_cache(maxsize=8)(self._centred)

    def _logo(self, view: View) -> Image.Image | None:
        spare = self._stage[3] - self._stage[1] - (len(view.panel) + len(view.caption)) * self.line
        size = min(self.width // (logo.WIDTH + 16), (spare - self.line) // (logo.HEIGHT + 2))
        size = min(size, self.line // 2) if view.has_preview else size
        return logo_picture(size, self.theme) if view.layout is Layout.TITLE and size >= 2 else None

    def _preview_areas(self, view: View) -> tuple[Box, Box, Box]:
        width = max((self._measure(spans) for spans in view.panel), default=0) + self.line
        name = self._logo(view)
        heading = name.height if name else BANNER_LINES * self.line if view.banner else 0
        return preview_areas(view, self._stage, (width, self.line), heading, 36 * self.line, 1)

    def text_under(self, view: View, x: int, y: int) -> tuple[int | None, str]:
        """Return the line of the panel that is here, and the words of that or of the footer."""
        if y >= self._stage[3]:
            return None, words_at(view.footer, self._measure, self.width, x)
        return self.hits.under(view.panel, self._measure, x, y)

    def place_board(self, view: View) -> tuple[Board, Grid] | None:
        board = view.board
        area = self._stage
        if board and view.has_preview:
            area = self._preview_areas(view)[1]
            board = board.shrunk((area[2] - area[0]) // 3, (area[3] - area[1]) // 3)
        grid = board and Grid.within(board, area)
        return (board, grid) if board and grid else None

    def margins(self, view: View) -> list[Sticker]:
        return self.centred(view.header, self._margin) + self.centred(view.footer, self._stage[3])

    def overlay(self, view: View, grid: Grid | None) -> list[Sticker]:
        """The panel, and all else that is not the board, the header or the footer."""
        _, top, _, bottom = self._stage
        rows = (bottom - top) // self.line
        tags = self._tags(view, grid) if grid else []
        if view.has_preview:
            (left, first, right, last), _, caption = self._preview_areas(view)
            lines = scrolled(view.panel, view.focus, (last - first) // self.line)
            shown = tags + self._panel(view, lines, first, left, right)
            shown += self._banner(view.banner, caption[1] - BANNER_LINES * self.line)
            if name := self._logo(view):
                shown.append(Sticker((self.width - name.width) // 2, top, name))
            return shown + self._lines(view.caption, caption[1], caption[0], caption[2])
        if not grid:
            return self._bare_panel(view, rows)
        return tags + self._boxed_panel(view, grid, self._stage) if view.panel else tags

    def _banner(self, banner: Line, top: int) -> list[Sticker]:
        height = BANNER_LINES * self.line
        most = self.width - 2 * self._margin
        weight = sum(columns(s.text) * (1 if s.role is Role.LARGE else 0.4) for s in banner)
        large = max(3, min(round(0.75 * height), round(1.4 * most / max(1, weight))))
        words = []
        for span in banner:
            size = large if span.role is Role.LARGE else round(0.4 * large)
            colour = rgb(self.theme.colour_of(span))
            words.append(lettering(span.text, size, height, colour, True, most))
        widths = [image.width for image in words]
        starts = accumulate(widths, initial=(self.width - sum(widths)) // 2)
        return [Sticker(x, top, image) for x, image in zip(starts, words, strict=False)]

    def _bare_panel(self, view: View, rows: int) -> list[Sticker]:
        lines = scrolled(view.panel, view.focus, rows)
        _, top, _, bottom = self._stage
        spare = bottom - top - len(lines) * self.line
        if not (name := self._logo(view)):
            return self._panel(view, lines, top + spare // 2, 0, self.width)
        gap = (spare - name.height) // 3
        below = self._panel(view, lines, top + name.height + 2 * gap, 0, self.width)
        return [Sticker((self.width - name.width) // 2, top + gap, name), *below]

    def _boxed_panel(self, view: View, grid: Grid, area: Box) -> list[Sticker]:
        rows = (area[3] - area[1]) // self.line
        lines = scrolled(view.panel, view.focus, rows - 1)
        line = self.line
        width = min(self.width, max(map(self._measure, lines), default=0) + 2 * line)
        size = width, (len(lines) + 1) * line
        left, top = place_panel(size, area, view.keep_clear, grid.box_of)
        card = Sticker(left, top, self._card(*size))
        return [card, *self._panel(view, lines, top + line // 2, left, left + width)]

    def _tags(self, view: View, grid: Grid) -> list[Sticker]:
        texts = [self._picture(tag.span, self.width) for tag in view.tags]
        sizes = [
            (tag.cell, (text.width + self.line // 2, self.line))
            for tag, text in zip(view.tags, texts, strict=True)
        ]
        area = self._margin, self._stage[1], self.width - self._margin, self._stage[3]
        boxes = place_tags(sizes, area, view.board, grid.box_of) if view.board else []
        stickers = []
        for text, (left, top, right, _) in zip(texts, boxes, strict=True):
            stickers.append(Sticker(left, top, self._card(right - left, self.line)))
            stickers.append(Sticker(left + self.line // 4, top, text))
        return stickers

    def _card(self, width: int, height: int) -> Image.Image:
        fill = rgb(self.theme.panel)
        return rounded(width, height, self.line // 3, fill, mix(fill, rgb(self.theme.dim), 0.5))

    def _panel(
        self, view: View, shown: Sequence[Line], top: int, left: int, right: int
    ) -> list[Sticker]:
        self.hits.note(view.panel, shown, (left, top, right, top + self.line))
        return self._lines(shown, top, left, right)

    def _lines(self, lines: Sequence[Line], top: int, left: int, right: int) -> list[Sticker]:
        return [
            sticker
            for row, spans in enumerate(lines)
            for sticker in self._centred(spans, top + row * self.line, left, right)
        ]

    def _centred(self, spans: Line, top: int, left: int = 0, right: int = 0) -> list[Sticker]:
        left, right = max(left, self._margin), min(right or self.width, self.width - self._margin)
        total = min(self._measure(spans), right - left)
        x = (left + right - total) // 2
        stickers = []
        is_bar = all(span.role is Role.SELECTED for span in spans)
        if spans and is_bar:
            colour = rgb(self.theme.title)
            stickers.append(
                Sticker(x, top, rounded(total, self.line, self.line // 3, colour, colour))
            )
        for span in spans:
            width = min(self._measure((span,)), right - x)
            if width > 0 and span.role is Role.SELECTED and not is_bar:
                colour = rgb(self.theme.title)
                pill = rounded(width, self.line, self.line // 3, colour, colour)
                stickers.append(Sticker(x, top, pill))
            if width > 0 and (span.text.strip() or span.role is Role.SWATCH):
                image = self._picture(span, width)
                indent = width - image.width if span.right else 0
                stickers.append(Sticker(x + indent, top, image))
            x += width
        return stickers

    def _measure(self, spans: Line) -> int:
        return sum(
            round(span.width * _column(self.line)) or self._picture(span, 1 << 16).width
            for span in spans
        )

    def _picture(self, span: Span, most: int) -> Image.Image:
        if span.role is Role.SWATCH:
            return swatch_picture(span.player, self.line, self.theme)
        if span.role is Role.ITEM:
            return sprite(Look(None, Tile(Kind.ITEM, item=span.text)), self.line - 2, self.theme)
        bold = span.role is Role.TITLE
        height = self.line
        colour = rgb(self.theme.colour_of(span))
        return lettering(span.text, round(0.7 * height), height, colour, bold, most)
