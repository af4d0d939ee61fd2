"""What is on the terminal now, and the few bytes that change it."""

from functools import lru_cache

from snakeduel.devices.terminal.escapes import Escapes
from snakeduel.devices.terminal.style import Layer, Spot, Style

FEW_STYLES = 16  # up to this many in a frame, the cheapest order is searched for


class ScreenCopy:
    """A copy of the terminal's screen, cursor and style."""

    def __init__(self, columns: int, escapes: Escapes) -> None:
        self._columns, self._escapes = columns, escapes
        self._shown: Layer = {}
        self._cursor: Spot | None = None
        self._style: Style | None = None

    def update(self, glyphs: Layer) -> str:
        """Return what to write. A change of colour costs more than a move, so each is done once."""
        shown = self._shown
        by_style: dict[Style, list[tuple[int, int, str]]] = {}
        for spot, glyph in glyphs.items():
            if shown.get(spot) != glyph:
                shown[spot] = glyph
                if glyph[0]:
                    by_style.setdefault(glyph[1], []).append((spot[1], spot[0], glyph[0]))
        output: list[str] = []
        styles = sorted(by_style, reverse=True)
        while styles:
            style = min(styles, key=self._cost) if len(styles) <= FEW_STYLES else styles[-1]
            styles.remove(style)
            self._write(sorted(by_style[style]), style, output)
        return "".join(output)

    def _cost(self, style: Style) -> int:
        return len(self._escapes.restyle(self._style, style, False)[0])

    def _write(self, marks: list[tuple[int, int, str]], style: Style, output: list[str]) -> None:
        cursor, escapes = self._cursor, self._escapes
        for row, column, character in marks:
            if cursor != (column, row):
                output.append(escapes.move(cursor, (column, row)))
            if style != self._style:
                sequence, self._style = escapes.restyle(self._style, style, character == " ")
                output.append(sequence)
            output.append(character)
            # Terminals disagree about the last column, and about the width of unusual characters.
            is_certain = column + 1 < self._columns and _is_narrow(character)
            cursor = (column + 1, row) if is_certain else None
        self._cursor = cursor


@lru_cache(maxsize=1024)
def _is_narrow(character: str) -> bool:
    return len(character) == 1 and (character < "\u0300" or "─" <= character <= "●")
