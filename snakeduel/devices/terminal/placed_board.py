"""A board at its place on the terminal, as large as fits."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import NamedTuple

from snakeduel.arena.grid import Cell
from snakeduel.devices.terminal import drawings
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.style import Content, Layer, Spot
from snakeduel.view.board import FLOOR, Board, Kind, Tile
from snakeduel.view.placement import Box

SCALES = (1, 2, *drawings.SIZES)
SMALLEST_TILE = 6  # pixels; a picture with smaller tiles is no clearer than text
LARGEST_TILE = 96
MOST_PICTURED_CELLS = 10_000  # each may need a picture of its own, which a terminal has to keep


class PlacedBoard(NamedTuple):
    """A board that is drawn with characters, and its place on the terminal.

    A cell is `scale` columns wide and `scale` half-rows high, which makes it square.
    """

    board: Board
    left: int
    top: int
    scale: int
    glyphs: Glyphs

    @classmethod
    def within(cls, board: Board, area: Box, glyphs: Glyphs) -> "PlacedBoard":
        left, top, right, bottom = area

        def largest(margin: int) -> int:
            columns, rows = right - left - 2 * margin, bottom - top - 2 * margin
            most = min(columns // board.width, 2 * rows // board.height)
            return max(
                (s for s in SCALES if s <= most and (glyphs.blocks or s % 2 == 0)), default=1
            )

        # Leave no room for the frame if that would shrink a cell to half a character.
        scale = largest(1) if board.needs_frame and largest(1) > 1 else largest(0)
        _, _, width, height = cls(board, 0, 0, scale, glyphs).box
        return cls(board, (left + right - width) // 2, (top + bottom - height) // 2, scale, glyphs)

    def box_of(self, cell: Cell) -> Box:
        """Every character that the cell has a part in."""
        x = cell[0] * self.scale
        y = cell[1] * self.scale
        scale = self.scale
        left = self.left + x
        return left, self.top + y // 2, left + scale, self.top + ceil((y + scale) / 2)

    def cell_at(self, spot: Spot) -> Cell | None:
        cell = (spot[0] - self.left) // self.scale, 2 * (spot[1] - self.top) // self.scale
        return cell if self.board.contains(cell) else None

    @property
    def box(self) -> Box:
        _, _, right, bottom = self.box_of((self.board.width - 1, self.board.height - 1))
        return self.left, self.top, right, bottom

    def draw(self, cells: Iterable[Cell]) -> Layer:
        _, left, top, scale, glyphs = self
        layer: Layer = {}
        glanced = self.glanced_tiles() if self.board.glances else {}
        for cell in cells:
            x, y = cell
            # At an odd scale, a cell shares a row of characters with the one above or below.
            beside = self._content(x, y ^ 1, glanced) if scale % 2 else None
            content = self._content(x, y, glanced)
            if self.board.panes:
                glyphs = self.glyphs.in_scenery(self.board.pane_scenery(cell))
            corner_x, corner_y = left + x * scale, top + y * scale // 2
            for right, down, glyph in glyphs.stamp(content, beside, y % 2, scale):
                layer[corner_x + right, corner_y + down] = glyph
        return layer

    def glanced_tiles(self) -> dict[Cell, Tile]:
        """Return the tiles that show where each head is about to turn, by cell.

        They are drawn in place of the board's own tiles.
        """
        board = self.board
        tiles = {}
        has_faces = self.scale > 1 or not self.glyphs.blocks
        for seat, (cell, turns) in board.glances.items():
            if has_faces:
                tiles[cell] = board.at(cell)._replace(ahead=turns[-1])
                continue
            for way in turns:  # a head of one pixel reaches out instead
                cell = (cell[0] + way.dx) % board.width, (cell[1] + way.dy) % board.height
                if board.at(cell) == FLOOR:
                    tiles[cell] = Tile(Kind.BODY, seat)
        return tiles

    def _content(self, x: int, y: int, glanced: Mapping[Cell, Tile]) -> Content | None:
        """Return what a cell shows, or None for the row just below the board."""
        board = self.board
        cell = (x, y)
        if y == board.height:
            return None
        return glanced.get(cell) or board.tiles.get(cell, FLOOR), (x + y) % 2, board.way_out(cell)


class PlacedPicture(NamedTuple):
    """A board that is shown as a picture, whose top left corner is at a character's corner."""

    board: Board
    left: int
    top: int
    size: int  # of a tile, in pixels
    cell_pixels: tuple[int, int]  # the size of a character

    @classmethod
    def within(
        cls, board: Board, area: Box, cell_pixels: tuple[int, int]
    ) -> "PlacedPicture | None":
        """Place the board as large as fits in the area. Return None if text would be better."""
        (left, top, right, bottom) = area
        (width, height) = cell_pixels
        across, down = (
            (right - left) * width // board.width,
            (bottom - top) * height // board.height,
        )
        size = min(across, down, LARGEST_TILE)
        if size < SMALLEST_TILE or board.width * board.height > MOST_PICTURED_CELLS:
            return None
        _, _, columns, rows = cls(board, 0, 0, size, cell_pixels).box
        return cls(
            board,
            (left + right - columns + 1) // 2,
            (top + bottom - rows + 1) // 2,
            size,
            cell_pixels,
        )

    def box_of(self, cell: Cell) -> Box:
        """Return every character that the cell has a part in."""
        (width, height) = self.cell_pixels
        size = self.size
        x, y = self.left * width + cell[0] * size, self.top * height + cell[1] * size
        return x // width, y // height, ceil((x + size) / width), ceil((y + size) / height)

    def cell_at(self, spot: Spot) -> Cell | None:
        """Return the cell under the middle of this character."""
        width, height = self.cell_pixels
        x, y = (spot[0] - self.left + 0.5) * width, (spot[1] - self.top + 0.5) * height
        cell = int(x // self.size), int(y // self.size)
        return cell if self.board.contains(cell) else None

    @property
    def geometry(self) -> tuple[int, ...]:
        return self.board.width, self.board.height, self.left, self.top, self.size

    @property
    def box(self) -> Box:
        _, _, right, bottom = self.box_of((self.board.width - 1, self.board.height - 1))
        return self.left, self.top, right, bottom
