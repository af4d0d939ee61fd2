"""From one View to the next, as the rectangles of pixels that changed."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from PIL import Image

from snakeduel.arena.grid import Cell
from snakeduel.devices.glide import MOST_FRAMES
from snakeduel.devices.pixels.art import Look, sprite
from snakeduel.devices.pixels.board_looks import BoardLooks
from snakeduel.devices.pixels.scene import Grid, Scene, Sticker
from snakeduel.devices.themes import Theme, rgb
from snakeduel.input.pointer import Target
from snakeduel.view.board import Board
from snakeduel.view.placement import Box, overlap
from snakeduel.view.view import View


class Patch(NamedTuple):
    """A rectangle of new pixels."""

    left: int
    top: int
    image: Image.Image
    look: Look | None = None  # set if the patch is one whole tile, so a device can cache it


class Painter:
    """Remembers what is on a screen of pixels, so as to paint only what changes."""

    def __init__(self, width: int, height: int, theme: Theme) -> None:
        self.theme = theme
        self._scene = Scene(width, height, theme)
        self._view: View | None = None
        self._cells = BoardLooks(Board(0, 0), theme)
        self._grid: Grid | None = None
        self._overlay: list[Sticker] = []
        self._stickers: list[Sticker] = []

    def paint(self, view: View, progress: float = 1) -> list[Patch]:
        """Return the patches that change the screen from the previous view to this one.

        `progress` is how far the snakes have glided into the cells of the latest tick.
        """
        old, self._view = self._view, view
        old_grid = self._grid
        scene = self._scene
        if old is None or view.board is not self._cells.board or view.needs_new_layout(old):
            board, self._grid = scene.place_board(view) or (Board(0, 0), None)
            before = self._cells.looks
            self._cells = BoardLooks(board, self.theme)
            changed = [cell for cell, look in self._cells.looks.items() if before.get(cell) != look]
        else:
            step = round(progress * MOST_FRAMES) / MOST_FRAMES
            changed = self._cells.update(step) if self._grid else []
        is_whole = old is None or self._grid != old_grid
        may_tags_move = view.tags and changed  # tags move to keep clear of what is on the board
        if is_whole or (old and view.overlay != old.overlay) or may_tags_move:
            self._overlay = scene.overlay(view, self._grid)
        damage = self._restick(self._overlay + scene.margins(view))
        if is_whole:
            damage = [(0, 0, scene.width, scene.height)]
            changed = []
        return [*map(self._region, damage), *self._tiles(changed)]

    def under(self, x: int, y: int) -> Target:
        grid = self._grid
        scene = self._scene
        cell = ((x - grid.left) // grid.size, (y - grid.top) // grid.size) if grid else (-1, -1)
        line, words = scene.text_under(self._view or View(), x, y)
        return cell if self._cells.board.contains(cell) else None, line, words

    def _restick(self, stickers: list[Sticker]) -> list[Box]:
        """Swap the stickers, and return the boxes where they differ."""
        before = {(s.left, s.top, id(s.image)): s for s in self._stickers}
        after = {(s.left, s.top, id(s.image)): s for s in stickers}
        self._stickers = stickers
        boxes = {(before.get(key) or after[key]).box for key in before.keys() ^ after.keys()}
        width, height = self._scene.width, self._scene.height
        inside = {(max(0, a), max(0, b), min(width, c), min(height, d)) for a, b, c, d in boxes}
        return [box for box in inside if box[0] < box[2] and box[1] < box[3]]

    def _tiles(self, cells: list[Cell]) -> Iterator[Patch]:
        if not (grid := self._grid):
            return
        over = [sticker.box for sticker in self._overlay]
        for cell in cells:
            box = grid.box_of(cell)
            look = self._cells.looks[cell]
            if over and any(overlap(box, other) for other in over):
                yield self._region(box)
            else:
                yield Patch(box[0], box[1], sprite(look, grid.size, self.theme), look)

    def _region(self, box: Box) -> Patch:
        left, top, right, bottom = box
        image = Image.new("RGB", (right - left, bottom - top), rgb(self.theme.page))
        if grid := self._grid:
            size = grid.size
            xs = _cells_under(left - grid.left, right - grid.left, size, grid.width)
            ys = _cells_under(top - grid.top, bottom - grid.top, size, grid.height)
            for y in ys:
                for x in xs:
                    corner = grid.left + x * size - left, grid.top + y * size - top
                    image.paste(sprite(self._cells.looks[x, y], size, self.theme), corner)
        for sticker in self._stickers:
            if overlap(box, sticker.box):
                image.paste(sticker.image, (sticker.left - left, sticker.top - top), sticker.image)
        return Patch(left, top, image)


def _cells_under(start: int, end: int, size: int, count: int) -> range:
    return range(max(0, start // size), min(count, ceil(end / size)))
