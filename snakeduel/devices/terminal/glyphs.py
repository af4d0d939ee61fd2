"""How tiles and text look as characters, with whatever the terminal can do."""

from functools import cache

from wcwidth import iter_graphemes

from snakeduel.arena.grid import DIRECTIONS
from snakeduel.devices.terminal.ink import Glyph, Style
from snakeduel.devices.themes import DEFAULT, Theme, mix, nearest, rgb
from snakeduel.text import columns, pad, printable, to_ascii
from snakeduel.ui.board import Kind, Tile
from snakeduel.ui.item_looks import ITEM_LOOKS
from snakeduel.ui.view import Role, Span

# One pattern for each player, so that colour is never the only difference.
_SCALES = ("··", "<>", "==", "()", "++", "//", "[]", "xx")
_MONOCHROME_SCALES = ("██", "▒▒", *_SCALES[2:])
_ASCII_SCALES = ("oo", "%%", *_SCALES[2:])
_HEADS = dict(zip(DIRECTIONS, "▲►▼◄", strict=True))
_ASCII_HEADS = dict(zip(DIRECTIONS, "^>v<", strict=True))
_BOX, _ASCII_BOX = "┌┐└┘─│", "++++-|"
# Where two cells share a character and colour cannot split it: the top, the bottom, both.
_HALVES = {Kind.WALL: '"_#', Kind.CRASH: "XXX"}
_BODY_HALVES = ("9o8", "Yx%", "~-=", "Pb@")
_BLOCK_HALVES = ("▀▄█", "╨╥║", *_BODY_HALVES[2:])


class Glyphs:
    """The characters for tiles and text, in one theme."""

    def __init__(self, theme: Theme, unicode: bool) -> None:
        self.theme = theme
        self.unicode = unicode
        self.box = _BOX if unicode else _ASCII_BOX
        self._monochrome = theme.wall == DEFAULT
        self._few_colours = theme.page == DEFAULT
        self._heads = _HEADS if unicode else _ASCII_HEADS
        self.wide = cache(self._wide)
        self.stacked = cache(self._stacked)

    def _on(self, colour: int) -> Style:
        """Ink on a block of colour."""
        return Style(reverse=True) if colour == DEFAULT else Style(colour, self.theme.ink)

    def _wide(self, tile: Tile, chequer: int) -> tuple[Glyph, Glyph]:
        """A cell as two columns. `chequer` is 0 or 1, and alternates over the board."""
        text, style = self._picture(tile, chequer)
        if tile.marked:
            text = "[]" if tile.kind is Kind.FLOOR else text
            style = (
                Style(reverse=not style.reverse) if self._monochrome else self._on(self.theme.title)
            )
        return (text[0], style), (text[1], style)

    def _picture(self, tile: Tile, chequer: int) -> tuple[str, Style]:
        theme, kind = self.theme, tile.kind
        floor = theme.floor[chequer]
        if kind is Kind.HEAD and tile.ahead:
            return self._heads[tile.ahead] * 2, self._on(theme.players[tile.owner])
        if kind is Kind.BODY:
            if self._monochrome:
                return (_MONOCHROME_SCALES if self.unicode else _ASCII_SCALES)[tile.owner], Style()
            scales = _SCALES if self.unicode else _ASCII_SCALES
            return scales[tile.owner], self._on(theme.players[tile.owner])
        if kind is Kind.WALL:
            solid = self.unicode and not self._monochrome
            return (
                ("██", Style(theme.wall, theme.wall)) if solid else ("##", Style(floor, theme.wall))
            )
        if kind is Kind.PORTAL:
            return chr(tile.owner) * 2, self._on(theme.portal)
        if kind is Kind.ITEM:
            item, colour = ITEM_LOOKS[tile.item], self._colour(tile, chequer)
            style = self._on(colour) if item.inverse else Style(floor, colour)
            return item.text if self.unicode else item.ascii, style
        if kind is Kind.CRASH:
            return "XX", self._on(theme.crash)._replace(bold=not self._few_colours)
        dot = "·" if self.unicode else "."
        return (f"{dot} " if self._few_colours and chequer else "  "), Style(floor, theme.wall)

    def _stacked(self, top: Tile, bottom: Tile | None, chequer: int) -> Glyph:
        """Two cells as one character. A board of odd height has no bottom cell in its last row."""
        theme = self.theme
        if self.unicode and not self._monochrome:
            upper = self._colour(top, chequer)
            lower = theme.page if bottom is None else self._colour(bottom, 1 - chequer)
            if upper == lower:
                return " ", Style(upper)
            return ("▄", Style(upper, lower)) if upper == DEFAULT else ("▀", Style(lower, upper))
        tile = max(top, bottom or top, key=lambda half: half.kind)
        style = Style(theme.floor[0], self._colour(tile, 0))
        if tile.kind in (Kind.FLOOR, Kind.HEAD, Kind.PORTAL):
            return self.wide(tile, 0)[0][0], style
        bodies = _BLOCK_HALVES if self.unicode else _BODY_HALVES
        halves = _HALVES.get(tile.kind) or bodies[tile.owner % len(bodies)]
        if tile.kind is Kind.ITEM:
            halves = ITEM_LOOKS[tile.item].halves
        both = bottom is not None and top[:2] == bottom[:2]
        return halves[2 if both else 0 if tile is top else 1], style

    def _colour(self, tile: Tile, chequer: int) -> int:
        theme = self.theme
        if tile.kind is Kind.ITEM:
            return int(getattr(theme, ITEM_LOOKS[tile.item].colour))
        if tile.kind not in (Kind.HEAD, Kind.BODY):
            colours = (theme.floor[0], theme.wall, theme.portal)
            return theme.crash if tile.kind is Kind.CRASH else colours[tile.kind]
        colour = theme.players[tile.owner]
        if self._few_colours:
            return 7 if tile.kind is Kind.HEAD and not self._monochrome else colour
        if tile.kind is Kind.HEAD:
            return _shade(colour, theme.text, 0.7)
        # Half a character has no room for a pattern, so every other snake is striped.
        return _shade(colour, theme.page, 0.35) if tile.owner % 2 and chequer else colour

    def span(self, span: Span, back: int) -> list[Glyph]:
        """One glyph for each column of the span."""
        if span.role is Role.SWATCH:
            return [*self.wide(Tile(Kind.BODY, span.player), 0), (" ", Style(back))]
        text = printable(span.text) if self.unicode else to_ascii(printable(span.text))
        if span.width:
            text = pad(text, span.width, span.right)
        if span.role is Role.SELECTED:
            style = self._on(self.theme.title)
        else:
            style = Style(back, self.theme.colour_of(span), span.role in (Role.TITLE, Role.COUNT))
        if text.isascii():
            return [(character, style) for character in text]
        glyphs: list[Glyph] = []
        for character in iter_graphemes(text):
            if width := columns(character):
                glyphs += [(character, style), ("", style)][:width]
        return glyphs

    def label(self, span: Span) -> list[Glyph]:
        """A name on the board."""
        glyphs = self.span(span._replace(text=f" {span.text} "), self.theme.panel)
        return [(character, style._replace(bold=True)) for character, style in glyphs]


@cache
def _shade(colour: int, towards: int, share: float) -> int:
    return nearest(mix(rgb(colour), rgb(towards), share))
