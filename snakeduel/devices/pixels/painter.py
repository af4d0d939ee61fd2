"""From one View to the next, as the rectangles of pixels that changed."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

from PIL import Image

from snakeduel.arena.grid import DIRECTIONS, Cell
from snakeduel.devices.pixels.art import Look, sprite
from snakeduel.devices.pixels.pieces import at_rest, gliding
from snakeduel.devices.pixels.scene import Grid, Scene, Sticker
from snakeduel.devices.themes import Theme, rgb
from snakeduel.picture.board import FLOOR, WALL, Board, Kind, Tile
from snakeduel.picture.placement import Box, overlap
from snakeduel.picture.view import View

GLIDE_STEPS = 12  # places between two cells; few enough that every sprite is soon cached


class Patch(NamedTuple):
    """A rectangle of new pixels."""

    left: int
    top: int
    image: Image.Image
    look: Look | None = None  # of a whole tile, for a device that keeps converted copies


class Painter:
    """Remembers what is on a screen of pixels, so as to paint only what changes."""

    def __init__(self, width: int, height: int, theme: Theme) -> None:
        self.theme = theme
        self._scene = Scene(width, height, theme)
        self._view: View | None = None
        self._board = Board(0, 0)
        self._grid: Grid | None = None
        self._looks: dict[Cell, Look] = {}
        self._moving: dict[Cell, Tile] = {}  # what the latest tick's cells held before it
        self._frame: list[Sticker] = []
        self._overlay: list[Sticker] = []
        self._stickers: list[Sticker] = []

    def paint(self, view: View, progress: float = 1) -> list[Patch]:
        """`progress` is how far the snakes have glided into the cells of the latest tick."""
        old, self._view = self._view, view
        old_grid, scene = self._grid, self._scene
        cells: Iterable[Cell] = list(self._moving)
        if old is None or view.board is not old.board or view.preview:
            self._board, self._grid = scene.place_board(view) or (Board(0, 0), None)
            self._frame = scene.frame(self._grid) if self._grid and self._board.needs_frame else []
            self._moving = {}
            cells = [(x, y) for y in range(self._board.height) for x in range(self._board.width)]
        elif self._grid and self._board.changes:
            self._moving = dict(self._board.changes)
            cells = {*cells, *self._moving, *self._beside_changed_walls()}
        if progress >= 1:
            self._moving = {}
        may_tags_move = view.tags and cells  # they keep clear of what is on the board
        if old is None or self._grid != old_grid or view.overlay != old.overlay or may_tags_move:
            self._overlay = scene.overlay(view, self._grid)
        damage = self._restick(self._frame + self._overlay + scene.margins(view))
        whole = old is None or self._grid != old_grid
        if whole:
            self._looks = {}
        changed = self._update_looks(cells, round(progress * GLIDE_STEPS) / GLIDE_STEPS)
        if whole:
            damage, changed = [(0, 0, scene.width, scene.height)], []
        return [*map(self._region, damage), *self._tiles(changed)]

    def under(self, x: int, y: int) -> tuple[Cell | None, int | None]:
        """The board's cell and the panel's line that are at this pixel."""
        cell = None
        if grid := self._grid:
            cell = (x - grid.left) // grid.size, (y - grid.top) // grid.size
        return cell if cell and self._board.contains(cell) else None, self._scene.hits.line_at(x, y)

    def _beside_changed_walls(self) -> Iterator[Cell]:
        for (x, y), old in self._moving.items():
            if Kind.WALL in (old.kind, self._board.at((x, y)).kind):
                yield from filter(
                    self._looks.__contains__, ((x + d.dx, y + d.dy) for d in DIRECTIONS)
                )

    def _restick(self, stickers: list[Sticker]) -> list[Box]:
        """Swap the stickers, and return the boxes where they differ."""
        before = {(s.left, s.top, id(s.image)): s for s in self._stickers}
        after = {(s.left, s.top, id(s.image)): s for s in stickers}
        self._stickers = stickers
        boxes = {(before.get(key) or after[key]).box for key in before.keys() ^ after.keys()}
        width, height = self._scene.width, self._scene.height
        inside = {(max(0, a), max(0, b), min(width, c), min(height, d)) for a, b, c, d in boxes}
        return [box for box in inside if box[0] < box[2] and box[1] < box[3]]

    def _update_looks(self, cells: Iterable[Cell], progress: float) -> list[Cell]:
        changed = []
        for cell in cells:
            look = self._look(cell, progress)
            if self._looks.get(cell) != look:
                self._looks[cell] = look
                changed.append(cell)
        return changed

    def _look(self, cell: Cell, progress: float) -> Look:
        board, (x, y) = self._board, cell
        tile, background = board.at(cell), self.theme.floor[(x + y) % 2]
        if tile.kind is Kind.WALL:
            around = (board.at((x + d.dx, y + d.dy)).kind for d in DIRECTIONS)
            sides = sum(1 << bit for bit, kind in enumerate(around) if kind is not Kind.WALL)
            return Look(self.theme.floor[0], WALL._replace(marked=tile.marked), None, sides)
        old = self._moving.get(cell)
        piece = gliding(board, cell, old, progress) if old else at_rest(tile)
        if tile.kind in (Kind.HEAD, Kind.BODY):
            if old and old.kind is Kind.ITEM:  # it shows until the head has glided over it
                tile = old
            else:
                tile = FLOOR._replace(marked=tile.marked)
        return Look(background, tile, piece, way_out=board.way_out(cell))

    def _tiles(self, cells: list[Cell]) -> Iterator[Patch]:
        if not (grid := self._grid):
            return
        over = [sticker.box for sticker in self._frame + self._overlay]
        for cell in cells:
            box, look = grid.box_of(cell), self._looks[cell]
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
                    image.paste(sprite(self._looks[x, y], size, self.theme), corner)
        for sticker in self._stickers:
            if overlap(box, sticker.box):
                image.paste(sticker.image, (sticker.left - left, sticker.top - top), sticker.image)
        return Patch(left, top, image)


def _cells_under(start: int, end: int, size: int, count: int) -> range:
    return range(max(0, start // size), min(count, ceil(end / size)))
