"""How each item on the floor looks and sounds. Every display draws from this table."""

from math import atan2, hypot, tau
from typing import NamedTuple

from snakeduel.ui.cues import Cue

Colour = tuple[int, int, int]


class Disc(NamedTuple):
    """A circle in an item's picture. Lengths are in cells, from the centre."""

    x: float
    y: float
    radius: float
    shade: float = 0  # of the item's colour: -1 is black and 1 is white
    colour: Colour | None = None  # instead of the item's

    def covers(self, x: float, y: float) -> bool:
        return hypot(x - self.x, y - self.y) <= self.radius


class Star(NamedTuple):
    """A star in an item's picture, with a point at the top."""

    points: int
    radius: float
    shade: float = 0
    colour: Colour | None = None

    def covers(self, x: float, y: float) -> bool:
        between_points = atan2(x, -y) / tau * self.points % 1
        nearness = abs(2 * between_points - 1)  # 1 at a point, and 0 half-way to the next
        return hypot(x, y) <= self.radius * (0.48 + 0.52 * nearness)


class ItemLook(NamedTuple):
    """The picture of one kind of item."""

    colour: str  # a field of the theme
    text: str  # two columns
    ascii: str
    halves: str  # in half a character with no colour: the top, the bottom, both
    shapes: tuple[Disc | Star, ...]  # in pixels, back to front
    cue: Cue  # when it is taken
    tile_kind: int  # the nearer of the two that every guest knows: 3 is food and 4 a bonus
    inverse: bool = False  # the text is on a block of the colour


_LEAF = (96, 190, 96)
ITEM_LOOKS = {
    "food": ItemLook(
        colour="food",
        text="● ",
        ascii="@ ",
        halves="*.:",
        shapes=(
            Disc(0, 0.05, 0.35, -0.3),
            Disc(-0.02, 0.03, 0.31),
            Disc(-0.13, -0.07, 0.07, 0.65),
            *(Disc(x, -0.32, 0.075, colour=_LEAF) for x in (0.03, 0.07, 0.12, 0.16)),
        ),
        cue=Cue.EAT,
        tile_kind=3,
    ),
    "bonus": ItemLook(
        colour="bonus",
        text="$$",
        ascii="$$",
        halves="$$$",
        shapes=(Star(5, 0.5, -0.3), Star(5, 0.4)),
        cue=Cue.BONUS,
        tile_kind=4,
        inverse=True,
    ),
}
