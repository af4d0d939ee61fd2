"""The part of a frame that is pictures: the board, and the icons in lines of text.

A picture never lies under or over text, because terminals disagree about which should show. It
leaves a hole wherever there is text, and is written after the text of the same frame.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection

from PIL import Image

from snakeduel.arena.grid import Cell
from snakeduel.devices.pixels.art import Look, sprite
from snakeduel.devices.pixels.board_looks import BoardLooks
from snakeduel.devices.pixels.pieces import at_rest
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.placed_board import PlacedPicture
from snakeduel.devices.terminal.style import Layer, Spot, Style
from snakeduel.devices.themes import BLACK
from snakeduel.view.board import FLOOR, Board, Kind


class Pictures(ABC):
    """Works out which pictures have changed. A subclass writes the changes in its protocol."""

    can_glide = False

    def __init__(self, glyphs: Glyphs) -> None:
        assert glyphs.cell_pixels
        self._theme = glyphs.palette.theme
        self._escapes = glyphs.escapes
        self._width, self._height = glyphs.cell_pixels
        self._placed: PlacedPicture | None = None
        self._cells = BoardLooks(Board(0, 0), self._theme)
        self._holes: set[Spot] = set()
        self._icons: dict[Spot, Style] = {}

    def arrange(self, placed: PlacedPicture | None, text: Layer) -> tuple[str, set[Spot]]:
        """Show another board, or the same one under other text.

        Return what to write, and the characters whose text must first be written again to erase
        an old picture.
        """
        old_placed = self._placed
        old_looks = self._cells.looks
        old_holes = self._holes
        old_icons = self._icons
        self._placed = placed
        if (placed and placed.board) is not (old_placed and old_placed.board):
            self._cells = BoardLooks(placed.board if placed else Board(0, 0), self._theme)
        left, top, right, bottom = placed.box if placed else (0, 0, 0, 0)
        self._holes = {(x, y) for x, y in text if top <= y < bottom and left <= x < right}
        self._icons = {spot: style for spot, (_, style) in text.items() if style.icon}
        if placed and old_placed and placed.geometry == old_placed.geometry:
            looks = self._cells.looks
            cells = [] if looks is old_looks else [c for c in looks if old_looks[c] != looks[c]]
            output = self._draw_board(placed, cells, self._holes ^ old_holes)
            uncovered = self._holes - old_holes
        else:
            output = self._replace_board(placed)
            uncovered = (self._spots(old_placed) - old_holes) - (self._spots(placed) - self._holes)
        gone = {spot for spot, style in old_icons.items() if self._icons.get(spot) != style}
        uncovered |= gone | {(x + 1, y) for x, y in gone}
        # Erasing the old board may also erase an icon that is where it was.
        new = {
            spot: style
            for spot, style in self._icons.items()
            if spot not in old_icons or spot in uncovered
        }
        return output + self._draw_icons(gone, new), uncovered

    def follow(self, progress: float) -> str:
        """Return what to write for the board's changes, `progress` of the way into the tick."""
        cells = self._cells.update(progress)
        return self._draw_board(self._placed, cells, ()) if self._placed and cells else ""

    @staticmethod
    def _spots(placed: PlacedPicture | None) -> set[Spot]:
        left, top, right, bottom = placed.box if placed else (0, 0, 0, 0)
        return {(x, y) for y in range(top, bottom) for x in range(left, right)}

    def _icon(self, style: Style) -> Image.Image:
        """Return an icon's picture, which fills two characters."""
        assert style.icon
        image = Image.new("RGB", (2 * self._width, self._height), style.back or BLACK)
        size = min(image.size)
        tile = style.icon
        look = Look(None, tile)
        if tile.kind is Kind.BODY:
            look = Look(None, FLOOR, at_rest(tile._replace(kind=Kind.HEAD)))
        picture = sprite(look, size, self._theme)
        image.paste(picture, ((image.width - size) // 2, (image.height - size) // 2), picture)
        return image

    @abstractmethod
    def _replace_board(self, placed: PlacedPicture | None) -> str:
        """Draw a board that has another place or size than the last, if there is one."""

    @abstractmethod
    def _draw_board(
        self, placed: PlacedPicture, cells: Collection[Cell], spots: Collection[Spot]
    ) -> str:
        """Draw the cells whose looks have changed, and where holes have opened or closed."""

    @abstractmethod
    def _draw_icons(self, gone: Collection[Spot], new: dict[Spot, Style]) -> str: ...

    def remove_all(self) -> str:
        """Return the text that frees the images stored in the terminal, without clearing it."""
        return ""
