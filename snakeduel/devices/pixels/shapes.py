"""The pictures that are neither tiles nor text.

Each is cached, so the same arguments give the same object, which the painter relies on.
"""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter

from snakeduel.arena.grid import Direction
from snakeduel.devices.pixels.art import Look, sprite
from snakeduel.devices.pixels.pieces import at_rest
from snakeduel.devices.themes import RGB, Theme
from snakeduel.view import logo
from snakeduel.view.board import FLOOR, Kind, Tile


@lru_cache(maxsize=16)
def rounded(width: int, height: int, radius: int, fill: RGB, edge: RGB) -> Image.Image:
    image = Image.new("RGBA", (2 * max(1, width), 2 * height), (*edge, 0))
    corners = 0, 0, image.width - 1, image.height - 1
    ImageDraw.Draw(image).rounded_rectangle(corners, 2 * radius, fill, edge, max(2, radius // 4))
    return image.reduce(2)


@lru_cache(maxsize=16)
def swatch_picture(player: int, line: int, theme: Theme) -> Image.Image:
    size = line * 3 // 5
    image = Image.new("RGBA", (2 * size, line))
    tiles = (
        Tile(Kind.BODY, player, Direction.RIGHT),
        Tile(Kind.HEAD, player, Direction.RIGHT, Direction.LEFT),
    )
    for index, tile in enumerate(tiles):
        piece = sprite(Look(None, FLOOR, at_rest(tile)), size, theme)
        image.paste(piece, (index * size, (line - size) // 2))
    return image


@lru_cache(maxsize=2)
def logo_picture(size: int, theme: Theme) -> Image.Image:
    """Return the logo. Its corners are rounded by blurring it, and cutting at half strength."""
    zoom = 2 * size
    mask = Image.new("L", (logo.WIDTH + 2, logo.HEIGHT + 2))
    colours = Image.new("RGB", mask.size)
    for (x, y), player in logo.pixels().items():
        mask.putpixel((x + 1, y + 1), 255)
        for row in range(mask.height):
            shade = theme.logo_colour(player, row / mask.height)
            for column in (x, x + 1, x + 2):
                colours.putpixel((column, row), shade)
    large = mask.width * zoom, mask.height * zoom
    mask = mask.resize(large, Image.Resampling.NEAREST).filter(ImageFilter.GaussianBlur(zoom / 2))
    image = colours.resize(large, Image.Resampling.BILINEAR)
    image.putalpha(mask.point(lambda strength: 255 if strength >= 128 else 0))
    return image.reduce(2)
