"""What is on the terminal now, and the fewest bytes that change it."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from snakeduel.devices.themes import DEFAULT

Spot = tuple[int, int]  # column and row, from 0


class Style(NamedTuple):
    """A character's colours and weight."""

    back: int = DEFAULT
    fore: int = DEFAULT
    bold: bool = False
    reverse: bool = False


# The second column of a wide character holds "".
Glyph = tuple[str, Style]


class Ink:
    """A copy of the terminal's screen, cursor and style."""

    def __init__(self, columns: int) -> None:
        self._columns = columns
        self._shown: dict[Spot, Glyph] = {}
        self._cursor: Spot | None = None
        self._style: Style | None = None

    def write(self, glyphs: Iterable[tuple[Spot, Glyph]]) -> str:
        shown = self._shown
        # A change of colour costs more than a move, so each colour is done in one go.
        changed = [(g[1], s[1], s[0], g) for s, g in glyphs if shown.get(s) != g]
        changed.sort()
        out = []
        cursor, pen = self._cursor, self._style
        for style, row, column, glyph in changed:
            character = glyph[0]
            shown[column, row] = glyph
            if not character:
                continue
            if cursor != (column, row):
                out.append(_move(cursor, column, row))
            if style != pen:
                sequence, pen = _restyle(pen, style, character == " ")
                out.append(sequence)
            out.append(character)
            # Terminals disagree about the last column, and about the width of unusual characters.
            certain = column + 1 < self._columns and _is_narrow(character)
            cursor = (column + 1, row) if certain else None
        self._cursor, self._style = cursor, pen
        return "".join(out)


def _is_narrow(character: str) -> bool:
    return len(character) == 1 and (character < "\u0300" or "─" <= character <= "●")


def _move(cursor: Spot | None, column: int, row: int) -> str:
    if cursor and cursor[1] == row:
        by = column - cursor[0]
        return f"\x1b[{by}C" if by > 0 else f"\x1b[{-by}D"
    if cursor == (column + 2, row - 1):  # the cell below the one just drawn
        return "\b\b\x1b[B"
    return f"\x1b[{row + 1};{column + 1}H"


@cache
def _restyle(old: Style | None, new: Style, blank: bool) -> tuple[str, Style]:
    """Return the sequence, and the style that it leaves in force."""
    if old and blank and not new.reverse:
        new = new._replace(fore=old.fore, bold=old.bold)  # neither shows on a space
    codes = []
    if old is None or old.bold > new.bold or old.reverse > new.reverse:
        codes, old = ["0"], Style()
    codes += ["1"] * (new.bold > old.bold) + ["7"] * (new.reverse > old.reverse)
    for base, before, colour in ((30, old.fore, new.fore), (40, old.back, new.back)):
        if colour != before:
            basic = base + (9 if colour == DEFAULT else colour)
            codes.append(f"{base + 8};5;{colour}" if colour >= 8 else str(basic))
    return (f"\x1b[{';'.join(codes)}m" if codes else ""), new
