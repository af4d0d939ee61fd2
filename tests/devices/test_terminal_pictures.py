"""What reaches a terminal that shows pictures."""

from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import mean

import pytest
from PIL import Image, ImageChops, ImageStat

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Direction, GameMap
from snakeduel.arena.rules import MODES
from snakeduel.devices.glide import Glide
from snakeduel.devices.pixels.painter import Painter
from snakeduel.devices.terminal import link
from snakeduel.devices.terminal.link import Link, Quality
from snakeduel.devices.terminal.pictures import kitty
from snakeduel.devices.themes import THEMES, rgb
from snakeduel.formats.replays import parse_replay
from snakeduel.view.board import WALL, Board
from snakeduel.view.live_board import LiveBoard
from snakeduel.view.placement import overlap
from snakeduel.view.playback import Playback
from snakeduel.view.view import Layout, View
from tests.support.driver import Driver
from tests.support.pictures import CELL, UNPAINTED, WithPictures
from tests.support.views import tour

both = pytest.mark.parametrize("protocol", ["kitty", "sixel"])


def painted(board, size):
    """The board alone, as the window's painter draws it with tiles of this size."""
    painter = Painter(size * board.width, size * board.height + 400, THEMES["night"])
    picture = painter.paint(View(board=board))[0].image
    assert painter._grid.size == size
    return picture.crop(painter._grid.box)


def assert_shows_the_painters_board(terminal, protocol):
    layout, screen = terminal.renderer._layout, terminal.pixels()
    expected = Image.new("RGB", screen.size, UNPAINTED)
    if placed := layout.placed:
        left, top, right, bottom = (n * size for n, size in zip(placed.box, CELL * 2, strict=True))
        if protocol == "sixel":  # which fills whole characters
            expected.paste(rgb(THEMES["night"].page), (left, top, right, bottom))
        expected.paste(painted(placed.board, placed.size), (left, top))
    for (x, y), (_, style) in (terminal.renderer._overlay | terminal.renderer._text).items():
        expected.paste(
            UNPAINTED, box := (x * CELL[0], y * CELL[1], (x + 1) * CELL[0], (y + 1) * CELL[1])
        )
        if style.icon:
            assert len(screen.crop(box).getcolors()) > 2
            screen.paste(UNPAINTED, (box[0], box[1], box[2] + CELL[0], box[3]))
    difference = ImageChops.difference(screen, expected)
    if protocol == "kitty":
        assert difference.getbbox() is None
    else:  # a tile has few colours, so compare each character's mean
        assert max(high for _, high in difference.reduce(CELL).getextrema()) < 25
        assert max(ImageStat.Stat(difference).mean) < 2.5


@both
@pytest.mark.long
def test_every_screen_shows_the_painters_board_with_holes_for_its_text(protocol):
    terminal = WithPictures(protocol)
    for number, view in enumerate(tour(terminal.size)):
        terminal.show(view)
        if number % 5 == 0 or (view.panel and view.board):
            assert_shows_the_painters_board(terminal, protocol)


def lanes():
    bodies = [[(9 - x, y) for x in range(9)] for y in (2, 11)]
    return LiveBoard(Arena(GameMap(38, 20), replace(MODES["duel"], grow_every=0), bodies=bodies))


def ticks(terminal, live, count, frames=(1,)):
    """Yield the bytes of each tick, while the snakes weave."""
    view, turns = (
        View(board=live.board),
        [Direction.DOWN, Direction.RIGHT, Direction.UP, Direction.RIGHT],
    )
    for tick in range(count):
        live.follow(live.arena.step([turns[tick // 3 % 4]] * 2))
        output = ""
        for progress in frames:
            output += terminal.show(view, progress)
            live.board.changes.clear()
        yield len(output)


@pytest.mark.parametrize(
    ("protocol", "frames", "most"), [("kitty", (1 / 3, 2 / 3, 1), 4096), ("sixel", (1,), 12_288)]
)
def test_a_tick_takes_few_bytes_and_a_still_frame_none(protocol, frames, most):
    terminal, live = WithPictures(protocol, 120, 37), lanes()
    terminal.show(View(board=live.board))
    assert 0 < mean(list(ticks(terminal, live, 60, frames))[30:]) <= most
    assert terminal.show(View(board=live.board)) == ""
    assert_shows_the_painters_board(terminal, protocol)


@both
def test_cells_that_change_together_with_the_layout_are_drawn(protocol):
    terminal, board = WithPictures(protocol), lanes().board
    terminal.show(View(board=board))
    board.put((20, 5), WALL)
    terminal.show(View(board=board, layout=Layout.RESULT))
    assert_shows_the_painters_board(terminal, protocol)


def test_a_gliding_head_is_shown_part_of_the_way():
    terminal, live, shown = WithPictures("kitty"), lanes(), set()
    terminal.show(view := View(board=live.board))
    live.follow(live.arena.step([None, None]))
    for progress in (1 / 3, 2 / 3, 1):
        terminal.show(view, progress)
        live.board.changes.clear()
        shown.add(terminal.pixels().tobytes())
    assert len(shown) == 3


@pytest.mark.parametrize("freeing", ["all unplaced", "that one", "nothing"])
def test_a_long_game_is_right_and_bounded_however_the_terminal_frees_images(monkeypatch, freeing):
    monkeypatch.setattr(kitty, "MOST_IMAGES", 60)
    terminal, live = WithPictures("kitty", freeing=freeing), lanes()
    terminal.show(View(board=live.board))
    for _ in ticks(terminal, live, 100, (1 / 3, 2 / 3, 1)):
        assert max(map(int, terminal.images)) <= 60 + 2 * 9
        assert len(terminal.placements) <= 20 + 2 * 9
    assert any(image.size == (1, 1) for image in terminal.images.values()), "some were freed"
    assert_shows_the_painters_board(terminal, "kitty")


@both
def test_nothing_is_left_once_the_pictures_are_removed(protocol):
    terminal = WithPictures(protocol)
    terminal.show(Driver().choose("Play").view)
    terminal.feed(terminal.renderer.remove_pictures())
    assert terminal.pixels().getcolors()[0][1] == UNPAINTED == terminal.pixels().getcolors()[-1][1]
    assert not terminal.images


def test_the_mouse_finds_every_cell_of_a_picture():
    terminal = WithPictures("kitty", 120, 36)
    terminal.show(Driver().choose("Draw a new map").view)
    placed = terminal.renderer._layout.placed
    found = {terminal.renderer.under(spot)[0] for spot in product(range(120), range(36))}
    assert found == {None, *product(range(38), range(20))}
    assert all(
        overlap(placed.box_of(cell), (x, y, x + 1, y + 1))
        for x, y in product(range(120), range(36))
        if (cell := placed.cell_at((x, y)))
    )


def test_a_board_too_large_for_a_picture_is_text():
    terminal = WithPictures("kitty", 200, 60)
    assert "\x1b_G" not in terminal.show(View(board=Board(150, 100)))


def test_a_slow_link_loses_gliding_then_pictures_and_is_tried_again_ever_more_seldom():
    slow = Link()
    slow.asked_at = 0
    slow.answered(0.3)  # far away, which is not the same as slow
    slow.asked_at = 1
    slow.judge(1.4, 0, is_gliding=True)
    assert slow.quality is Quality.GLIDING
    slow.judge(1.5, 0, is_gliding=True)
    slow.judge(1.6, 0, is_gliding=False)
    assert slow.quality is Quality.PICTURES
    slow.judge(1.5 + link.SETTLING, 0, is_gliding=False)
    slow.retry(1.5 * link.FIRST_RETRY)
    assert slow.quality is Quality.TEXT
    slow.retry(3 * link.FIRST_RETRY)
    assert slow.quality is Quality.PICTURES


def test_frames_are_spread_over_the_tick_and_then_stop():
    glide, board = Glide(30), Board(2, 2)
    board.put((0, 0), WALL)
    assert glide.progress(view := View(board=board, glide_ms=100), 5) == 1 / 3
    board.changes.clear()
    assert glide.seconds_to_next_frame(5) == pytest.approx(0.1 / 3)
    assert [glide.progress(view, now) for now in (5.01, 5.04, 5.07)] == [1 / 3, 2 / 3, 1]
    assert not glide.is_under_way


@both
def test_a_round_with_dashes_pickups_and_portals_leaves_nothing_behind(protocol):
    samples = Path(__file__).parents[1] / "samples/v2"
    playback = Playback(parse_replay((samples / "pickups-portals.replay").read_bytes()))
    terminal = WithPictures(protocol, 100, 30)
    for _ in range(120):
        playback.advance()
        terminal.show(playback.view(100, ()))
        playback.board.changes.clear()
    assert_shows_the_painters_board(terminal, protocol)
