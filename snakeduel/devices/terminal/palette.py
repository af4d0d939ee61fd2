"""A theme's colours, and the shades of them that this terminal can show."""

from typing import NamedTuple

from snakeduel.devices.terminal.escapes import TRUE_COLOUR, Escapes
from snakeduel.devices.terminal.style import OWN_COLOUR, Colour, Style
from snakeduel.devices.themes import BLACK, EIGHT_COLOURS, RGB, WHITE, Theme, mix, rgb
from snakeduel.view.board import Tile
from snakeduel.view.looks import ITEM_LOOKS

BASIC_PORTALS = 5, 2, 7, 1  # the basic colours that the walls and two snakes do not use


class SnakeColours(NamedTuple):
    """The colours of one snake.

    All are in the 256-colour palette, whose sequences are short, since every tick writes them.
    """

    body: Colour
    marking: Colour
    head: Colour


class Palette:
    """The colours to draw with, for one theme on one terminal.

    Themes and shades need 256 colours or more. A terminal with fewer gets EIGHT_COLOURS, and on a
    terminal with no colour, every colour is OWN_COLOUR.
    """

    def __init__(self, theme: Theme, escapes: Escapes) -> None:
        self.has_colour = escapes.colours >= 8
        self.has_shades = escapes.colours >= 256
        self.has_true_colour = escapes.colours == TRUE_COLOUR
        self.theme = theme if self.has_shades else EIGHT_COLOURS.dressed(theme.chosen)
        self._escapes = escapes
        self.page = self.of(self.theme.page)
        self.panel = self.of(self.theme.panel)
        self.floor = tuple(map(self.of, self.theme.floor))
        self._snakes: dict[int, SnakeColours] = {}

    def of(self, number: int) -> Colour:
        return rgb(number) if self.has_colour else OWN_COLOUR

    def shade(self, colour: RGB, towards: RGB, share: float) -> Colour:
        """Return a colour mixed with a share of another, or unmixed if there are no shades."""
        if not self.has_colour:
            return OWN_COLOUR
        return mix(colour, towards, share) if self.has_shades else colour

    def block(self, colour: Colour) -> Style:
        """Dark characters on a block of colour."""
        return Style(colour, self.floor[0]) if self.has_colour else Style(reverse=True)

    def face(self, player: int) -> Style:
        """Return the style of a head: dark eyes on the player's colour."""
        if not self.has_colour:
            return Style(reverse=True)
        eyes = self.floor[0] if self.theme.is_dark else BLACK  # as on the body, which saves bytes
        return Style(self.snake(player).head, eyes)

    def snake(self, player: int) -> SnakeColours:
        if player not in self._snakes:
            theme = self.theme
            body = rgb(self.theme.players[player])
            if self.has_shades:
                marking = self._escapes.in_palette(mix(body, BLACK, 0.28))
                head = self._escapes.in_palette(theme.head_of(player))
                self._snakes[player] = SnakeColours(body, marking, head)
            else:
                number = theme.players[player]
                numbers = number, theme.wall if number == theme.crash else theme.crash, number
                self._snakes[player] = SnakeColours(*map(self.of, numbers))
        return self._snakes[player]

    def item(self, tile: Tile) -> RGB:
        look = ITEM_LOOKS[tile.item]
        # With eight colours, an item that is a solid block is white, since the other colours would
        # look like a snake.
        is_white = look.inverse and not self.has_shades
        return rgb(self.theme.text if is_white else getattr(self.theme, look.colour))

    def portal(self, tile: Tile) -> RGB:
        if self.has_shades:
            return self.theme.portal_of(tile.owner)
        return rgb(BASIC_PORTALS[(tile.owner - ord("A")) % len(BASIC_PORTALS)])

    def wall(self, chequer: int) -> Colour:
        return self.shade(
            rgb(self.theme.wall), WHITE, 0.04 * chequer if self.has_true_colour else 0
        )

    @property
    def numeral(self) -> Colour:
        """The floor under the countdown."""
        return self.theme.numeral if self.has_shades else self.of(self.theme.text)

    @property
    def open_edge(self) -> Colour:
        return self.shade(rgb(self.theme.portal), rgb(self.theme.floor[0]), 0.45)
