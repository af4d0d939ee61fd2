"""What one character of the screen holds."""

from typing import NamedTuple

from snakeduel.arena.grid import Direction
from snakeduel.view.board import Tile

Spot = tuple[int, int]  # column and row, from 0
Colour = tuple[int, ...]  # red, green and blue, or nothing for the terminal's own
OWN_COLOUR: Colour = ()


class Style(NamedTuple):
    """A character's colours and weight."""

    back: Colour = OWN_COLOUR
    fore: Colour = OWN_COLOUR
    bold: bool = False
    reverse: bool = False
    icon: Tile | None = None  # a tile whose picture covers this character and the next


# The second column of a wide character holds "".
Glyph = tuple[str, Style]
Layer = dict[Spot, Glyph]


# A tile, its square of the floor's chequer, and the way from it across an edge that wraps.
Content = tuple[Tile, int, Direction | None]
