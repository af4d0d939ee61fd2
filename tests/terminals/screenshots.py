"""Comparing a screenshot of a terminal with what it should show."""

from math import dist

from PIL import Image, ImageChops, ImageFilter

from snakeduel.devices.themes import THEMES, rgb

MOST_TILE_ERROR = 40  # of 255, in the mean colour of any ninth of a tile
MOST_COLOUR_ERROR = 8


def page_in(screenshot):
    """Return the part of the screenshot that has the terminal's characters."""
    page = Image.new("RGB", screenshot.size, rgb(THEMES["night"].page))
    red, green, blue = ImageChops.difference(screenshot, page).split()
    difference = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    is_page = difference.point(lambda level: 255 * (level == 0))
    # Opening drops stray pixels of that colour, such as those in a menu bar's letters.
    is_page = is_page.filter(ImageFilter.MinFilter(3)).filter(ImageFilter.MaxFilter(3))
    return screenshot.crop(is_page.getbbox())


def wrong_cells(screenshot, truth):
    """Return each cell of a picture, and each character, that is not as it should be."""
    page, (columns, rows) = page_in(screenshot), truth["size"]
    width, height = page.width / columns, page.height / rows
    wrong = [
        ("cell", cell)
        for cell, ((x, y), tile) in truth["tiles"].items()
        if not _is_tile(page.crop((x, y, x + tile.width, y + tile.height)), tile)
    ]
    icons = {(x + n, y) for (x, y), glyph in truth["text"].items() if glyph[1].icon for n in (0, 1)}
    for (x, y), glyph in truth["text"].items():
        box = x * width, y * height, (x + 1) * width, (y + 1) * height
        if (x, y) not in icons and not _is_glyph(page.crop(box), *glyph):
            wrong.append(("character", (x, y), glyph[0]))
    return wrong


def _is_tile(shown, tile):
    ninths = [image.resize((3, 3), Image.Resampling.BOX) for image in (shown, tile)]
    return max(high for _, high in ImageChops.difference(*ninths).getextrema()) <= MOST_TILE_ERROR


def _is_glyph(shown, character, style):
    fore, back = (style.back, style.fore) if style.reverse else (style.fore, style.back)
    halves = {" ": (back, back), "▀": (fore, back), "▄": (back, fore), "█": (fore, fore)}
    if character in halves:
        found = [shown.getpixel((shown.width // 2, shown.height * n // 4)) for n in (1, 3)]
        return max(map(dist, found, halves[character])) <= MOST_COLOUR_ERROR
    # Fonts differ, so any other character needs only its background and some ink.
    colours = [colour for _, colour in shown.getcolors(shown.width * shown.height)]
    distances = [dist(colour, back) for colour in colours]
    return min(distances) <= MOST_COLOUR_ERROR < max(distances)
