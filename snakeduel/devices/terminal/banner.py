"""A line whose large words are drawn in block letters."""

from collections.abc import Iterator

from snakeduel.devices.terminal.block_tiles import half_blocks
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.style import Glyph, Style
from snakeduel.text import to_ascii
from snakeduel.view.block_letters import HEIGHT, LETTERS, spelled
from snakeduel.view.view import Line, Role, Span

Rows = list[list[Glyph]]


def banner_rows(banner: Line, glyphs: Glyphs, columns: int, rows: int) -> Rows:
    """Return a banner as rows of characters, with its large words in block letters.

    If there is too little room, spans fall back to ordinary letters, starting with the first span.
    """
    height = (HEIGHT + 1) // 2 if glyphs.blocks else HEIGHT
    tries = [(2, 0)] if rows >= 10 * height else []
    tries += [(1, plain) for plain in range(len(banner))] if rows >= 4 * height else []
    for zoom, plain in tries:
        parts = [
            _large(span, zoom, glyphs) if n >= plain and _can_be_large(span) else None
            for n, span in enumerate(banner)
        ]
        drawn = list(_joined(banner, parts, zoom * height, glyphs))
        if len(drawn[0]) <= columns and any(parts):
            return drawn
    return list(_joined(banner, [None] * len(banner), 1, glyphs))


def _can_be_large(span: Span) -> bool:
    return span.role is Role.LARGE and set(to_ascii(span.text).upper()) <= LETTERS.keys()


def _joined(
    banner: Line, parts: list[Rows | None], height: int, glyphs: Glyphs
) -> Iterator[list[Glyph]]:
    blank = " ", Style(glyphs.palette.page)
    for y in range(height):
        row: list[Glyph] = []
        for span, part in zip(banner, parts, strict=True):
            text = glyphs.span(span, glyphs.palette.page)
            row += part[y] if part else text if y == height // 2 else [blank] * len(text)
        yield row


def _large(span: Span, zoom: int, glyphs: Glyphs) -> Rows:
    palette = glyphs.palette
    letters = spelled(to_ascii(span.text).upper())
    ink = palette.snake(span.player).body
    page = palette.page
    if glyphs.blocks:  # a row of characters holds two of pixels
        letters.insert(0, "." * len(letters[0]))
    pixels = [
        [mark == "#" for mark in line for _ in range(zoom)] for line in letters for _ in range(zoom)
    ]
    if not glyphs.blocks:
        return [[(" ", palette.block(ink) if on else Style(page)) for on in row] for row in pixels]
    colours = [tuple(ink if on else page for on in row) for row in pixels]
    return [list(half_blocks(*pair)) for pair in zip(colours[::2], colours[1::2], strict=True)]
