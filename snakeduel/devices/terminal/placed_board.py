"""A board at its place on the terminal, as large as fits."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from snakeduel.arena.grid import Cell
from snakeduel.devices.terminal.block_tiles import BlockTiles, Sprite, half_blocks
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.style import Layer, Spot
from snakeduel.picture.board import Board
from snakeduel.picture.placement import Box

LARGEST_CELL = 16  # columns; a board of a few cells would otherwise be all cell


class PlacedBoard(NamedTuple):
    """A cell is `scale` columns wide and `scale` half-rows high, which makes it square."""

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
            scale = min(columns // board.width, 2 * rows // board.height, LARGEST_CELL)
            return max(1, scale if glyphs.blocks else scale - scale % 2)

        # A frame gives way before the board is squeezed into half a character a cell.
        scale = largest(1) if board.needs_frame and largest(1) > 1 else largest(0)
        _, _, width, height = cls(board, 0, 0, scale, glyphs).box
        return cls(board, (left + right - width) // 2, (top + bottom - height) // 2, scale, glyphs)

    def box_of(self, cell: Cell) -> Box:
        """Every character that the cell has a part in."""
        x, y, scale = cell[0] * self.scale, cell[1] * self.scale, self.scale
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
        layer: Layer = {}
        for cell in cells:
            if self.glyphs.blocks and self.scale != 2:
                self._draw_blocks(cell, self.glyphs.blocks, layer)
            elif self.scale == 1:
                self._draw_shared(cell, layer)
            else:
                self._draw_characters(cell, layer)
        return layer

    def _draw_characters(self, cell: Cell, layer: Layer) -> None:
        board, (x, y), scale = self.board, cell, self.scale
        rows = self.glyphs.characters.rows(board.at(cell), (x + y) % 2, board.way_out(cell), scale)
        for row, glyphs in enumerate(rows, self.top + y * scale // 2):
            for column, glyph in enumerate(glyphs, self.left + x * scale):
                layer[column, row] = glyph

    def _draw_shared(self, cell: Cell, layer: Layer) -> None:
        board, x, y = self.board, cell[0], cell[1] - cell[1] % 2
        below = board.at((x, y + 1)) if y + 1 < board.height else None
        glyph = self.glyphs.characters.shared(board.at((x, y)), below)
        layer[self.left + x, self.top + y // 2] = glyph

    def _draw_blocks(self, cell: Cell, blocks: BlockTiles, layer: Layer) -> None:
        (x, y), scale = cell, self.scale
        left, top, _, bottom = self.box_of(cell)
        sprite = self._sprite(cell, blocks)
        pixels = list(sprite.rows)
        # At an odd scale, a cell shares a row of characters with the one above or below.
        starts_low = y * scale % 2
        if starts_low:
            pixels.insert(0, self._sprite((x, y - 1), blocks).rows[-1])
        if len(pixels) % 2:
            pixels.append(self._sprite((x, y + 1), blocks).rows[0])
        for row, upper, lower in zip(range(top, bottom), pixels[::2], pixels[1::2], strict=True):
            for column, glyph in enumerate(half_blocks(upper, lower), left):
                layer[column, row] = glyph
        if sprite.label:
            middle = (scale - 1) // 2
            layer[left + middle, top + (middle + starts_low) // 2] = sprite.label

    def _sprite(self, cell: Cell, blocks: BlockTiles) -> Sprite:
        board, (x, y) = self.board, cell
        if y == board.height:
            return Sprite(((self.glyphs.palette.page,) * self.scale,))
        return blocks.sprite(board.at(cell), (x + y) % 2, board.way_out(cell), self.scale)
