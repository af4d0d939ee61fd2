"""The editor's cursor and brushes: what a key or the mouse does to the map."""

from enum import Enum, auto
from typing import NamedTuple

from snakeduel.arena.grid import Cell, GameMap
from snakeduel.mapmaking import drawing
from snakeduel.ui.map_document import MapDocument


class Pen(Enum):
    """What is done to each cell that the cursor passes over."""

    DRAW = auto()
    ERASE = auto()


class Shape(Enum):
    """A thing that is placed by its two ends. The value is its name."""

    LINE = "line"
    BOX = "box"
    FILLED_BOX = "filled box"
    ERASED_BOX = "erased box"
    PORTAL = "portal"
    SHUT_DOORS = "line of shut doors"
    OPEN_DOORS = "line of open doors"


class Outline(NamedTuple):
    """A shape that is not placed yet. Its other end is at the cursor."""

    shape: Shape
    start: Cell


SPAWN = "Spawn"
BRUSHES: dict[str, Pen | Shape | None] = {
    "Wall": Pen.DRAW,
    "Line": Shape.LINE,
    "Box": Shape.BOX,
    SPAWN: None,
    "Portal": Shape.PORTAL,
    "Door": Shape.SHUT_DOORS,
    "Erase": Pen.ERASE,
}


class Brushes:
    """The cursor, the chosen brush and any stroke in progress, which together edit the map.

    Every edit is repeated on its mirror images, as `symmetry` says.
    """

    def __init__(self, document: MapDocument) -> None:
        self._document = document
        self.brush = "Wall"
        self.symmetry = "rotate" if document.is_new else drawing.symmetry_of(document.map)
        self.cursor = document.map.width // 2, document.map.height // 2
        self.pen: Pen | None = None  # while the arrow keys leave a trail
        self.outline: Outline | None = None
        # These three describe the mouse, while one of its buttons is down on the map.
        self._pressed_at: Cell | None = None
        self._stroke: Pen | None = None
        self._places_on_release = False

    @property
    def _map(self) -> GameMap:
        return self._document.map

    @property
    def is_busy(self) -> bool:
        """Whether there is something for `cancel` to stop."""
        return bool(self.pen or self.outline or self._stroke)

    @property
    def is_dragging(self) -> bool:
        return self._pressed_at is not None

    def cancel(self) -> None:
        """Drop the outline, lift the pen, and take back a stroke that the mouse is making."""
        if self._stroke:
            self._document.history.cancel_stroke()
        self.pen = None
        self.outline = None
        self.let_go()

    def take(self, brush: str) -> None:
        self.let_go()
        self.cancel()
        self.brush = brush

    def take_pen(self, pen: Pen) -> None:
        """Put this pen down at the cursor, or lift it if it is down."""
        self.outline = None
        self.pen = None if self.pen is pen else pen
        if self.pen:
            self._paint([self.cursor], pen)

    def move(self, dx: int, dy: int) -> None:
        before = self.cursor
        self.jump((before[0] + dx, before[1] + dy))
        if self.pen:
            self._paint(drawing.line_cells(before, self.cursor), self.pen)

    def jump(self, cell: Cell) -> None:
        """Put the cursor on the nearest cell of the map, and draw nothing."""
        x = max(0, min(cell[0], self._map.width - 1))
        y = max(0, min(cell[1], self._map.height - 1))
        self.cursor = x, y

    def use(self) -> None:
        """Use the brush at the cursor. The wall brush erases here, if the cell is not bare."""
        tool = BRUSHES[self.brush]
        if self.outline:
            self._place(self.outline)
        elif isinstance(tool, Shape):
            self.mark_end(tool)
        elif tool is Pen.DRAW and self._is_bare(self.cursor):
            self._paint([self.cursor], Pen.DRAW)
        elif tool:
            self.erase()
        elif self.cursor in self._map.spawns:
            self.turn_spawn()
        else:
            self._change(drawing.with_spawn_added(self._map, self.cursor, self.symmetry))

    def _is_bare(self, cell: Cell) -> bool:
        return self._map.is_floor(cell) and cell not in (*self._map.spawns, *self._map.doors)

    def erase(self) -> None:
        self._paint([self.cursor], Pen.ERASE)

    def put_spawn(self, number: int) -> None:
        self._change(drawing.with_spawn(self._map, number, self.cursor, self.symmetry))

    def turn_spawn(self) -> None:
        self._change(drawing.with_spawn_turned(self._map, self.cursor, self.symmetry))

    def mark_end(self, shape: Shape) -> None:
        """Start this shape at the cursor, or place it if it has been started."""
        if self.outline and self.outline.shape is shape:
            self._place(self.outline)
        else:
            self.outline = Outline(shape, self.cursor)
            self.pen = None

    def press(self, cell: Cell, is_right: bool) -> None:
        """A mouse button goes down. The left one uses the brush, and the right one erases."""
        self.let_go()
        self.jump(cell)
        self._pressed_at = self.cursor
        tool = Pen.ERASE if is_right else BRUSHES[self.brush]
        if self.outline and not is_right:
            self._places_on_release = True  # this is the second of two clicks
        elif isinstance(tool, Pen):
            self.outline = None
            self._stroke = tool
            self._paint([self.cursor], tool, joins_stroke=True)
        else:
            self.use()

    def drag(self, cell: Cell) -> None:
        if self._pressed_at is None:  # the button went down somewhere else, such as the palette
            return
        before = self.cursor
        self.jump(cell)
        if self._stroke:
            self._paint(drawing.line_cells(before, self.cursor), self._stroke, joins_stroke=True)
        elif self.outline and self.cursor != self._pressed_at:
            self.outline = self.outline._replace(start=self._pressed_at)
            self._places_on_release = True

    def release(self) -> None:
        outline = self.outline if self._places_on_release else None
        self.let_go()
        if outline:
            self._place(outline)

    def let_go(self) -> None:
        """Forget the mouse button, so that dragging it further does nothing."""
        self._document.history.end_stroke()
        self._pressed_at = None
        self._stroke = None
        self._places_on_release = False

    @property
    def marked_cells(self) -> set[Cell]:
        """The cells that the outline would cover, or else the cursor's."""
        if not self.outline:
            return {self.cursor}
        return drawing.images(self._map, self._cells_of(self.outline), self.symmetry)

    def _cells_of(self, outline: Outline) -> list[Cell]:
        shape, start = outline
        if shape is Shape.PORTAL:
            return [start, self.cursor]
        if shape in (Shape.LINE, Shape.SHUT_DOORS, Shape.OPEN_DOORS):
            return drawing.line_cells(start, self.cursor)
        return drawing.box_cells(start, self.cursor, filled=shape is not Shape.BOX)

    def _place(self, outline: Outline) -> None:
        self.outline = None
        shape, start = outline
        if shape is Shape.PORTAL:
            self._change(drawing.with_portal(self._map, start, self.cursor, self.symmetry))
        elif shape in (Shape.SHUT_DOORS, Shape.OPEN_DOORS):
            cells = drawing.images(self._map, self._cells_of(outline), self.symmetry)
            self._change(drawing.with_doors(self._map, cells, shape is Shape.SHUT_DOORS))
        else:
            pen = Pen.ERASE if shape is Shape.ERASED_BOX else Pen.DRAW
            self._paint(self._cells_of(outline), pen)

    def _paint(self, cells: list[Cell], pen: Pen, joins_stroke: bool = False) -> None:
        edit = drawing.with_walls if pen is Pen.DRAW else drawing.erased
        painted = edit(self._map, drawing.images(self._map, cells, self.symmetry))
        self._document.history.change(painted, joins_stroke)

    def _change(self, game_map: GameMap) -> None:
        self._document.history.change(game_map)
