"""A few words in large letters, on a band of a player's colour."""

from snakeduel.devices.terminal.block_tiles import half_blocks
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.style import Glyph, Style
from snakeduel.picture.block_letters import LETTERS, spelled
from snakeduel.picture.view import Span
from snakeduel.text import to_ascii


def banner_rows(banner: Span, glyphs: Glyphs, columns: int, most_rows: int) -> list[list[Glyph]]:
    """Words that are too long, or in another script, get a band with ordinary letters."""
    text = to_ascii(banner.text).upper()
    lines = spelled(text) if set(text) <= LETTERS.keys() else []
    per_row = 2 if glyphs.blocks else 1
    if lines and (zoom := min(columns // (len(lines[0]) + 2), most_rows * per_row // 8, 3)):
        wide = ["".join(mark * zoom for mark in line) for line in lines for _ in range(zoom)]
        margin = [""] * zoom
        pixels = [line.center(columns, ".") for line in (*margin, *wide, *margin)]
        return _painted(pixels, banner.player, glyphs)
    palette = glyphs.palette
    band = palette.block(palette.snake(banner.player).body)._replace(bold=True)
    words = [(character, band) for character, _ in glyphs.span(banner, palette.page)]
    blank = [(" ", band)] * columns
    middle = (blank[: max(0, columns - len(words)) // 2] + words + blank)[:columns]
    return [blank, middle, blank] if most_rows >= 3 else []


def _painted(pixels: list[str], player: int, glyphs: Glyphs) -> list[list[Glyph]]:
    palette = glyphs.palette
    band, ink = palette.snake(player).body, palette.page
    if not glyphs.blocks:
        marks = {".": (" ", palette.block(band)), "#": (" ", Style(ink))}
        return [[marks[mark] for mark in line] for line in pixels]
    if len(pixels) % 2:
        pixels = [pixels[0], *pixels]
    colours = [tuple(ink if mark == "#" else band for mark in line) for line in pixels]
    return [list(half_blocks(*pair)) for pair in zip(colours[::2], colours[1::2], strict=True)]
