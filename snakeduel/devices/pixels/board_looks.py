"""What each cell of a board looks like in pixels, as the snakes glide from tick to tick."""

from collections.abc import Callable, Iterator

from snakeduel.arena.grid import DIRECTIONS, Cell
from snakeduel.devices.pixels.art import Look
from snakeduel.devices.pixels.pieces import at_rest, gliding
from snakeduel.devices.themes import Theme
from snakeduel.view.board import BARE, FLOOR, WALL, Board, Kind, Tile


class BoardLooks:
    """The look of each cell of one board, kept up to date as the board changes.

    The painter and a terminal's pictures both draw from it.
    """

    def __init__(self, board: Board, theme: Theme) -> None:
        self.board = board
        sceneries = "", BARE, *(pane.scenery for pane in board.panes)
        self._floors = {name: theme.in_scenery(name).floor for name in sceneries}
        self._has_frame = board.needs_frame
        self._moving: dict[Cell, Tile] = {}  # what the latest tick's cells held before it
        self._glances = board.glances  # as they were last drawn
        cells = ((x, y) for y in range(board.height) for x in range(board.width))
        self.looks = {cell: self._look(cell, 1) for cell in cells}

    def update(self, progress: float) -> list[Cell]:
        """Take in the board's changes, and return the cells whose look has changed.

        `progress` is how far the snakes have glided into the cells of the latest tick.
        """
        cells = set(self._moving)
        if self.board.changes:
            self._moving = dict(self.board.changes)
            cells.update(self._moving, self._beside_changed_walls())
        if self.board.glances != self._glances:
            glances = *self._glances.values(), *self.board.glances.values()
            cells.update(glance.head for glance in glances)
            self._glances = self.board.glances
        if progress >= 1:
            self._moving = {}
        changed = []
        for cell in cells:
            look = self._look(cell, progress)
            if self.looks[cell] != look:
                self.looks[cell] = look
                changed.append(cell)
        return changed

    def _beside_changed_walls(self) -> Iterator[Cell]:
        for (x, y), old in self._moving.items():
            if Kind.WALL in (old.kind, self.board.at((x, y)).kind):
                yield from filter(self.board.contains, ((x + d.dx, y + d.dy) for d in DIRECTIONS))

    def _look(self, cell: Cell, progress: float) -> Look:
        board = self.board
        (x, y) = cell
        tile = board.at(cell)
        scenery = board.pane_scenery(cell)
        floor = self._floors[scenery]
        if tile.kind is Kind.WALL:
            sides = _sides(cell, lambda near: board.at(near).kind is not Kind.WALL)
            return Look(floor[0], WALL._replace(marked=tile.marked), None, sides, scenery=scenery)
        old = self._moving.get(cell)
        piece = gliding(board, cell, old, progress) if old else at_rest(tile)
        if piece and piece.has_head and (glance := board.glances.get(piece.owner)):
            piece = piece._replace(gaze=glance.turns[-1])
        if tile.kind in (Kind.HEAD, Kind.BODY):
            if old and old.kind is Kind.ITEM:  # it shows until the head has glided over it
                tile = old
            else:
                tile = FLOOR._replace(marked=tile.marked) if tile.marked else FLOOR
        edges = _sides(cell, lambda near: not board.contains(near)) if self._has_frame else 0
        return Look(floor[(x + y) % 2], tile, piece, 0, board.way_out(cell), edges, scenery)


def _sides(cell: Cell, is_marked: Callable[[Cell], bool]) -> int:
    """Return a bit for each direction whose neighbour passes the test."""
    x, y = cell
    return sum(1 << bit for bit, d in enumerate(DIRECTIONS) if is_marked((x + d.dx, y + d.dy)))
