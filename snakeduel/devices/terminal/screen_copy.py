"""What is on the terminal now, and the few bytes that change it."""

from collections.abc import Iterable
from functools import lru_cache

from snakeduel.devices.terminal.escapes import Escapes
from snakeduel.devices.terminal.style import Layer, Spot, Style

FEW_STYLES = 16  # up to this many in a frame, the cheapest order is searched for

# A style, and whether only spaces are written in it, on which its foreground does not show.
Ink = tuple[Style, bool]


class ScreenCopy:
    """A copy of the terminal's screen, cursor and style."""

    def __init__(self, columns: int, escapes: Escapes) -> None:
        self._columns = columns
        self._escapes = escapes
        self._shown: Layer = {}
        self._cursor: Spot | None = None
        self._style: Style | None = None
        self._plan = lru_cache(maxsize=512)(self._make_plan)  # tick after tick has the same styles

    def update(self, glyphs: Layer) -> str:
        """Return the text that puts these glyphs on the screen, skipping any already there.

        A change of style takes more bytes than a cursor move, so the glyphs are grouped by style.
        """
        shown = self._shown
        marks: dict[Ink, list[tuple[int, int, str]]] = {}
        for spot, glyph in glyphs.items():
            if shown.get(spot) != glyph:
                character, style = shown[spot] = glyph
                if character:
                    ink = style, character == " "
                    marks.setdefault(ink, []).append((spot[1], spot[0], character))
        if not marks:
            return ""
        plan, self._style = self._plan(self._style, frozenset(marks))
        output = ""
        cursor = self._cursor
        move = self._escapes.move
        for restyling, inks in plan:
            output += restyling
            run = marks[inks[0]] if len(inks) == 1 else marks[inks[0]] + marks[inks[1]]
            run.sort()
            for row, column, character in run:
                if cursor != (column, row):
                    output += move(cursor, (column, row))
                output += character
                # Terminals disagree about the last column, and about the width of rare characters.
                is_narrow = (
                    character < "\u0300" or "←" <= character <= "↓" or "─" <= character <= "◓"
                )
                is_certain = is_narrow and len(character) == 1 and column + 1 < self._columns
                cursor = (column + 1, row) if is_certain else None
        self._cursor = cursor
        return output

    def _make_plan(
        self, current: Style | None, inks: frozenset[Ink]
    ) -> tuple[list[tuple[str, list[Ink]]], Style | None]:
        """Return each change of style with what is written in it, and the style that is left."""
        by_style: dict[Style, list[Ink]] = {}
        for ink in sorted(inks, key=lambda ink: (ink[0][:4], ink[1]), reverse=True):
            by_style.setdefault(ink[0], []).append(ink)

        def change_to(style: Style) -> tuple[str, Style]:
            is_blank = all(only_spaces for _, only_spaces in by_style[style])
            return self._escapes.restyle(current, style, is_blank)

        plan = []
        left = list(by_style)
        while left:
            is_few = len(left) <= FEW_STYLES
            style = min(left, key=lambda s: len(change_to(s)[0])) if is_few else left[-1]
            left.remove(style)
            restyling, current = change_to(style)
            plan.append((restyling, by_style[style]))
        return plan, current

    def forget(self, spots: Iterable[Spot]) -> None:
        """Have these characters written at their next update, even if they seem not to change."""
        for spot in spots:
            self._shown.pop(spot, None)

    def lose_cursor(self) -> None:
        self._cursor = None
