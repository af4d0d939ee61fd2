from dataclasses import replace
from itertools import product
from math import dist

import blessed
import pytest

from snakeduel import MODES, Arena
from snakeduel.arena.grid import DIRECTIONS, GameMap
from snakeduel.devices.terminal import drawings
from snakeduel.devices.terminal.arrangement import Arrangement
from snakeduel.devices.terminal.charsets import ASCII, LINUX_CONSOLE, UNICODE, WIDE_SYMBOLS
from snakeduel.devices.terminal.escapes import TRUE_COLOUR, Escapes
from snakeduel.devices.terminal.placed_board import SCALES, PlacedBoard
from snakeduel.devices.terminal.style import Style
from snakeduel.devices.terminfo import describe_terminal
from snakeduel.devices.themes import EIGHT_COLOURS, THEMES, rgb
from snakeduel.settings import table as settings
from snakeduel.view.board import FLOOR, NUMERAL, WALL, Board, Kind, Tile
from snakeduel.view.live_board import LiveBoard
from snakeduel.view.looks import ITEM_LOOKS
from snakeduel.view.view import Role, Span, View, line
from tests.support.driver import Driver
from tests.support.effort import first_quick
from tests.support.screens import Emulated, glyphs_for
from tests.support.views import tour
from tools.sheet import specimen

UP, RIGHT, DOWN, LEFT = DIRECTIONS
LOOKS = [
    *({"colours": n, "charset": charset} for n in (256, 8, 0) for charset in (UNICODE, ASCII)),
    {"colours": 8, "charset": LINUX_CONSOLE},
]


@pytest.mark.parametrize(
    ("columns", "rows", "look"),
    first_quick(
        1,
        [
            (80, 24, {}),
            (116, 32, {"colours": TRUE_COLOUR}),
            (60, 15, {}),
            (60, 15, {"colours": 8, "charset": LINUX_CONSOLE}),
            (80, 24, {"colours": 0, "charset": ASCII}),
            (9, 4, {}),
        ],
    ),
)
def test_drawing_the_changes_looks_like_drawing_everything(columns, rows, look):
    terminal = Emulated(columns, rows, **look)
    for number, view in enumerate(tour(terminal.size, names=("蛇蛇é", "B", "C", "D"))):
        output = terminal.show(view)
        assert look.get("charset") is not ASCII or output.isascii()
        if number % 3 == 0:  # a fault stays on the screen, so it need not be looked for each time
            fresh = Emulated(columns, rows, **look)
            fresh.show(view)
            assert terminal.picture() == fresh.picture()


@pytest.mark.parametrize("colours", [256, TRUE_COLOUR])
@pytest.mark.parametrize("length", [4, 30])
@pytest.mark.parametrize(("columns", "rows", "most"), [(80, 24, 160), (160, 48, 600)])
def test_a_tick_takes_few_bytes_and_a_still_frame_none(columns, rows, most, length, colours):
    rules = replace(MODES["duel"], grow_every=0)
    bodies = [[(length - x, y) for x in range(length)] for y in (2, 11)]
    picture = LiveBoard(arena := Arena(GameMap(38, 20), rules, bodies=bodies))
    terminal, sizes, view = Emulated(columns, rows, colours=colours), [], View(board=picture.board)
    terminal.show(view)
    for turn in [DOWN, None, RIGHT, None, None, UP, None, RIGHT, None, None] * 6:
        picture.board.changes.clear()
        picture.follow(arena.step([turn, turn]))
        sizes.append(len(terminal.show(view).encode()))
    assert not arena.outcome
    assert 0 < sum(sizes) / len(sizes) <= most
    assert terminal.show(view) == ""


@pytest.mark.parametrize(
    ("columns", "rows", "span"),
    [(60, 15, 38), (80, 24, 76), (120, 36, 114), (200, 55, 190), (250, 70, 228)],
)
def test_the_board_is_as_large_as_fits_with_square_cells(columns, rows, span):
    for view in (Driver().choose("Play").view, Driver().choose("Draw a new map").view):
        left, top, right, bottom = Arrangement(view, columns, rows, glyphs_for()).placed.box
        assert (right - left, 2 * (bottom - top)) == (span, span * 20 // 38)
        assert top >= 1 and bottom < rows


def test_a_preview_grows_with_the_terminal():
    view = Driver().choose("Maps").type("arena").view
    scales = [Arrangement(view, *size, glyphs_for()).placed.scale for size in ((80, 24), (250, 70))]
    assert scales == [1, 5]


def picture_of(tile, scale, wrap=False, **look):
    board = Board(3, 3, wrap)
    cell = (0, 1) if wrap else (1, 1)
    board.put(cell, tile)
    return tuple(PlacedBoard(board, 0, 0, scale, glyphs_for(**look)).draw([cell]).values())


def shape_of(picture):
    """The characters, and which of their colours are alike, but not what those colours are."""
    seen = {}
    return tuple(
        (character, *(seen.setdefault(part, len(seen)) for part in style[:2]))
        for character, style in picture
    )


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("scale", SCALES[1:])
def test_players_differ_by_shape_and_everything_else_by_its_picture(look, scale):
    if scale % 2 and not glyphs_for(**look).blocks:
        scale += 1
    bodies = [picture_of(Tile(Kind.BODY, n, RIGHT, LEFT), scale, **look) for n in range(8)]
    assert len(set(map(shape_of, bodies))) == 8
    tiles = [Tile(Kind.HEAD, 0, way, way.opposite) for way in DIRECTIONS]
    tiles += [Tile(Kind.BODY, 0, way) for way in DIRECTIONS]  # tails
    joints = [(LEFT, RIGHT), (UP, DOWN), *product((UP, DOWN), (LEFT, RIGHT))]
    if scale == 6 or (scale == 2 and look["charset"] is not ASCII):
        tiles += [Tile(Kind.BODY, 0, *ways) for ways in joints]
    tiles += [FLOOR, WALL, NUMERAL, Tile(Kind.CRASH), FLOOR._replace(marked=True)]
    tiles += [Tile(Kind.PORTAL, ord(letter)) for letter in "AB"]
    tiles += [Tile(Kind.ITEM, item=name) for name in ITEM_LOOKS if name != "pocket"]
    pictures = {tile: picture_of(tile, scale, **look) for tile in tiles}
    alike = [(a, b) for a in tiles for b in tiles if a != b and pictures[a] == pictures[b]]
    # A pocket may look like the countdown, which is never there at the same time.
    # A tail is a line: it does not say which end is which.
    assert all(a.kind is b.kind is Kind.BODY and a.back is b.back is None for a, b in alike), alike[
        -1
    ]
    assert picture_of(FLOOR, scale, wrap=True, **look) != picture_of(FLOOR, scale, **look)


@pytest.mark.parametrize("scale", SCALES[2:])
def test_a_gap_runs_between_the_turns_of_a_coil(scale):
    blocks, floor = glyphs_for().blocks, glyphs_for().palette.floor[0]
    across = blocks.sprite(Tile(Kind.BODY, 0, RIGHT, LEFT), 0, None, scale).rows
    upright = blocks.sprite(Tile(Kind.BODY, 0, UP, DOWN), 0, None, scale).rows
    assert set(across[-1]) == {row[-1] for row in upright} == {floor}
    assert floor not in across[1] and floor not in [row[1] for row in upright]


@pytest.mark.parametrize("theme", THEMES)
def test_a_head_has_its_players_colour(theme):
    palette = glyphs_for(theme=theme).palette
    heads = [palette.snake(player).head for player in range(8)]
    assert len(set(heads)) == 8 and dist(heads[0], heads[1]) > 120


@pytest.mark.parametrize("scale", SCALES)
def test_no_upper_half_block_is_used_since_it_leaves_seams(scale):
    layer = PlacedBoard(board := specimen(), 0, 0, scale, glyphs_for()).draw(board.tiles)
    assert "▀" not in {character for character, _ in layer.values()}


@pytest.mark.parametrize("scale", SCALES[1:])
@pytest.mark.parametrize("item", [name for name, look in ITEM_LOOKS.items() if look.help])
def test_a_pickup_has_the_characters_that_help_shows(scale, item):
    in_help = "".join(text for text, _ in glyphs_for().span(Span(item, Role.ITEM), ()))
    assert in_help.strip() in "".join(
        text for text, _ in picture_of(Tile(Kind.ITEM, item=item), scale)
    )


def test_every_drawing_is_square():
    found = [v for v in vars(drawings).values() if isinstance(v, dict) and "#" in str(v.get(8))]
    for sizes in (*found, *drawings.ITEMS.values(), *drawings.PICKUPS.values()):
        assert [len(rows) for rows in sizes.values()] == list(drawings.SIZES)


@pytest.mark.parametrize("colours", [8, 16, 88])
def test_walls_show_with_few_colours(colours):
    term = describe_terminal("xterm")
    term.number_of_colors = colours
    escapes = Escapes(term)
    assert "44m" in escapes.restyle(None, Style(rgb(EIGHT_COLOURS.wall)), True)[0]


def test_with_eight_colours_nothing_depends_on_the_terminals_background():
    terminal = Emulated(colours=8)
    for view in tour(terminal.size):
        terminal.show(view)
    terminal.show(Driver().choose("Play").view)
    rows = terminal.screen.buffer.values()
    assert all(cell.bg != "default" for row in rows for cell in row.values())


@pytest.mark.parametrize(
    ("charset", "allowed"),
    [(LINUX_CONSOLE, "─│┌┐└┘═║╔╗╚╝▲▶▼◀↑→↓←•·■░▒█蛇"), (WIDE_SYMBOLS, "‹›►蛇")],
)
@pytest.mark.long
def test_it_keeps_to_the_characters_that_the_terminal_can_show(charset, allowed):
    for size in ((80, 24), (60, 15), (160, 48)):
        terminal = Emulated(*size, colours=8, charset=charset)
        views = tour(terminal.size, names=("蛇", "B", "C", "D"))
        output = "".join(map(terminal.renderer.render, views))
        assert {character for character in output if not character.isascii()} <= set(allowed)


def test_true_colour_is_used_only_where_there_is_that():
    title = Driver().view
    assert "8;2;" in Emulated(colours=TRUE_COLOUR).show(title)
    assert "8;2;" not in Emulated(colours=256).show(title)


def test_text_cannot_drive_the_terminal():
    output = Emulated().show(View(panel=(line("a\x1b]0;title\x07\x9b2J\u202eb"),)))
    assert not any(control in output for control in ("\x1b]", "\x07", "\x9b", "\u202e"))


def test_every_theme_in_the_settings_has_colours():
    assert tuple(THEMES) == settings.THEMES


@pytest.mark.parametrize("scale", [1, 2, 3, 4])
def test_with_eight_colours_nothing_but_a_snake_is_a_block_of_a_snakes_colour(scale):
    glyphs = glyphs_for(colours=8)
    snakes = {glyphs.palette.snake(player).body for player in range(8)}
    for name in (name for name, look in ITEM_LOOKS.items() if look.inverse):
        content = Tile(Kind.ITEM, item=name), 0, None
        backs = [glyph[1].back for _, _, glyph in glyphs.stamp(content, content, 0, scale)]
        assert sum(back in snakes for back in backs) < len(backs) / 2, name


def test_blessed_still_has_the_private_step_that_we_skip():
    assert hasattr(blessed.Terminal, "_Terminal__init__capabilities")
    assert not hasattr(describe_terminal("xterm"), "_caps_named_compiled")


def test_the_game_starts_if_blessed_renames_that_step(launch):
    script = """
import blessed, inspect, sys
source = inspect.getsource(blessed.terminal).replace("__init__capabilities", "__renamed")
exec(source, vars(blessed.terminal))
blessed.Terminal = blessed.terminal.Terminal
from snakeduel.cli.main import main
sys.exit(main())
"""
    assert launch(script=script).reach("Title").quit() == 130
