"""Pictures as sixel. Each change is sent again as a rectangle of whole characters.

Terminals that keep pictures with their text replace a character's pixels outright, so nothing
here relies on transparency. No rectangle needs more than a VT340's 16 colours, or is wider than
xterm allows by default.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import product
from math import dist

from PIL import Image

from snakeduel.arena.grid import Cell
from snakeduel.devices.pixels.art import Look, sprite
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.pictures.layer import Pictures
from snakeduel.devices.terminal.placed_board import PlacedPicture
from snakeduel.devices.terminal.style import Spot, Style
from snakeduel.devices.themes import RGB, rgb
from snakeduel.view.placement import Box

MOST_COLOURS = 16
LONGEST_SIDE = 960  # pixels
COLOURS_A_TILE = 7
MOST_TILES = 2000
_REPEAT = re.compile(rb"(.)\1{3,}")
_TO_CHARACTER = bytes(range(63, 127)).ljust(256)


class SixelPictures(Pictures):
    """Keeps the board as one image of palette indexes, and sends the parts that change."""

    def __init__(self, glyphs: Glyphs) -> None:
        super().__init__(glyphs)
        self._palette: list[RGB] = [rgb(self._theme.page)]
        self._canvas = Image.new("L", (1, 1))
        self._tile = lru_cache(MOST_TILES)(self._indexed_tile)
        self._encoded = lru_cache(MOST_TILES)(self._encode)

    def _replace_board(self, placed: PlacedPicture | None) -> str:
        if not placed:
            return ""
        left, top, right, bottom = placed.box
        self._canvas = Image.new("L", ((right - left) * self._width, (bottom - top) * self._height))
        return self._draw_board(placed, self._cells.looks, ())

    def _draw_board(
        self, placed: PlacedPicture, cells: Collection[Cell], spots: Collection[Spot]
    ) -> str:
        size = placed.size
        changed = set(spots)
        for cell in cells:
            tile = self._tile(self._cells.looks[cell], size)
            self._canvas.paste(tile, (cell[0] * size, cell[1] * size))
            left, top, right, bottom = placed.box_of(cell)
            changed.update([(x, y) for y in range(top, bottom) for x in range(left, right)])
        return "".join([self._rectangle(placed, box) for box in _boxes(changed - self._holes)])

    def _rectangle(self, placed: PlacedPicture, box: Box) -> str:
        left, top, right, bottom = box
        x, y = (left - placed.left) * self._width, (top - placed.top) * self._height
        width, height = (right - left) * self._width, (bottom - top) * self._height
        image = self._canvas.crop((x, y, x + width, y + height))
        fits = max(width, height) <= LONGEST_SIDE and image.getcolors(MOST_COLOURS)
        if fits or right - left == bottom - top == 1:
            return self._escapes.move(None, (left, top)) + self._encoded(image.tobytes(), width)
        if bottom - top == 1 or (width > height and right - left > 1):
            middle = (left + right) // 2
            halves = (left, top, middle, bottom), (middle, top, right, bottom)
        else:
            middle = (top + bottom) // 2
            halves = (left, top, right, middle), (left, middle, right, bottom)
        return "".join([self._rectangle(placed, half) for half in halves])

    def _draw_icons(self, gone: Collection[Spot], new: dict[Spot, Style]) -> str:
        images = {spot: self._indexed(self._icon(style)) for spot, style in new.items()}
        return "".join(
            self._escapes.move(None, spot) + self._encoded(image.tobytes(), image.width)
            for spot, image in images.items()
        )

    def _indexed_tile(self, look: Look, size: int) -> Image.Image:
        return self._indexed(sprite(look, size, self._theme))

    def _indexed(self, image: Image.Image) -> Image.Image:
        """Keep an image's commonest colours, and give each other pixel the nearest of those."""
        data = image.tobytes()
        pixels = list(zip(data[::3], data[1::3], data[2::3], strict=True))
        counts = Counter(pixels)
        kept: list[RGB] = []
        for colour, count in counts.most_common():
            # A rare colour that is near a kept one is only a smoothed edge.
            least_gap = 8 if count > len(pixels) / 20 else 70
            if len(kept) < COLOURS_A_TILE and all(dist(colour, k) > least_gap for k in kept):
                kept.append(colour)
        indexes = {colour: self._index_of(colour) for colour in kept}
        nearest = {c: indexes[min(kept, key=partial(dist, c))] for c in counts}
        return Image.frombytes("L", image.size, bytes(map(nearest.__getitem__, pixels)))

    def _index_of(self, colour: RGB) -> int:
        """Add the colour to the palette, unless that is full or has one that is nearly the same."""
        nearest = min(self._palette, key=partial(dist, colour))
        if dist(colour, nearest) > 6 and len(self._palette) < 256:
            self._palette.append(nearest := colour)
        return self._palette.index(nearest)

    def _encode(self, pixels: bytes, width: int) -> str:
        """Return the sixel sequence for rows of palette indexes."""
        height = len(pixels) // width
        used = sorted(set(pixels))
        bands = -(-height // 6)
        # Plane n has row n of every band of six rows, so that one colour takes six passes in all.
        rows = [pixels[start : start + width] for start in range(0, len(pixels), width)]
        planes = [b"".join(rows[n::6]) for n in range(6)]
        lines: list[list[bytes]] = [[] for _ in range(bands)]
        for register, index in enumerate(used):
            bits = 0
            marks = _marks_for(index)
            for n, plane in enumerate(planes):
                bits |= int.from_bytes(plane.translate(marks), "little") << n
            sixels = bits.to_bytes(bands * width, "little").translate(_TO_CHARACTER)
            for band, line in enumerate(lines):
                if part := sixels[band * width : (band + 1) * width].rstrip(b"?"):
                    line.append(b"#%d%s" % (register, part))
        data = _REPEAT.sub(_counted, b"-".join(map(b"$".join, lines))).decode()
        colours = "".join(_definition(n, self._palette[index]) for n, index in enumerate(used))
        return f'\x1bP0;1q"1;1;{width};{height}{colours}{data}\x1b\\'


def _counted(run: re.Match[bytes]) -> bytes:
    return b"!%d%s" % (len(run[0]), run[1])


@cache
def _marks_for(index: int) -> bytes:
    return bytes(value == index for value in range(256))


@cache
def _definition(register: int, colour: RGB) -> str:
    return f"#{register};2;" + ";".join(str(round(part / 2.55)) for part in colour)


def _boxes(spots: Iterable[Spot]) -> Iterator[Box]:
    """Cover exactly these characters with few boxes."""
    left_over = set(spots)
    for top, left in sorted((y, x) for x, y in left_over):
        if (left, top) in left_over:
            right, bottom = left + 1, top + 1
            while (right, top) in left_over:
                right += 1
            while left_over.issuperset([(x, bottom) for x in range(left, right)]):
                bottom += 1
            left_over.difference_update(product(range(left, right), range(top, bottom)))
            yield left, top, right, bottom
