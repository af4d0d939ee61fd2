"""How text looks as characters, and which pictures go with it, on one terminal."""

from wcwidth import iter_graphemes

from snakeduel.arena.grid import Direction
from snakeduel.devices.terminal.block_tiles import BlockTiles
from snakeduel.devices.terminal.character_tiles import CharacterTiles
from snakeduel.devices.terminal.charsets import Charset
from snakeduel.devices.terminal.escapes import Escapes
from snakeduel.devices.terminal.palette import Palette
from snakeduel.devices.terminal.style import Colour, Glyph, Style
from snakeduel.devices.themes import Theme
from snakeduel.picture.board import Kind, Tile
from snakeduel.picture.view import Role, Span
from snakeduel.text import columns, pad, printable


class Glyphs:
    """The characters for text and tiles, in one theme."""

    def __init__(self, theme: Theme, charset: Charset, escapes: Escapes) -> None:
        self.charset, self.escapes = charset, escapes
        self.palette = Palette(theme, escapes)
        self.characters = CharacterTiles(self.palette, charset)
        has_pixels = charset.has_half_blocks and self.palette.has_colour
        self.blocks = BlockTiles(self.palette) if has_pixels else None

    def span(self, span: Span, back: Colour) -> list[Glyph]:
        """One glyph for each column of the span."""
        palette = self.palette
        if span.role is Role.SWATCH:
            segment = Tile(Kind.BODY, span.player, Direction.RIGHT, Direction.LEFT)
            return [*self.characters.rows(segment, 0, None, 2)[0], (" ", Style(back))]
        if span.role is Role.ITEM:
            item = Tile(Kind.ITEM, item=span.text)
            return [*self.characters.rows(item, 0, None, 2)[0], (" ", Style(back))]
        text = self.charset.shown(printable(span.text))
        if span.width:
            text = pad(text, span.width, span.right)
        if span.role is Role.SELECTED:
            style = palette.block(palette.of(palette.theme.title))
        else:
            colour = palette.of(palette.theme.colour_of(span))
            style = Style(back, colour, bold=span.role in (Role.TITLE, Role.COUNT))
        if text.isascii():
            return [(character, style) for character in text]
        glyphs: list[Glyph] = []
        for character in iter_graphemes(text):
            if width := columns(character):
                glyphs += [(character, style), ("", style)][:width]
        return glyphs

    def label(self, span: Span) -> list[Glyph]:
        """A name on the board."""
        glyphs = self.span(span._replace(text=f" {span.text} "), self.palette.panel)
        return [(character, style._replace(bold=True)) for character, style in glyphs]
