"""From one View to the next, as the text to write. A tick costs only what it changed."""

from collections.abc import Iterable, Iterator

from snakeduel.arena.grid import Cell
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.layout import Layout
from snakeduel.devices.terminal.screen_copy import ScreenCopy
from snakeduel.devices.terminal.style import Layer, Spot, Style
from snakeduel.picture.view import Line, View, line_columns


class Renderer:
    """Keeps the board, the overlay and the text as layers, and writes what changes on top."""

    def __init__(self, columns: int, rows: int, glyphs: Glyphs) -> None:
        self._columns, self._rows, self._glyphs = columns, rows, glyphs
        self._screen = ScreenCopy(columns, glyphs.escapes)
        self._blank = " ", Style(glyphs.palette.page)
        self._view: View | None = None
        self._layout = Layout(View(), columns, rows, glyphs)
        self._ground: Layer = {}
        self._overlay: Layer = {}
        self._text: Layer = {}  # the header and the footer

    def render(self, view: View) -> str:
        old, self._view = self._view, view
        if old is None or view.board is not old.board or view.preview or old.preview:
            return self._screen.update(self._topmost(self._start_over(view)))
        layout = self._layout
        changed: Layer = {}
        if layout.placed and view.board and view.board.changes:
            changed = layout.placed.draw(view.board.changes)
            self._ground.update(changed)
        if view.header != old.header:
            changed.update(self._rewrite(old.header, view.header, layout.header_row))
        if view.footer != old.footer:
            changed.update(self._rewrite(old.footer, view.footer, layout.footer_row))
        may_tags_move = view.tags and view.board and view.board.changes
        if view.overlay != old.overlay or may_tags_move:
            changed.update(self._overlay)
            self._overlay = layout.overlay(view)
            changed.update(self._overlay)
        return self._screen.update(self._topmost(changed))

    @property
    def takes_mouse(self) -> bool:
        return bool(self._view and self._view.takes_mouse)

    def under(self, spot: Spot) -> tuple[Cell | None, int | None]:
        """The board's cell and the panel's line that are at this spot."""
        placed = self._layout.placed
        return placed.cell_at(spot) if placed else None, self._layout.hits.line_at(*spot)

    def _start_over(self, view: View) -> Iterator[Spot]:
        self._ground = {}  # on a large board, two at once would take tens of megabytes
        layout = self._layout = Layout(view, self._columns, self._rows, self._glyphs)
        self._ground, self._overlay = layout.ground(), layout.overlay(view)
        self._text = layout.centred(view.header, layout.header_row)
        self._text |= layout.centred(view.footer, layout.footer_row)
        return ((x, y) for y in range(self._rows) for x in range(self._columns))

    def _rewrite(self, old: Line, new: Line, row: int) -> Layer:
        changed: Layer = {}
        if len(old) == len(new) and all(
            0 < a.width == b.width for a, b in zip(old, new, strict=True) if a != b
        ):
            # Nothing has moved, so only the spans that differ are looked at.
            left = max(0, (self._columns - line_columns(new)) // 2)
            for index, span in enumerate(new):
                if span != old[index]:
                    glyphs = self._glyphs.span(span, self._glyphs.palette.page)
                    start = left + line_columns(new[:index])
                    changed.update({(x, row): glyph for x, glyph in enumerate(glyphs, start)})
        else:
            changed = dict.fromkeys(((x, row) for x in range(self._columns)), self._blank)
            changed |= self._layout.centred(new, row)
        self._text.update(changed)
        return changed

    def _topmost(self, spots: Iterable[Spot]) -> Layer:
        """What is on top at each of these spots, leaving out any that are off the screen."""
        text, overlay, ground, blank = self._text, self._overlay, self._ground, self._blank
        return {
            spot: text.get(spot) or overlay.get(spot) or ground.get(spot, blank)
            for spot in spots
            if self._on_screen(spot)
        }

    def _on_screen(self, spot: Spot) -> bool:
        return 0 <= spot[0] < self._columns and 0 <= spot[1] < self._rows
