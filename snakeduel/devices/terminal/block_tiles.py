"""Tiles as small square pictures, in which a pixel is half a character."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from snakeduel.arena.grid import Direction
from snakeduel.devices.terminal.palette import Palette
from snakeduel.devices.terminal.style import Colour, Glyph, Style
from snakeduel.devices.themes import BLACK, RGB, WHITE, mix, rgb
from snakeduel.picture.board import NUMERAL, Kind, Tile
from snakeduel.picture.looks import ITEM_LOOKS, Disc, Shape

Pixels = tuple[Colour, ...]
Paint = Callable[[int, int], Colour]

# Whether a pixel of a segment's middle square is marked, for each player. `last` is its far side.
_MARKINGS: tuple[Callable[[int, int, int], bool], ...] = (
    lambda x, y, last: False,
    lambda x, y, last: _in_middle(x, last) and _in_middle(y, last),
    lambda x, y, last: x == last // 2,
    lambda x, y, last: x + y == last,
    lambda x, y, last: y == last // 2,
    lambda x, y, last: x in (0, last) or y in (0, last),
    lambda x, y, last: x == y == last,
    lambda x, y, last: x + y >= last,
)
_BOLDER = 1.15  # so few pixels need all of the cell
_SAMPLES = (-0.375, -0.125, 0.125, 0.375)  # across a pixel, to smooth a shape's edge


class Sprite(NamedTuple):
    """A cell's picture, and perhaps a character in the middle of it."""

    rows: tuple[Pixels, ...]
    label: Glyph | None = None


class BlockTiles:
    """Pictures for cells of any number of columns. They need colour and half-blocks."""

    def __init__(self, palette: Palette) -> None:
        self._palette = palette
        self.sprite = cache(self._sprite)

    def _sprite(self, tile: Tile, chequer: int, edge: Direction | None, size: int) -> Sprite:
        """`chequer` alternates over the board, and `edge` is the way out of an edge that wraps."""
        palette = self._palette
        if size == 1:
            return Sprite(((self._dot(tile, chequer, edge),),))
        paint = self._painter(tile, chequer, edge, size)
        rows = [[paint(x, y) for x in range(size)] for y in range(size)]
        if tile.marked:
            for n in range(size):
                rows[0][n] = rows[-1][n] = rows[n][0] = rows[n][-1] = rgb(palette.theme.title)
        label = None
        if sign := _sign(tile, size):
            label = sign, palette.block(palette.item(tile))._replace(bold=True)
        elif tile.kind is Kind.PORTAL:
            label = chr(tile.owner), Style(palette.page, palette.portal(tile), bold=True)
        elif tile.kind is Kind.HEAD and not tile.back:  # no body shows whose it is
            label = str(tile.owner + 1), palette.block(palette.snake(tile.owner).head)
        return Sprite(tuple(map(tuple, rows)), label)

    def _dot(self, tile: Tile, chequer: int, edge: Direction | None) -> Colour:
        palette = self._palette
        if tile.kind is Kind.HEAD:
            return palette.snake(tile.owner).head
        if tile.kind is Kind.BODY:
            # There is no room for a marking, so every other snake is striped.
            is_dark = not tile.back or (tile.owner % 2 and chequer)
            snake = palette.snake(tile.owner)
            return snake.marking if is_dark and palette.has_shades else snake.body
        if tile.kind is Kind.WALL:
            return palette.wall(0)
        if tile.kind is Kind.PORTAL:
            return palette.portal(tile)
        if tile.kind is Kind.ITEM:
            return palette.item(tile)
        if tile.kind is Kind.CRASH:
            return rgb(palette.theme.crash)
        if tile == NUMERAL:
            return palette.numeral
        if edge and chequer and palette.has_shades:
            return mix(rgb(palette.theme.portal), rgb(palette.theme.floor[0]), 0.7)
        return palette.floor[0]

    def _painter(self, tile: Tile, chequer: int, edge: Direction | None, size: int) -> Paint:
        palette, floor = self._palette, rgb(self._palette.theme.floor[chequer])
        if tile.kind is Kind.HEAD:
            return self._head(tile, floor, size)
        if tile.kind is Kind.BODY:
            return self._segment(tile, floor, size)
        if tile.kind is Kind.WALL:
            return lambda x, y: palette.wall(chequer)
        if _sign(tile, size):
            return lambda x, y: palette.item(tile)
        if tile.kind is Kind.ITEM:
            return self._shapes(ITEM_LOOKS[tile.item].shapes, palette.item(tile), floor, size)
        if tile.kind is Kind.CRASH:
            return self._burst(floor, size)
        if tile.kind is Kind.PORTAL:
            hole = Disc(0, 0, 0.27, colour=rgb(palette.theme.page))
            ring = Disc(0, 0, 0.46 if palette.has_shades else 0.53)
            return self._shapes((ring, hole), palette.portal(tile), floor, size)
        if tile == NUMERAL:
            return lambda x, y: palette.numeral
        if edge:
            return lambda x, y: palette.open_edge if _in_dash(x, y, edge, size) else floor
        return lambda x, y: floor

    def _head(self, tile: Tile, floor: Colour, size: int) -> Paint:
        snake = self._palette.snake(tile.owner)

        def paint(x: int, y: int) -> Colour:
            forward, aside = _facing(x, y, tile.ahead or Direction.UP, size)
            if aside > 0.5 - max(0, forward):
                return floor
            is_eye = size >= 5 and abs(forward + 0.01) <= 0.5 / size and 0.15 < aside < 0.3
            return self._palette.floor[0] if is_eye else snake.head

        return paint

    def _segment(self, tile: Tile, floor: Colour, size: int) -> Paint:
        """A gap runs down two sides or all four, so that a coil never becomes a slab."""
        snake = self._palette.snake(tile.owner)
        gap = 1 if size <= 5 else 2 * round(size / 7)
        first, width = gap // 2, size - gap
        ways = [way for way in (tile.ahead, tile.back) if way]

        def paint(x: int, y: int) -> Colour:
            x, y = x - first, y - first
            beyond = (x >= width) - (x < 0), (y >= width) - (y < 0)
            if beyond != (0, 0):
                return snake.body if any(beyond == (way.dx, way.dy) for way in ways) else floor
            if tile.back or not tile.ahead:
                return snake.marking if _MARKINGS[tile.owner](x, y, width - 1) else snake.body
            forward, aside = _facing(x, y, tile.ahead, width)
            if width == 2:  # too narrow to taper evenly
                return snake.body if forward > 0 or x == y else floor
            return snake.body if aside <= 0.3 + forward / 2 + 0.02 else floor

        return paint

    def _burst(self, floor: Colour, size: int) -> Paint:
        theme = self._palette.theme

        def paint(x: int, y: int) -> Colour:
            across, down = abs(2 * x + 1 - size), abs(2 * y + 1 - size)  # in half pixels
            if across + down <= size // 2:
                return rgb(theme.bonus)
            is_ray = across == down or (size >= 5 and min(across, down) == 0)
            return rgb(theme.crash) if is_ray or across + down <= size - 2 else floor

        return paint

    def _shapes(self, shapes: Sequence[Shape], base: RGB, floor: RGB, size: int) -> Paint:
        palette = self._palette

        def colour_at(x: float, y: float) -> RGB:
            for shape in reversed(shapes):
                if shape.covers(x / _BOLDER, y / _BOLDER):
                    if not palette.has_shades:
                        return floor if shape.colour == rgb(palette.theme.page) else base
                    tint = WHITE if shape.shade > 0 else BLACK
                    return shape.colour or mix(base, tint, abs(shape.shade))
            return floor

        def paint(x: int, y: int) -> Colour:
            found = [
                colour_at((x + 0.5 + dx) / size - 0.5, (y + 0.5 + dy) / size - 0.5)
                for dx in _SAMPLES
                for dy in _SAMPLES
            ]
            covering = Counter(colour for colour in found if colour != floor)
            if covering.total() < len(found) / 4:
                return floor
            colour = covering.most_common(1)[0][0]
            if covering.total() > len(found) * 0.6:
                return colour
            # One shade for all edges: finer blends turn to mud in a palette.
            return mix(colour, floor, 0.5) if palette.has_shades else floor

        return paint


def _sign(tile: Tile, size: int) -> str:
    return ITEM_LOOKS[tile.item].sign if tile.kind is Kind.ITEM and size < 7 else ""


def _in_middle(index: int, last: int) -> bool:
    return index == 0 if last == 1 else abs(2 * index - last) <= 1


def _facing(x: int, y: int, way: Direction, size: int) -> tuple[float, float]:
    """How far a pixel is ahead of the centre, and to either side, in cells."""
    right, down = (x + 0.5) / size - 0.5, (y + 0.5) / size - 0.5
    return right * way.dx + down * way.dy, abs(right * way.dy + down * way.dx) - 1e-9


def _in_dash(x: int, y: int, way: Direction, size: int) -> bool:
    """A dash on the very edge of the cell."""
    forward, aside = _facing(x, y, way, size)
    return forward > 0.5 - 1 / size and aside < 0.26


@cache
def half_blocks(top: Pixels, bottom: Pixels) -> tuple[Glyph, ...]:
    """Two rows of pixels as one of characters."""
    glyphs: list[Glyph] = []
    for upper, lower in zip(top, bottom, strict=True):
        if upper == lower:
            glyphs.append((" ", Style(upper)))
        elif sum(upper) > sum(lower):  # the darker is behind, where a font's gaps show least
            glyphs.append(("▀", Style(lower, upper)))
        else:
            glyphs.append(("▄", Style(upper, lower)))
    return tuple(glyphs)
