import pyte
import pytest

from snakeduel.arena.grid import DIRECTIONS
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.renderer import Renderer
from snakeduel.devices.themes import EIGHT_COLOURS, MONOCHROME, THEMES
from snakeduel.formats import settings
from snakeduel.ui.board import Kind, Tile
from snakeduel.ui.item_looks import ITEM_LOOKS
from snakeduel.ui.view import DisplaySize, View, line
from tests.support.driver import Driver
from tests.support.views import tour

NIGHT = THEMES["night"]
LOOKS = [(theme, uni) for theme in (NIGHT, EIGHT_COLOURS, MONOCHROME) for uni in (True, False)]


class Emulated:
    def __init__(self, columns=80, rows=24, theme=NIGHT, unicode=True):
        self.renderer = Renderer(columns, rows, Glyphs(theme, unicode))
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.Stream(self.screen)

    def show(self, view):
        self.stream.feed(output := self.renderer.render(view))
        return output

    def picture(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        cells = (row[x] for row in rows for x in range(self.screen.columns))
        return [(" ", c.bg) if c.data == " " and not c.reverse else c for c in cells]


@pytest.mark.parametrize(
    ("columns", "rows", "theme", "unicode"),
    [
        (80, 24, NIGHT, True),
        (60, 15, NIGHT, True),
        (80, 24, MONOCHROME, False),
        (9, 4, NIGHT, True),
    ],
)
def test_drawing_the_changes_looks_like_drawing_everything(columns, rows, theme, unicode):
    size = DisplaySize(columns, rows, (columns // 2, rows - 2), (columns, 2 * rows - 4))
    terminal = Emulated(columns, rows, theme, unicode)
    for view in tour(size, names=("蛇蛇é", "B", "C", "D")):
        output = terminal.show(view)
        fresh = Emulated(columns, rows, theme, unicode)
        fresh.show(view)
        assert terminal.picture() == fresh.picture()
        assert unicode or output.isascii()


def test_a_tick_takes_at_most_120_bytes_and_a_still_frame_none():
    game = Driver(map="torus").choose("Play")
    terminal, sizes = Emulated(), []
    terminal.show(game.view)
    for turns in ["s up", "", "d left", "", "", "w down", "", "d left", "", ""] * 4:
        game.view.board.changes.clear()
        sizes.append(len(terminal.show(game.press(turns).tick().view).encode()))
    assert game.screen == "Play"
    assert 0 < sum(sizes) / len(sizes) <= 120
    assert terminal.show(game.view) == ""


@pytest.mark.parametrize(("theme", "unicode"), LOOKS)
def test_snakes_differ_by_shape_and_heads_by_direction(theme, unicode):
    glyphs = Glyphs(theme, unicode)
    tiles = [Tile(Kind.BODY, player) for player in range(8)]
    tiles += [Tile(Kind.HEAD, 0, direction) for direction in DIRECTIONS]
    tiles += [Tile(kind) for kind in (Kind.FLOOR, Kind.WALL, Kind.CRASH)]
    tiles += [Tile(Kind.ITEM, item=name) for name in ITEM_LOOKS]
    shapes = {tuple(character for character, _ in glyphs.wide(tile, 0)) for tile in tiles}
    assert len(shapes) == len(tiles)


@pytest.mark.parametrize(("columns", "rows", "wall"), [(80, 24, "█" * 76), (60, 15, "▀" * 36)])
def test_cells_are_square_in_two_columns_or_half_blocks(columns, rows, wall):
    terminal = Emulated(columns, rows)
    terminal.show(Driver().choose("Play").view)
    assert any(wall in row for row in terminal.screen.display)


def test_text_cannot_drive_the_terminal():
    output = Emulated().show(View(panel=(line("a\x1b]0;title\x07\x9b2J\u202eb"),)))
    assert not any(control in output for control in ("\x1b]", "\x07", "\x9b", "\u202e"))


def test_every_theme_in_the_settings_has_colours():
    assert tuple(THEMES) == settings.THEMES
