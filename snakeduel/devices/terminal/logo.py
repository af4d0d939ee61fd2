"""The logo as characters."""

from functools import cache

from snakeduel.devices.terminal.block_tiles import half_blocks
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.style import Colour, Glyph, Style
from snakeduel.view import logo


def logo_rows(glyphs: Glyphs, zoom: int) -> list[list[Glyph]]:
    """Return the logo: logo.WIDTH columns by half of logo.HEIGHT rows, times the zoom."""
    palette = glyphs.palette
    rows = []

    @cache
    def colour_of(player: int, y: int) -> Colour:
        if palette.has_true_colour:
            return palette.theme.logo_colour(player, y / zoom / logo.HEIGHT)
        return palette.of(palette.theme.players[player])

    def colour_at(x: int, y: int) -> Colour | None:
        player = logo.pixels().get((x // zoom, y // zoom))
        return None if player is None else colour_of(player, y)

    for y in range(0, logo.HEIGHT * zoom, 2):
        pairs = [(colour_at(x, y), colour_at(x, y + 1)) for x in range(logo.WIDTH * zoom)]
        rows.append([_glyph(upper, lower, glyphs) for upper, lower in pairs])
    return rows


def _glyph(upper: Colour | None, lower: Colour | None, glyphs: Glyphs) -> Glyph:
    page = glyphs.palette.page
    if glyphs.blocks:
        return half_blocks((upper or page,), (lower or page,))[0]
    if upper is None or lower is None:
        return " ", Style(page)
    return (" ", Style(upper)) if upper else (glyphs.charset.solid, Style())
