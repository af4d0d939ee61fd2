"""Pictures by the kitty graphics protocol. Each image is sent once, and then placed many times.

Each row of the board has one image of its floor and walls. Any cell that looks different has an
image of its own on top. Only sending, placing and deleting are used, which every terminal with this
protocol has.

No image is deleted during a game. Asked to delete an image, older kitty also frees every other
image that is not on the screen, and Konsole frees nothing. So an image is freed by sending one
pixel in its place, and its id is then used again.
"""

import io
from base64 import b64encode
from collections import Counter
from collections.abc import Collection, Hashable
from typing import NamedTuple

from PIL import Image

from snakeduel.arena.grid import Cell
from snakeduel.devices.pixels.art import Look, sprite
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.pictures.layer import Pictures
from snakeduel.devices.terminal.placed_board import PlacedPicture
from snakeduel.devices.terminal.style import Spot, Style
from snakeduel.view.board import FLOOR, WALL, Board, Kind
from snakeduel.view.placement import Box

CHUNK = 4096  # the most base64 characters that one command may carry
# Past either limit, the images that have been out of use longest are freed.
MOST_IMAGES = 800
MOST_PIXELS = 8_000_000
_GROUND = 0
_ON_TOP = 1


class Strip(NamedTuple):
    """An image of tiles side by side. Its holes are boxes of pixels that stay clear."""

    looks: tuple[Look, ...]
    size: int
    holes: tuple[Box, ...] = ()


class _Placement(NamedTuple):
    """An image on the screen."""

    what: Strip | Style
    image: int
    number: int


def _command(keys: str, payload: str = "") -> str:
    return f"\x1b_G{keys},q=2;{payload}\x1b\\"


class KittyPictures(Pictures):
    """Remembers which images the terminal has, and where each is placed."""

    can_glide = True

    def __init__(self, glyphs: Glyphs) -> None:
        super().__init__(glyphs)
        self._images: dict[Strip | Style, tuple[int, int]] = {}  # id and pixels, oldest use first
        self._pixels = 0
        self._uses: Counter[int] = Counter()
        self._board_placements: dict[Hashable, _Placement] = {}  # by row or by cell
        self._icon_placements: dict[Hashable, _Placement] = {}  # by spot
        self._ground: dict[int, tuple[Look, ...]] = {}  # by row
        self._ground_of: Board | None = None
        self._free_ids: list[int] = []
        self._last_placement = 0

    def _replace_board(self, placed: PlacedPicture | None) -> str:
        placements = self._board_placements
        output = "".join([self._remove(placements, slot) for slot in list(placements)])
        self._ground_of = None
        return output + self._draw_board(placed, (), ()) if placed else output

    def _draw_board(
        self, placed: PlacedPicture, cells: Collection[Cell], spots: Collection[Spot]
    ) -> str:
        board = placed.board
        output = []
        rows = {y for y in range(board.height) if spots and self._row_meets(placed, y, spots)}
        if board is not self._ground_of:
            self._ground_of = board
            rows = set(range(board.height))
            self._ground = {y: self._ground_row(y) for y in rows}
        # Text may have erased the row's image where it was written, so all of it is placed again.
        for y in sorted(rows):
            is_erased = self._row_meets(placed, y, spots)
            output.append(self._show(placed, y, (0, y), self._ground[y], _GROUND, is_erased))
            output += [self._show_cell(placed, (x, y), is_erased) for x in range(board.width)]
        output += [self._show_cell(placed, cell) for cell in cells]
        return "".join(output) + self._forget_old_images()

    def _ground_row(self, y: int) -> tuple[Look, ...]:
        looks = (self._cells.looks[x, y] for x in range(self._cells.board.width))
        return tuple(
            look._replace(tile=WALL if look.tile.kind is Kind.WALL else FLOOR, piece=None)
            for look in looks
        )

    @staticmethod
    def _row_meets(placed: PlacedPicture, y: int, spots: Collection[Spot]) -> bool:
        _, top, _, bottom = placed.box_of((0, y))
        return any(top <= row < bottom for _, row in spots)

    def _show_cell(self, placed: PlacedPicture, cell: Cell, again: bool = False) -> str:
        look = self._cells.looks[cell]
        if look == self._ground[cell[1]][cell[0]]:
            return self._remove(self._board_placements, cell)
        return self._show(placed, cell, cell, (look,), _ON_TOP, again)

    def _show(
        self,
        placed: PlacedPicture,
        slot: Hashable,
        first: Cell,
        looks: tuple[Look, ...],
        layer: int,
        again: bool,
    ) -> str:
        x = placed.left * self._width + first[0] * placed.size
        y = placed.top * self._height + first[1] * placed.size
        holes = self._holes_in(x, y, len(looks) * placed.size, placed.size) if self._holes else ()
        strip = Strip(looks, placed.size, holes)
        shown = self._board_placements.get(slot)
        if shown and shown.what == strip and not again:
            return ""
        return self._place(self._board_placements, slot, strip, x, y, layer)

    def _holes_in(self, x: int, y: int, width: int, height: int) -> tuple[Box, ...]:
        across, down = self._width, self._height
        return tuple(
            (column * across - x, row * down - y, (column + 1) * across - x, (row + 1) * down - y)
            for row in range(y // down, (y + height - 1) // down + 1)
            for column in range(x // across, (x + width - 1) // across + 1)
            if (column, row) in self._holes
        )

    def _draw_icons(self, gone: Collection[Spot], new: dict[Spot, Style]) -> str:
        placements = self._icon_placements
        output = [self._remove(placements, spot) for spot in gone]
        for (column, row), style in new.items():
            x, y = column * self._width, row * self._height
            output.append(self._place(placements, (column, row), style, x, y, _ON_TOP))
        return "".join(output) + self._forget_old_images()

    def _place(
        self,
        placements: dict[Hashable, _Placement],
        slot: Hashable,
        what: Strip | Style,
        x: int,
        y: int,
        layer: int,
    ) -> str:
        """Put an image at this pixel of the screen, in place of what the slot had."""
        output = self._remove(placements, slot)
        if what not in self._images:
            output = self._send(what) + output
        image, _ = self._images[what] = self._images.pop(what)  # which makes it the newest
        self._last_placement = self._last_placement % 2**31 + 1
        placements[slot] = _Placement(what, image, self._last_placement)
        self._uses[image] += 1
        (column, right) = divmod(x, self._width)
        (row, down) = divmod(y, self._height)
        keys = f"a=p,i={image},p={self._last_placement},X={right},Y={down},z={layer},C=1"
        return output + self._escapes.move(None, (column, row)) + _command(keys)

    def _remove(self, placements: dict[Hashable, _Placement], slot: Hashable) -> str:
        if not (old := placements.pop(slot, None)):
            return ""
        self._uses[old.image] -= 1
        return _command(f"a=d,d=i,i={old.image},p={old.number}")

    def _send(self, what: Strip | Style) -> str:
        image = self._picture(what) if isinstance(what, Strip) else self._icon(what)
        number = self._free_ids.pop() if self._free_ids else len(self._images) + 1
        self._images[what] = number, image.width * image.height
        self._pixels += image.width * image.height
        file = io.BytesIO()
        image.save(file, "PNG", compress_level=3)
        data = b64encode(file.getvalue()).decode()
        commands = []
        keys = f"a=t,f=100,i={number},"
        for start in range(0, len(data), CHUNK):
            has_more = int(start + CHUNK < len(data))
            commands.append(_command(f"{keys}m={has_more}", data[start : start + CHUNK]))
            keys = ""
        return "".join(commands)

    def _picture(self, strip: Strip) -> Image.Image:
        size = strip.size
        image = Image.new("RGBA" if strip.holes else "RGB", (size * len(strip.looks), size))
        for index, look in enumerate(strip.looks):
            image.paste(sprite(look, size, self._theme), (index * size, 0))
        for hole in strip.holes:
            image.paste((0, 0, 0, 0), hole)
        return image

    def _forget_old_images(self) -> str:
        if len(self._images) <= MOST_IMAGES and self._pixels <= MOST_PIXELS:
            return ""
        unused = [what for what, (image, _) in self._images.items() if not self._uses[image]]
        return "".join(map(self._forget, unused[: (len(unused) + 1) // 2]))

    def _forget(self, what: Strip | Style) -> str:
        image, pixels = self._images.pop(what)
        self._pixels -= pixels
        del self._uses[image]
        self._free_ids.append(image)
        return _command(f"a=t,f=24,s=1,v=1,i={image}", "AAAA")

    def remove_all(self) -> str:
        ids = range(1, len(self._images) + len(self._free_ids) + 1)
        return "".join(_command(f"a=d,d=I,i={image}") for image in ids)
