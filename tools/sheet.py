"""make sheet: every look at every size, as a terminal with DejaVu Sans Mono would show it."""

import argparse
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from snakeduel.arena.grid import BY_LETTER, DIRECTIONS
from snakeduel.arena.items import HELD_PICKUPS
from snakeduel.devices.pixels.art import sprite
from snakeduel.devices.pixels.board_looks import BoardLooks
from snakeduel.devices.terminal.charsets import ASCII, LINUX_CONSOLE, UNICODE, Charset
from snakeduel.devices.terminal.escapes import Escapes
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.placed_board import SCALES, PlacedBoard
from snakeduel.devices.terminal.style import Layer
from snakeduel.devices.terminfo import describe_terminal
from snakeduel.devices.themes import THEMES, Theme, rgb
from snakeduel.view.board import FLOOR, JAW, NUMERAL, WALL, Board, Kind, Tile
from snakeduel.view.looks import ITEM_LOOKS

UP, RIGHT, DOWN, LEFT = DIRECTIONS
CHARACTER = (9, 18)
WIDTH = 28
HEIGHT = 9


def specimen() -> Board:
    """Eight snakes that face every way, over all other things and snakes that hold pickups."""
    board = Board(WIDTH, HEIGHT)
    moves = "RRDR", "RDDL", "RRDD", "DRRU"
    for player in range(8):
        x = 3 * player + player // 2
        y = 0
        back = None
        for way in map(BY_LETTER.__getitem__, moves[player % 4]):
            board.put((x, y), Tile(Kind.BODY, player, way, back))
            x = x + way.dx
            y = y + way.dy
            back = way.opposite
        board.put((x, y), Tile(Kind.HEAD, player, way, back))
    things = [Tile(Kind.ITEM, item=name) for name in ITEM_LOOKS]
    things += [Tile(Kind.PORTAL, ord(letter)) for letter in "AB"]
    things += [Tile(Kind.CRASH), Tile(Kind.HEAD, 0, UP), WALL, NUMERAL, FLOOR._replace(marked=True)]
    for index, tile in enumerate(things):
        row, column = divmod(index, WIDTH // 2)
        board.put((2 * column + row, 4 + row), tile)
    for index, held in enumerate((*HELD_PICKUPS, JAW)):
        x = 5 * index
        player = index % 2
        board.put((x, 7), Tile(Kind.BODY, player, RIGHT, item=held if held == "flip" else ""))
        board.put((x + 1, 7), Tile(Kind.BODY, player, RIGHT, LEFT))
        board.put((x + 2, 7), Tile(Kind.BODY, player, RIGHT, LEFT, item=held))
        board.put((x + 3, 7), Tile(Kind.HEAD, player, RIGHT, LEFT, item=held))
    for player in (0, 1):  # two heads side by side
        board.put((WIDTH - 2 + player, 5), Tile(Kind.HEAD, player, UP, DOWN))
        board.put((WIDTH - 2 + player, 6), Tile(Kind.BODY, player, UP))
    return board


def as_image(layer: Layer) -> Image.Image:
    (across, down) = CHARACTER
    (columns, rows) = max(layer)
    image = Image.new("RGB", ((columns + 1) * across, (rows + 1) * down))
    draw = ImageDraw.Draw(image)
    fonts = [ImageFont.truetype(f"DejaVuSansMono{bold}.ttf", 15) for bold in ("", "-Bold")]
    for (column, row), (character, style) in layer.items():
        back = style.back or (0, 0, 0)
        fore = style.fore or (229, 229, 229)
        back, fore = (fore, back) if style.reverse else (back, fore)
        x, y = column * across, row * down
        image.paste(back, (x, y, x + across, y + down))
        if character == "▄":
            image.paste(fore, (x, y + down // 2, x + across, y + down))
        else:
            draw.text((x, y), character, fore, fonts[style.bold])
    return image


def as_text(
    theme: Theme, scale: int, colours: int = 1 << 24, charset: Charset = UNICODE
) -> Image.Image:
    term = describe_terminal("xterm-256color")
    board = specimen()
    term.number_of_colors = colours
    placed = PlacedBoard(board, 0, 0, scale, Glyphs(theme, charset, Escapes(term)))
    return as_image(placed.draw(product(range(WIDTH), range(HEIGHT))))


def as_picture(theme: Theme, size: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH * size, HEIGHT * size))
    for (x, y), look in BoardLooks(specimen(), theme).looks.items():
        image.paste(sprite(look, size, theme), (x * size, y * size))
    return image


def panels(theme: Theme) -> Iterator[tuple[str, Image.Image]]:
    for scale in SCALES[:2]:
        yield f"{scale} columns a cell", as_text(theme, scale)
    yield "Linux console", as_text(theme, 2, 8, LINUX_CONSOLE)
    yield "ASCII, no colour", as_text(theme, 2, 0, ASCII)
    yield "3 columns, 8 colours", as_text(theme, 3, 8)
    yield "pictures, 16 pixels", as_picture(theme, 16)
    yield "pictures, 28 pixels", as_picture(theme, 28)
    for scale in SCALES[2:]:
        yield f"{scale} columns a cell", as_text(theme, scale)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--theme", choices=THEMES, default="night")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "docs/looks.png")
    arguments = parser.parse_args()
    theme = THEMES[arguments.theme]
    titled = list(panels(theme))
    width = max(image.width for _, image in titled)
    gap = 24
    sheet = Image.new("RGB", (width, sum(i.height + gap for _, i in titled)), rgb(theme.page))
    x = top = bottom = 0
    for title, image in titled:
        if x + image.width > width:
            x = 0
            top = bottom
        ImageDraw.Draw(sheet).text((x, top + 4), title, rgb(theme.text), font_size=15)
        sheet.paste(image, (x, top + gap))
        x = x + image.width + gap
        bottom = max(bottom, top + gap + image.height)
    sheet.crop((0, 0, width, bottom)).save(arguments.out, optimize=True)


if __name__ == "__main__":
    main()
