"""Tiles as small square pictures made of half-block characters.

Details that are too fine for half-blocks, such as a portal's letter, are ordinary characters.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from snakeduel.arena.grid import DIRECTIONS, Direction
from snakeduel.devices.terminal import drawings
from snakeduel.devices.terminal.character_tiles import badge_on
from snakeduel.devices.terminal.palette import Palette
from snakeduel.devices.terminal.style import Colour, Content, Glyph, Spot, Style
from snakeduel.devices.themes import BLACK, RGB, WHITE, mix, rgb
from snakeduel.view.board import JAW, NUMERAL, OPEN_DOOR, Kind, Tile
from snakeduel.view.looks import SNAKE_LOOKS

Pixels = tuple[Colour, ...]
Canvas = list[list[Colour]]
Labels = tuple[tuple[Spot, Glyph], ...]
_LEAF = 71


class Sprite(NamedTuple):
    """A cell's picture: rows of pixels, and labels, which are characters drawn over them.

    A label is placed by column and text row, and never in a row that is shared with another cell.
    """

    rows: tuple[Pixels, ...]
    labels: Labels = ()


class BlockTiles:
    """Pictures for cells of one column, or of three or more. They need colour and half-blocks."""

    def __init__(self, palette: Palette, small: Callable[[Tile], tuple[Glyph, ...]]) -> None:
        """Make the tiles for a palette.

        `small` gives the two characters that show a tile in a cell of two columns.
        """
        self._palette = palette
        self._small = small
        self.sprite = cache(self._sprite)

    def rows(
        self, content: Content, beside: Content | None, is_odd_row: bool, size: int
    ) -> list[list[Glyph]]:
        """Return a cell's characters. At an odd size, half a row of them belongs to `beside`."""
        sprite = self.sprite(*content, size)
        starts_low = bool(is_odd_row and size % 2)
        pixels = list(sprite.rows)
        if size % 2:
            other = self.sprite(*beside, size).rows if beside else [(self._palette.page,) * size]
            pixels = [other[-1], *pixels] if starts_low else [*pixels, other[0]]
        rows = [list(half_blocks(*pair)) for pair in zip(pixels[::2], pixels[1::2], strict=True)]
        for (column, row), glyph in sprite.labels:
            rows[max(row, starts_low)][column] = glyph
        return rows

    def _sprite(self, tile: Tile, chequer: int, edge: Direction | None, size: int) -> Sprite:
        """Return the picture of a tile in a cell of `size` columns.

        `chequer` is 0 or 1, and alternates from cell to cell. `edge` is the direction that leads
        off the board from this cell, if that edge wraps.
        """
        if size == 1:
            return Sprite(((self._dot(tile, chequer, edge),),))
        floor = self._palette.floor[chequer]
        canvas = [[floor] * size for _ in range(size)]
        labels = self._draw(canvas, tile, chequer, edge)
        if tile.marked:
            for n in range(size):
                colour = rgb(self._palette.theme.of_mark(tile.marked))
                canvas[0][n] = canvas[-1][n] = canvas[n][0] = canvas[n][-1] = colour
        return Sprite(tuple(map(tuple, canvas)), labels)

    def _dot(self, tile: Tile, chequer: int, edge: Direction | None) -> Colour:
        palette = self._palette
        if tile.kind is Kind.HEAD:
            return rgb(palette.theme.food) if tile.item == JAW else palette.snake(tile.owner).head
        if badge := badge_on(tile):
            return palette.item(badge)
        if tile.kind is Kind.BODY:
            # There is no room for a marking, so every other snake is striped.
            is_dark = not tile.back or (tile.owner % 2 and chequer)
            snake = palette.snake(tile.owner)
            return snake.marking if is_dark and palette.has_shades else snake.body
        if tile.kind is Kind.WALL:
            return palette.wall(0)
        if tile.kind is Kind.PORTAL:
            return palette.portal(tile)
        if tile == OPEN_DOOR:  # it must not look like a shut one
            dim = mix(palette.item(tile), rgb(palette.theme.floor[0]), 0.75)
            return dim if palette.has_shades else palette.floor[0]
        if tile.kind is Kind.ITEM:
            return palette.item(tile)
        if tile.kind is Kind.CRASH:
            return rgb(palette.theme.crash)
        if tile == NUMERAL:
            return palette.numeral
        if edge and chequer and palette.has_shades:
            return mix(rgb(palette.theme.portal), rgb(palette.theme.floor[0]), 0.7)
        return palette.floor[0]

    def _draw(self, canvas: Canvas, tile: Tile, chequer: int, edge: Direction | None) -> Labels:
        palette = self._palette
        size = len(canvas)
        if tile.kind is Kind.HEAD:
            return self._draw_head(canvas, tile)
        if tile.kind is Kind.ITEM:
            return self._draw_item(canvas, tile)
        if tile.kind is Kind.PORTAL:
            return self._draw_portal(canvas, tile)
        if tile.kind is Kind.BODY:
            self._draw_segment(canvas, tile)
            if badge := badge_on(tile):
                return self._draw_item(canvas, badge)
        elif tile.kind is Kind.WALL:
            canvas[:] = [[palette.wall(chequer)] * size for _ in range(size)]
            if palette.theme.scenery:
                return _centred([glyph for glyph in self._small(tile) if glyph[0] != " "], size)
        elif tile.kind is Kind.CRASH:
            self._stamp(canvas, _eyeless(size, tile.ahead), palette.snake(tile.owner).head)
            return _centred(self._small(tile), size)
        elif tile == NUMERAL:
            self._stamp(canvas, drawings.LAMP[size], palette.numeral)
        elif edge:
            margin = ("." * size,) * (size // 3)
            dash = ("." * (size - 1) + "#",) * (size - 2 * len(margin))
            self._stamp(canvas, _turned((*margin, *dash, *margin), edge), palette.open_edge)
        return ()

    def _draw_head(self, canvas: Canvas, tile: Tile) -> Labels:
        size = len(canvas)
        way = tile.ahead or Direction.UP
        drawing = _turned(drawings.HEAD[size], way)
        colour = self._palette.snake(tile.owner).head
        if tile.item == JAW:
            self._stamp(canvas, _turned(drawings.JAW[size], way), colour)
            return ()
        if not tile.back:  # no body shows whose it is, so it has its number in place of eyes
            self._stamp(canvas, _eyeless(size, way), colour)
            return _centred(self._small(tile), size)
        self._stamp(canvas, drawing, colour)
        eyes = drawings.EYES[size][DIRECTIONS.index(way)] if size in drawings.EYES else ()
        return tuple(zip(eyes, self._small(tile), strict=False))

    def _draw_item(self, canvas: Canvas, tile: Tile) -> Labels:
        size = len(canvas)
        colour = self._palette.item(tile)
        if tile.item in drawings.ITEMS:
            self._stamp(canvas, drawings.ITEMS[tile.item][size], colour)
            return ()
        self._stamp(canvas, drawings.PICKUPS.get(tile.item, drawings.BADGE)[size], colour)
        return _centred([glyph for glyph in self._small(tile) if glyph[0] != " "], size)

    def _draw_portal(self, canvas: Canvas, tile: Tile) -> Labels:
        size = len(canvas)
        colour = self._palette.portal(tile)
        letter = chr(tile.owner)
        self._stamp(canvas, drawings.PORTAL[size], colour)
        if size != 4:
            return _centred([(letter, Style(BLACK, self._ink(WHITE, 7), bold=True))], size)
        rows = enumerate(row.format(letter) for row in drawings.PORTAL_RING)
        style = Style(self._palette.page, colour, bold=True)
        return tuple(((x, y), (mark, style)) for y, row in rows for x, mark in enumerate(row))

    def _draw_segment(self, canvas: Canvas, tile: Tile) -> None:
        size = len(canvas)
        snake = self._palette.snake(tile.owner)
        first, width = drawings.BODY[size]
        ways = [(way.dx, way.dy) for way in (tile.ahead, tile.back) if way]
        tail = _turned(drawings.TAIL[width], tile.ahead) if tile.ahead and not tile.back else None
        pattern = SNAKE_LOOKS[tile.owner].pattern
        is_upright = bool(tile.ahead and tile.ahead.dy)
        for y in range(-first, size - first):
            for x in range(-first, size - first):
                arm = (x >= width) - (x < 0), (y >= width) - (y < 0)
                if not (arm in ways if arm != (0, 0) else not tail or tail[y][x] == "#"):
                    continue
                along, across = (y, x) if is_upright else (x, y)
                is_marked = tile.back and 0 <= across < width
                is_marked = (
                    is_marked and pattern[2 * across // width][3 * (along + first) // size] == "#"
                )
                canvas[y + first][x + first] = snake.marking if is_marked else snake.body

    def _stamp(self, canvas: Canvas, drawing: drawings.Drawing, colour: Colour) -> None:
        palette = self._palette
        (red, green, blue) = colour
        inks: Mapping[str, Colour] = {
            "#": colour,
            "+": palette.shade((red, green, blue), WHITE, 0.4),
            "-": mix((red, green, blue), BLACK, 0.4) if palette.has_shades else BLACK,
            "w": self._ink(WHITE, 7),
            "k": BLACK,
            "g": self._ink(rgb(_LEAF), 2),
            "r": rgb(palette.theme.food),
            "y": rgb(palette.theme.bonus),
        }
        for row, marks in zip(canvas, drawing, strict=True):
            row[:] = [inks.get(mark, floor) for floor, mark in zip(row, marks, strict=True)]

    def _ink(self, colour: RGB, among_eight: int) -> Colour:
        return colour if self._palette.has_shades else rgb(among_eight)


def _turned(drawing: drawings.Drawing, way: Direction) -> drawings.Drawing:
    """Return a drawing that points right as it looks when it points this way."""
    if way.dx + way.dy < 0:
        drawing = tuple(row[::-1] for row in drawing)
    return tuple(map("".join, zip(*drawing, strict=True))) if way.dy else drawing


def _eyeless(size: int, way: Direction | None) -> drawings.Drawing:
    head = _turned(drawings.HEAD[size], way or Direction.UP)
    return tuple(re.sub("[wk]", "#", row) for row in head)


def _centred(glyphs: Sequence[Glyph], size: int) -> Labels:
    left = (size - len(glyphs)) // 2
    row = (size - 1) // 4
    return tuple(((left + offset, row), glyph) for offset, glyph in enumerate(glyphs))


@cache
def half_blocks(top: Pixels, bottom: Pixels) -> tuple[Glyph, ...]:
    """Return two rows of pixels as one of characters.

    Only the lower half-block is used. In many fonts the upper one leaves a line above itself.
    """
    return tuple(
        (" ", Style(upper)) if upper == lower else ("▄", Style(upper, lower))
        for upper, lower in zip(top, bottom, strict=True)
    )
