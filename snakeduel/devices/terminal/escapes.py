"""Escape sequences from blessed: the shortest that moves the cursor or changes the style."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, cast

from snakeduel.devices.terminal.style import Colour, Spot, Style
from snakeduel.devices.themes import BASIC_NUMBERS, rgb

if TYPE_CHECKING:
    from blessed import Terminal

TRUE_COLOUR = 1 << 24


class Escapes:
    """Escape sequences for one terminal. blessed is slow to build them, so they are kept."""

    def __init__(self, term: Terminal) -> None:
        self._term = term
        self.colours: int = term.number_of_colors
        self.clear = str(term.clear)
        self.restyle = cache(self._restyle)
        self._colour = cache(self._colour_sequence)
        # blessed takes 0.1 ms to build each cursor move, so one move is built and used as a
        # template for the rest.
        self._move_form = term.move_xy(1110, 2220).replace("1111", "{0}").replace("2221", "{1}")
        self._right, self._left, self._down, self._up = (
            move(1111).replace("1111", "{}").format
            for move in (term.move_right, term.move_left, term.move_down, term.move_up)
        )
        self._move_by = cache(self._relative_move)

    def move(self, cursor: Spot | None, to: Spot) -> str:
        if cursor is not None:
            right = to[0] - cursor[0]
            down = to[1] - cursor[1]
            if down == 0 or (-3 <= right <= 0 and abs(down) <= 9):
                return self._move_by(right, down)
        return self._move_form.format(to[0] + 1, to[1] + 1)

    def _relative_move(self, right: int, down: int) -> str:
        term = self._term
        across = along = ""
        if right > 0:
            across = term.cuf1 if right == 1 else self._right(right)
        elif right < 0:
            across = term.cub1 * -right if right >= -3 else self._left(-right)
        if down > 0:
            along = self._down(down)  # cud1 is a line feed, which also returns the carriage
        elif down < 0:
            along = term.cuu1 if down == -1 else self._up(-down)
        return f"{across}{along}"

    def _restyle(self, old: Style | None, new: Style, is_blank: bool) -> tuple[str, Style]:
        """Return the sequence, and the style that it leaves in force."""
        term = self._term
        parts: list[str] = []
        new = new._replace(icon=None)
        if old and is_blank and not new.reverse:
            new = new._replace(fore=old.fore, bold=old.bold)  # neither shows on a space
        if old and old.reverse and not new.reverse and term.rmso == "\x1b[27m":
            parts.append(term.rmso)
            old = old._replace(reverse=False)
        # Anything else is turned off by turning everything off.
        if old is None or any(was and not now for was, now in zip(old, new, strict=True)):
            parts = [term.normal]
            old = Style()
        if new.bold and not old.bold:
            parts.append(term.bold)
        if new.reverse and not old.reverse:
            parts.append(term.reverse)
        if new.fore != old.fore:
            parts.append(self._colour(new.fore, is_background=False))
        if new.back != old.back:
            parts.append(self._colour(new.back, is_background=True))
        return "".join(parts), new

    def _colour_sequence(self, colour: Colour, is_background: bool) -> str:
        term = self._term
        # With 16 or 88 colours, blessed's nearest to our dark blue would be black.
        is_basic = self.colours < 256 and colour in BASIC_NUMBERS
        number = BASIC_NUMBERS[colour] if is_basic else term.rgb_downconvert(*colour)
        # A colour that is in the palette goes by its number, in half the bytes.
        if self.colours == TRUE_COLOUR and rgb(number) != colour:
            return str(term.on_color_rgb(*colour) if is_background else term.color_rgb(*colour))
        if self.colours >= 256:  # COLORTERM may promise more than the terminal's description has
            return f"\x1b[{48 if is_background else 38};5;{number}m"
        paint = cast(Callable[[int], str], term.on_color if is_background else term.color)
        return str(paint(number))

    def in_palette(self, colour: Colour) -> Colour:
        return rgb(self._term.rgb_downconvert(*colour))
