"""How text looks as characters, and which pictures go with it, on one terminal."""

from collections.abc import Sequence
from functools import lru_cache

from wcwidth import iter_graphemes

from snakeduel.arena.grid import Direction
from snakeduel.devices.terminal.block_tiles import BlockTiles
from snakeduel.devices.terminal.character_tiles import CharacterTiles
from snakeduel.devices.terminal.charsets import Charset
from snakeduel.devices.terminal.escapes import Escapes
from snakeduel.devices.terminal.palette import Palette
from snakeduel.devices.terminal.style import Colour, Content, Glyph, Style
from snakeduel.devices.themes import Theme
from snakeduel.text import columns, pad, printable
from snakeduel.view.board import Kind, Mark, Tile
from snakeduel.view.view import Role, Span


class Glyphs:
    """The characters for text and tiles, in one theme."""

    def __init__(
        self,
        theme: Theme,
        charset: Charset,
        escapes: Escapes,
        cell_pixels: tuple[int, int] | None = None,
    ) -> None:
        """Set up the characters for a theme and a terminal.

        `cell_pixels` is the size of a character, and is given if boards and icons are pictures.
        """
        self.cell_pixels = cell_pixels
        self.charset = charset
        self.escapes = escapes
        self.palette = Palette(theme, escapes)
        self.characters = CharacterTiles(self.palette, charset)
        has_pixels = charset.has_half_blocks and self.palette.has_colour
        self.blocks = BlockTiles(self.palette, self.small) if has_pixels else None
        self.in_scenery = lru_cache(maxsize=8)(self._in_scenery)
        self.span = lru_cache(maxsize=1024)(self._span)
        self.stamp = lru_cache(maxsize=8192)(self._stamp)

    def _in_scenery(self, name: str) -> "Glyphs":
        return Glyphs(self.palette.theme.in_scenery(name), self.charset, self.escapes)

    def small(self, tile: Tile) -> tuple[Glyph, ...]:
        """Return a tile as two characters, which is also how it appears in a line of text."""
        return self.characters.rows(tile._replace(marked=Mark.NONE), 0, None, 2)[0]

    def _stamp(
        self, content: Content, beside: Content | None, is_odd_row: int, scale: int
    ) -> tuple[tuple[int, int, Glyph], ...]:
        """Return a cell's characters, each with its column and row from the cell's corner.

        At an odd scale, `beside` is the cell that it shares a row of characters with, if any.
        """
        rows: Sequence[Sequence[Glyph]]
        if self.blocks and scale != 2:
            rows = self.blocks.rows(content, beside, bool(is_odd_row), scale)
        elif scale > 1:
            rows = self.characters.rows(*content, scale)
        elif is_odd_row and beside:
            rows = [[self.characters.shared(beside[0], content[0])]]
        else:
            rows = [[self.characters.shared(content[0], beside[0] if beside else None)]]
        return tuple((x, y, glyph) for y, row in enumerate(rows) for x, glyph in enumerate(row))

    def _span(self, span: Span, back: Colour) -> list[Glyph]:
        """One glyph for each column of the span."""
        palette = self.palette
        if span.role in (Role.SWATCH, Role.ITEM):
            tile = Tile(Kind.BODY, span.player, Direction.RIGHT, Direction.LEFT)
            if span.role is Role.ITEM:
                tile = Tile(Kind.ITEM, item=span.text)
            gap = " ", Style(back)
            if self.cell_pixels:
                return [(" ", Style(back, icon=tile)), gap, gap]
            return [*self.small(tile), gap]
        text = self.charset.shown(printable(span.text))
        if span.width:
            text = pad(text, span.width, span.right)
        if span.role is Role.SELECTED:
            style = palette.block(palette.of(palette.theme.title))
        else:
            colour = palette.of(palette.theme.colour_of(span))
            style = Style(back, colour, bold=span.role is Role.TITLE)
        if text.isascii():
            return [(character, style) for character in text]
        glyphs: list[Glyph] = []
        for character in iter_graphemes(text):
            if width := columns(character):
                glyphs += [(character, style), ("", style)][:width]
        return glyphs

    def label(self, span: Span) -> list[Glyph]:
        """Return the glyphs of a name that is shown on the board."""
        glyphs = self.span(span._replace(text=f" {span.text} "), self.palette.panel)
        return [(character, style._replace(bold=True)) for character, style in glyphs]
