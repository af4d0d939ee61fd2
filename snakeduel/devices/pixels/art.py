"""The artwork of one tile. It is drawn large and scaled down, which smooths its edges."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, pi, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from snakeduel.arena.grid import DIRECTIONS, Direction
from snakeduel.devices.pixels.lettering import font
from snakeduel.devices.pixels.pieces import Piece
from snakeduel.devices.themes import BLACK, RGB, WHITE, Theme, mix, rgb
from snakeduel.view.board import JAW, NUMERAL, Kind, Tile
from snakeduel.view.looks import ITEM_LOOKS, SNAKE_LOOKS, Disc, ItemLook, Polygon, Shape

Point = tuple[float, float]  # in cells, from the centre

BODY_RADIUS = 0.39
HEAD_RADIUS = 0.47
MORTAR = (
    ((-1, -0.01), (1, 0.01)),
    ((-1, -0.5), (1, -0.48)),
    ((-0.26, -1), (-0.24, 0)),
    ((0.24, 0), (0.26, 1)),
)


class Look(NamedTuple):
    """Everything that decides a tile's pixels."""

    background: int | None  # its colour, or None for a clear background
    tile: Tile  # what lies there, under any snake
    piece: Piece | None = None
    open_sides: int = 0  # of a wall: a bit for each direction in which no wall joins it
    way_out: Direction | None = None  # across an edge that wraps
    deadly_sides: int = 0  # a bit for each direction in which the board has a solid edge
    scenery: str = ""  # set only where parts of the board have different sceneries


class _Pen:
    """Draws on one tile, with lengths in cells."""

    def __init__(self, size: int, background: int | None) -> None:
        self.size = size
        clear = background is None
        self.image = Image.new(
            "RGBA" if clear else "RGB", (size, size), background and rgb(background)
        )
        self.draw = ImageDraw.Draw(self.image)

    def _at(self, x: float, y: float) -> Point:
        return (x + 0.5) * self.size - 0.5, (y + 0.5) * self.size - 0.5

    def box(self, one: Point, other: Point, colour: RGB) -> None:
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, other, strict=True))
        self.draw.rectangle((self._at(left, top), self._at(right, bottom)), colour)

    def disc(self, centre: Point, radius: float, colour: RGB) -> None:
        x, y = centre
        self.draw.ellipse(
            (self._at(x - radius, y - radius), self._at(x + radius, y + radius)), colour
        )

    def stroke(self, points: Sequence[Point], radius: float, colour: RGB) -> None:
        """A round-ended line along rows and columns."""
        for (x, y), (to_x, to_y) in zip(points, [*points[1:], points[-1]], strict=True):
            self.disc((x, y), radius, colour)
            wide, tall = (radius, 0) if x == to_x else (0, radius)
            self.box((x - wide, y - tall), (to_x + wide, to_y + tall), colour)

    def polygon(self, corners: Sequence[Point], colour: RGB) -> None:
        self.draw.polygon([self._at(*corner) for corner in corners], colour)

    def shape(self, corners: int, radius: float, twist: float, colour: RGB) -> None:
        """A regular polygon, or a star if `corners` is negative."""
        count = corners if corners > 0 else -2 * corners
        points = []
        for n in range(count):
            reach = radius * (0.48 if corners < 0 and n % 2 else 1)
            angle = 2 * pi * (n / count + twist)
            points.append((reach * cos(angle), reach * sin(angle)))
        self.polygon(points, colour)


@lru_cache(maxsize=4096)
def sprite(look: Look, size: int, theme: Theme) -> Image.Image:
    theme = theme.in_scenery(look.scenery)
    zoom = 4 if size < 48 else 2
    pen = _Pen(size * zoom, look.background)
    _draw_thing(pen, look, theme)
    if look.piece:
        _draw_snake(pen, look.piece, theme)
    for bit, way in enumerate(DIRECTIONS):
        if look.deadly_sides >> bit & 1:
            inner = 0.42 * way.dx - way.dy, 0.42 * way.dy - way.dx
            pen.box(inner, (way.dx + way.dy, way.dy + way.dx), rgb(theme.wall))
    if look.tile.marked:
        edge = pen.size - 1
        colour = rgb(theme.of_mark(look.tile.marked))
        pen.draw.rectangle((0, 0, edge, edge), None, colour, max(zoom, pen.size // 8))
    return pen.image.reduce(zoom)


def _draw_thing(pen: _Pen, look: Look, theme: Theme) -> None:
    kind = look.tile.kind
    if look.way_out:
        _draw_way_out(pen, look.way_out, mix(rgb(theme.portal), rgb(theme.floor[0]), 0.45))
    if look.tile == NUMERAL:
        pen.disc((0, 0), 0.38, theme.numeral)  # round, so that it does not look like a wall
    elif kind is Kind.WALL:
        _draw_wall(pen, look.open_sides, theme)
    elif kind is Kind.PORTAL:
        colour = theme.portal_of(look.tile.owner)
        for radius, shade in ((0.49, 0.55), (0.43, 0), (0.34, 0.55), (0.29, 0.85)):
            pen.disc((0, 0), radius, mix(colour, BLACK, shade))
        middle = pen.size / 2
        face = font(max(1, round(pen.size * 0.42)), True)
        pen.draw.text((middle, middle), chr(look.tile.owner), WHITE, face, "mm")
    elif kind is Kind.ITEM:
        _draw_item(pen, ITEM_LOOKS[look.tile.item], theme)
    elif kind is Kind.CRASH:
        colour = rgb(theme.players[look.tile.owner])
        pen.disc((0, 0), 0.5, mix(colour, BLACK, 0.38))
        pen.disc((0, 0), 0.44, colour)
        _draw_shapes(pen, ITEM_LOOKS["dazed"].shapes, BLACK, scale=0.9)


def _draw_way_out(pen: _Pen, way: Direction, colour: RGB) -> None:
    """A small arrowhead that points off the board."""
    corners = [(0.44, 0), (0.22, 0.2), (0.22, -0.2)]
    pen.polygon([(a * way.dx + b * way.dy, a * way.dy + b * way.dx) for a, b in corners], colour)


def _draw_item(
    pen: _Pen, item: ItemLook, theme: Theme, centre: Point = (0, 0), scale: float = 1
) -> None:
    _draw_shapes(pen, item.shapes, rgb(getattr(theme, item.colour)), centre, scale)


def _draw_shapes(
    pen: _Pen, shapes: Sequence[Shape], base: RGB, centre: Point = (0, 0), scale: float = 1
) -> None:
    def at(x: float, y: float) -> Point:
        return centre[0] + scale * x, centre[1] + scale * y

    for shape in shapes:
        colour = mix(base, WHITE if shape.shade > 0 else BLACK, abs(shape.shade))
        if isinstance(shape, Disc):
            pen.disc(at(shape.x, shape.y), scale * shape.radius, shape.colour or colour)
        elif isinstance(shape, Polygon):
            pen.polygon([at(*corner) for corner in shape.corners], colour)
        else:
            pen.shape(-shape.points, shape.radius, -0.25, colour)


def _draw_wall(pen: _Pen, open_sides: int, theme: Theme) -> None:
    """A slab lit from above, with its front face showing along the bottom."""
    colour = rgb(theme.wall)
    pen.box((-1, -1), (1, 1), colour)
    if theme.scenery:
        _draw_shapes(pen, theme.scenery.shapes, colour)
    else:
        for one, other in MORTAR:
            pen.box(one, other, mix(colour, BLACK, 0.18))
    edges = {
        Direction.LEFT: ((-1, -1), (-0.43, 1), mix(colour, WHITE, 0.12)),
        Direction.RIGHT: ((0.43, -1), (1, 1), mix(colour, BLACK, 0.28)),
        Direction.UP: ((-1, -1), (1, -0.41), mix(colour, WHITE, 0.28)),
        Direction.DOWN: ((-1, 0.3), (1, 1), mix(colour, BLACK, 0.45)),
    }
    for direction, edge in edges.items():
        if open_sides >> DIRECTIONS.index(direction) & 1:
            pen.box(*edge)


def _draw_snake(pen: _Pen, piece: Piece, theme: Theme) -> None:
    def along(distance: float) -> Point:
        way = piece.ahead if distance > 0 else piece.back
        return (way.dx * abs(distance), way.dy * abs(distance)) if way else (0, 0)

    through_centre = piece.start <= 0 <= piece.end
    path = [along(piece.start), along(piece.end)]
    if through_centre:
        path.insert(1, (0, 0))
    colour = rgb(theme.players[piece.owner])
    dark = mix(colour, BLACK, 0.38)
    pen.stroke(path, BODY_RADIUS, dark)
    if piece.has_head:
        pen.disc(path[-1], HEAD_RADIUS, dark)
    pen.stroke(path, BODY_RADIUS - 0.06, colour)
    corners = SNAKE_LOOKS[piece.owner].corners
    twist = SNAKE_LOOKS[piece.owner].twist
    if not corners:
        pen.stroke(path, 0.1, mix(colour, WHITE, 0.3))
    elif through_centre:
        pen.shape(corners, 0.17 if corners > 4 else 0.25, twist, mix(colour, BLACK, 0.55))
    if piece.item in ITEM_LOOKS and piece.badge_at is not None:
        look = ITEM_LOOKS[piece.item]
        scale = 0.6 if piece.is_tail else 0.9
        _draw_item(pen, look, theme, along(piece.badge_at), scale)
    if piece.has_head and piece.ahead:
        _draw_face(pen, path[-1], piece.gaze or piece.ahead, colour, piece.item, theme)


def _draw_face(
    pen: _Pen, centre: Point, way: Direction, colour: RGB, item: str, theme: Theme
) -> None:
    def at(forward: float, side: float) -> Point:
        x, y = centre
        return x + forward * way.dx - side * way.dy, y + forward * way.dy + side * way.dx

    eyes_at = 0.11
    eyes_apart = 0.2
    pen.disc(centre, HEAD_RADIUS - 0.06, colour)
    if item == JAW:
        pen.disc(centre, 0.5, rgb(theme.food))
        pen.polygon([at(-0.2, 0), at(0.5, -0.42), at(0.5, 0.42)], mix(colour, BLACK, 0.85))
        for sign in (-1, 1):
            fang = at(0.14, 0.22 * sign), at(0.46, 0.4 * sign), at(0.36, 0.04 * sign)
            pen.polygon(fang, WHITE)
        eyes_at = -0.2
        eyes_apart = 0.27
    elif item:  # a ring, which leaves the head its own colour
        pen.disc(centre, 0.5, rgb(getattr(theme, ITEM_LOOKS[item].colour)))
        pen.disc(centre, 0.41, colour)
    for side in (-eyes_apart, eyes_apart):
        pen.disc(at(eyes_at, side), 0.17, mix(colour, BLACK, 0.38))
        pen.disc(at(eyes_at, side), 0.15, WHITE)
        pen.disc(at(eyes_at + 0.055, side), 0.085, BLACK)
