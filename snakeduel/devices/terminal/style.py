"""What one character of the screen holds."""

from typing import NamedTuple

Spot = tuple[int, int]  # column and row, from 0
Colour = tuple[int, ...]  # red, green and blue, or nothing for the terminal's own
OWN_COLOUR: Colour = ()


class Style(NamedTuple):
    """A character's colours and weight."""

    back: Colour = OWN_COLOUR
    fore: Colour = OWN_COLOUR
    bold: bool = False
    reverse: bool = False


# The second column of a wide character holds "".
Glyph = tuple[str, Style]
Layer = dict[Spot, Glyph]
