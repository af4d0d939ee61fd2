"""From one View to the next, as the text to write. A tick costs only what it changed."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import TYPE_CHECKING

from snakeduel.arena.grid import Cell
from snakeduel.devices.terminal.arrangement import Arrangement
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.placed_board import PlacedBoard, PlacedPicture
from snakeduel.devices.terminal.screen_copy import ScreenCopy
from snakeduel.devices.terminal.style import Layer, Spot, Style
from snakeduel.input.pointer import Target
from snakeduel.text import columns as text_columns
from snakeduel.view.board import Tile
from snakeduel.view.placement import words_at
from snakeduel.view.view import Line, View, line_columns

if TYPE_CHECKING:
    from snakeduel.devices.terminal.pictures.layer import Pictures


class Renderer:
    """Keeps the board, the overlay and the text as layers, and writes what changes on top."""

    def __init__(self, columns: int, rows: int, glyphs: Glyphs, protocol: str = "") -> None:
        """Start with a blank screen of this size.

        `protocol` is "kitty" or "sixel" if `glyphs` was made for pictures, and otherwise empty.
        """
        self._columns = columns
        self._rows = rows
        self._glyphs = glyphs
        self._protocol = protocol
        self._pictures: Pictures | None = None  # made only when needed, which keeps start-up quick
        self._screen = ScreenCopy(columns, glyphs.escapes)
        self._blank = " ", Style(glyphs.palette.page)
        self._view: View | None = None
        self._layout = Arrangement(View(), columns, rows, glyphs)
        self._ground: Layer = {}
        self._glanced: dict[Cell, Tile] = {}
        self._overlay: Layer = {}
        self._text: Layer = {}  # the header and the footer

    def render(self, view: View, progress: float = 1) -> str:
        """Return the text that changes the terminal from the previous view to this one.

        `progress` is how far the snakes have glided into the cells of the latest tick.
        """
        old, self._view = self._view, view
        if old is None or view.board is not old.board:
            return self._write(self._start_over(view))
        placed = self._layout.placed
        is_shrunk = view.has_preview and placed and placed.board is not view.board
        if view.needs_new_layout(old) or is_shrunk:
            # A new layout keeps the pictures' record of this board, so bring that up to date.
            has_changed = view.glide_ms or (view.board and view.board.changes)
            moved_on = self._pictures.follow(1) if self._pictures and has_changed else ""
            self._screen.lose_cursor()
            return moved_on + self._write(self._start_over(view))
        layout = self._layout
        has_moved = view.board and view.board.changes
        moved: Layer = {}
        if isinstance(layout.placed, PlacedBoard) and view.board:
            moved = layout.placed.draw([*view.board.changes, *self._glanced_anew(layout.placed)])
            self._ground.update(moved)
        rewritten: Layer = {}
        if view.header != old.header:
            rewritten.update(self._rewrite(old.header, view.header, layout.header_row))
        if view.footer != old.footer:
            rewritten.update(self._rewrite(old.footer, view.footer, layout.footer_row))
        if view.overlay != old.overlay or (view.tags and has_moved):
            overlay = layout.overlay(view)
            if overlay != self._overlay:
                rewritten.update(self._overlay | overlay)
                self._overlay = overlay
        glided = self._pictures.follow(progress) if self._pictures else ""
        if glided:
            self._screen.lose_cursor()
        if rewritten:
            return glided + self._write(moved | rewritten)
        return glided + self._screen.update(
            self._topmost(moved) if self._may_hide_the_board else moved
        )

    def _glanced_anew(self, placed: PlacedBoard) -> Iterable[Cell]:
        """Return the cells in which the sign of a coming turn has changed since the last frame."""
        if not self._glanced and not placed.board.glances:
            return ()
        before, self._glanced = self._glanced, placed.glanced_tiles()
        return {cell for cell, _ in before.items() ^ self._glanced.items()}

    @property
    def _may_hide_the_board(self) -> bool:
        return bool(self._overlay) or self._layout.overflows

    def _write(self, spots: Iterable[Spot]) -> str:
        """Bring these characters up to date, and then any pictures that the text has disturbed."""
        placed = self._layout.placed
        pictured = placed if isinstance(placed, PlacedPicture) else None
        text = self._on_screen(self._overlay | self._text) if self._protocol else {}
        if not self._pictures and (pictured or any(style.icon for _, style in text.values())):
            self._pictures = self._new_pictures()
        if not self._pictures:
            return self._screen.update(self._topmost(spots))
        pictures, uncovered = self._pictures.arrange(pictured, text)
        self._screen.forget(uncovered)
        output = self._screen.update(self._topmost([*spots, *uncovered]))
        if pictures:
            self._screen.lose_cursor()
        return output + pictures

    def _new_pictures(self) -> "Pictures":
        if self._protocol == "kitty":
            from snakeduel.devices.terminal.pictures.kitty import KittyPictures

            return KittyPictures(self._glyphs)
        from snakeduel.devices.terminal.pictures.sixel import SixelPictures

        return SixelPictures(self._glyphs)

    @property
    def shows_a_picture(self) -> bool:
        return isinstance(self._layout.placed, PlacedPicture)

    @property
    def can_glide(self) -> bool:
        return bool(self.shows_a_picture and self._pictures and self._pictures.can_glide)

    def remove_pictures(self) -> str:
        return self._pictures.remove_all() + self._glyphs.escapes.clear if self._pictures else ""

    @property
    def takes_mouse(self) -> bool:
        return bool(self._view and self._view.takes_mouse)

    def under(self, spot: Spot) -> Target:
        layout = self._layout
        (x, y) = spot
        view = self._view or View()
        if y == layout.footer_row:
            return None, None, words_at(view.footer, line_columns, self._columns, x)
        cell = layout.placed.cell_at(spot) if layout.placed else None
        return cell, *layout.hits.under(view.panel, line_columns, x, y)

    def _start_over(self, view: View) -> Iterator[Spot]:
        # Free the old layer first. On a large board, holding both would take tens of megabytes.
        self._ground = {}
        layout = self._layout = Arrangement(view, self._columns, self._rows, self._glyphs)
        self._ground = layout.ground()
        self._overlay = layout.overlay(view)
        placed = layout.placed
        self._glanced = placed.glanced_tiles() if isinstance(placed, PlacedBoard) else {}
        self._text = layout.centred(view.header, layout.header_row)
        self._text |= layout.centred(view.footer, layout.footer_row)
        return ((x, y) for y in range(self._rows) for x in range(self._columns))

    def _rewrite(self, old: Line, new: Line, row: int) -> Layer:
        changed: Layer = {}
        differing = [n for n, span in enumerate(new) if n >= len(old) or span != old[n]]
        if len(old) == len(new) and all(0 < old[n].width == new[n].width for n in differing):
            # Nothing has moved, so only the spans that differ are looked at.
            starts = [0, *accumulate([span.width or text_columns(span.text) for span in new])]
            left = max(0, (self._columns - starts[-1]) // 2)
            for n in differing:
                glyphs = self._glyphs.span(new[n], self._glyphs.palette.page)
                for x, glyph in enumerate(glyphs, left + starts[n]):
                    changed[x, row] = glyph
        else:
            changed = dict.fromkeys(((x, row) for x in range(self._columns)), self._blank)
            changed |= self._layout.centred(new, row)
        self._text.update(changed)
        return changed

    def _topmost(self, spots: Iterable[Spot]) -> Layer:
        """What is on top at each of these spots, leaving out any that are off the screen."""
        columns, rows = self._columns, self._rows
        text = self._text
        overlay = self._overlay
        ground = self._ground
        blank = self._blank
        return {
            spot: text.get(spot) or overlay.get(spot) or ground.get(spot, blank)
            for spot in spots
            if 0 <= spot[0] < columns and 0 <= spot[1] < rows
        }

    def _on_screen(self, layer: Layer) -> Layer:
        columns, rows = self._columns, self._rows
        return {
            at: glyph for at, glyph in layer.items() if 0 <= at[0] < columns and 0 <= at[1] < rows
        }
