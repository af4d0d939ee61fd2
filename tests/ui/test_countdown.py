"""The countdown shows who is who and how long is left, and hides nothing."""

from pathlib import Path

import pytest

from snakeduel import Direction
from snakeduel.devices.terminal.arrangement import Arrangement
from snakeduel.view.board import NUMERAL, Kind
from snakeduel.view.placement import overlap
from snakeduel.view.view import DisplaySize
from tests.support.driver import Driver
from tests.support.screens import glyphs_for

MAPS = sorted(path.stem for path in (Path(__file__).parents[2] / "maps").glob("*.map"))
FOUR = ("human",) * 4


def lit(board):
    cells = {cell for cell, tile in board.tiles.items() if tile == NUMERAL}
    xs, ys = ({cell[axis] for cell in cells} for axis in (0, 1))
    return [
        "".join("#" if (x, y) in cells else "." for x in range(min(xs), max(xs) + 1))
        for y in sorted(ys)
    ]


def test_the_number_is_big_and_is_gone_when_the_snakes_move():
    game = Driver(countdown=3).choose("Play")
    assert lit(game.view.board)[::2] == ["######", "....##", "######", "....##", "######"]
    while game.match.round.pace.seconds_left == 3:
        game.tick()
    assert lit(game.view.board)[::2] == ["######", "....##", "######", "##....", "######"]
    assert NUMERAL not in game.press("space").view.board.tiles.values()
    assert NUMERAL not in game.press("space").tick_until("Play").view.board.tiles.values()


@pytest.mark.parametrize("name", MAPS)
def test_every_snake_and_the_way_before_it_are_in_view(name):
    view = Driver(countdown=3, map=name, players=FOUR).choose("Play").view
    assert not view.panel and len(view.tags) == 9
    cells = []
    for (x, y), tile in view.board.tiles.items():
        if tile.kind not in (Kind.FLOOR, Kind.WALL) and "door" not in tile.item:
            cells.append((x, y))
        if tile.kind is Kind.HEAD:
            cells += [(x + step * tile.ahead.dx, y + step * tile.ahead.dy) for step in (1, 2)]
    for size in (80, 24), (120, 36):
        layout = Arrangement(view, *size, glyphs_for())
        covered = [(x, y, x + 1, y + 1) for x, y in layout.overlay(view)]
        for box in map(layout.placed.box_of, cells):
            assert not any(overlap(box, spot) for spot in covered)


def test_each_snake_has_its_name_and_its_keys():
    view = Driver(countdown=1, players=("human", "human", "easy")).choose("Play").press("w").view
    texts = [tag.span.text for tag in view.tags]
    assert texts[:-1] == ["Player 1 ↑", "WASD", "Player 2 ←", "arrows", "Easy bot ←"]
    assert texts[-1] == "You keep growing. Last snake alive wins."


@pytest.mark.parametrize("knows_places", [False, True])
def test_player_4_is_told_of_num_lock_where_it_matters(knows_places):
    game = Driver(countdown=1, players=FOUR)
    game.context.size = DisplaySize(knows_key_places=knows_places)
    assert ("Num Lock" in game.choose("Play").text) != knows_places
    assert "Num Lock" not in Driver(countdown=1).choose("Play").text


def test_a_head_points_the_way_that_its_player_has_chosen():
    game = Driver(countdown=3).choose("Play").press("w")
    head = game.match.arena.snakes[0].body[0]
    assert game.view.board.at(head).ahead is Direction.UP
