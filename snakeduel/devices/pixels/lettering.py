"""Text as pictures, in the best font that the machine has."""

from functools import cache, lru_cache
from math import ceil
from typing import cast

from PIL import Image, ImageDraw, ImageFont

from snakeduel.devices.themes import RGB
from snakeduel.text import columns, printable, to_ascii

Font = ImageFont.FreeTypeFont

# Pillow looks for these in the system's font folders.
_REGULAR = ("DejaVuSans.ttf", "Arial Unicode.ttf")
_BOLD = ("DejaVuSans-Bold.ttf", *_REGULAR)
_EAST_ASIAN = ("NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "Arial Unicode.ttf")
TIGHTEST = 0.7  # text that is too long is narrowed this far, and then cut


@cache
def _installed(names: tuple[str, ...]) -> Font | None:
    for name in names:
        try:
            return ImageFont.truetype(name, layout_engine=ImageFont.Layout.BASIC)
        except OSError:
            continue
    return None


@lru_cache(maxsize=32)
def font(size: int, bold: bool, east_asian: bool = False) -> Font:
    found = (east_asian and _installed(_EAST_ASIAN)) or _installed(_BOLD if bold else _REGULAR)
    return found.font_variant(size=size) if found else cast(Font, ImageFont.load_default(size))


@lru_cache(maxsize=512)
def lettering(text: str, size: int, height: int, colour: RGB, bold: bool, most: int) -> Image.Image:
    """A line of text on a clear background, at most `most` pixels wide."""
    # Pillow's own font has little beyond ASCII.
    text = printable(text) if _installed(_REGULAR) else to_ascii(printable(text))
    face = font(size, bold, columns(text) > len(text))
    mask = Image.new("L", (max(1, ceil(face.getlength(text))), height))
    ImageDraw.Draw(mask).text((0, round(height / 2 + size * 0.36)), text, 255, face, "ls")
    if mask.width > (most := max(1, most)):
        narrowed = max(most, round(mask.width * TIGHTEST))
        mask = mask.resize((narrowed, height)).crop((0, 0, most, height))
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image
