"""Reading any grid by a legend, and asking for one."""

import json
import re
import shlex
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from snakeduel import MapError, load_map
from snakeduel.formats.maps.any_map import read_any_map
from snakeduel.formats.maps.legend import Legend
from tests.support.effort import examples

GRIDS = {
    "a count": ("1\n*******\n*     *\n*******", (7, 3, 16), "*", ""),
    "letters": ("WWWWWW\nW....W\nW....W\nWWWWWW", (6, 4, 16), "W", ""),
    "sizes first": ("Yard\n3\n10\nWWWWWWWWWW\nW--------W\nWWWWWWWWWW", (10, 3, 22), "W", "-"),
}
TWO = "#first\n******\n*    *\n******\n\n#other\n******\n* *  *\n******"


@pytest.mark.parametrize("action", ["check", "convert", "add"])
@pytest.mark.parametrize("name", GRIDS)
def test_the_command_that_a_message_offers_reads_the_grid_once_filled_in(
    command, tmp_path, name, action
):
    text, expected, wall, floor = GRIDS[name]
    (path := tmp_path / "it's a grid.txt").write_text(text)
    offer = re.search(f"snakeduel (maps {action} .*)", "".join(command("maps", action, path)[1:]))
    words = shlex.split(offer[1].replace("<CHARS>", wall, 1).replace("<CHARS>", floor))
    status, _, error = command(*words)
    assert status == 0 and all("other lines are left out" in line for line in error.splitlines())
    facts = json.loads(command("maps", "check", *words[2:], "--json")[1])
    assert (facts["width"], facts["height"], facts["walls"]) == expected


def test_added_by_a_legend_it_opens_without_one(command, tmp_path):
    (path := tmp_path / "yard.txt").write_text(GRIDS["letters"][0])
    assert "'W' ×16 could be wall or floor" in command("maps", "add", path)[2]
    command("maps", "add", path, "--wall", "W")
    assert len(load_map("yard").walls) == 16


def test_skipping_alone_reads_the_rest_as_usual():
    game_map = read_any_map(GRIDS["a count"][0], "grid.txt", Legend(skip=1))
    assert (game_map.height, len(game_map.walls), game_map.warnings) == (3, 16, ())


@pytest.mark.parametrize(
    ("text", "legend", "words"),
    [
        ("WWW\nW?W", Legend("W"), "line 2, column 2: '?' is not in the legend"),
        ("WWW", Legend("W", "W"), "both wall and floor"),
        ("WWW", Legend("W", skip=4), "nothing is left"),
        (TWO, None, "level 1 is 6x3 at lines 2 to 4 and level 2 is 6x3 at lines 7 to 9"),
        (TWO, Legend("*"), "there are 2 levels"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place(text, legend, words):
    with pytest.raises(MapError, match=re.escape(words)):
        read_any_map(text, "grid.txt", legend)


@pytest.mark.parametrize("text", ["XXX X\nX  X \nX  X ", " XX X\n X X \n X X ", "XX \nX X\nX X"])
def test_a_top_wall_is_no_title_when_rows_start_or_end_with_floor(text):
    game_map = read_any_map(text, "grid.txt")
    assert (game_map.height, len(game_map.walls)) == (3, text.count("X"))


def test_rows_of_spaces_are_rows():
    game_map = read_any_map("##  ##\n      \n      \n##  ##", "grid.txt")
    assert (game_map.height, len(game_map.walls), game_map.warnings) == (4, 8, ())


@st.composite
def grids(draw):
    wall, floor = draw(st.sampled_from("#XW*=-+@█")), draw(st.sampled_from(" .-_"))
    assume(wall != floor)
    width = draw(st.integers(3, 8))
    row = st.text([floor, wall], min_size=width, max_size=width)
    rows = st.lists(row | st.sampled_from([wall * width, floor * width]), min_size=3, max_size=6)
    return draw(rows), wall, floor


@settings(max_examples=examples(2000))
@given(grids())
def test_no_row_or_wall_is_lost_without_a_warning(grid):
    rows, wall, floor = grid
    text = "\n".join(rows)
    with suppress(MapError):
        game_map = read_any_map(text, "grid.txt")
        is_whole = (game_map.height, len(game_map.walls)) == (len(rows), text.count(wall))
        assert is_whole or game_map.warnings
    with suppress(MapError):  # it may have no room for two
        game_map = read_any_map(text, "grid.txt", Legend(wall, floor))
        assert (game_map.height, len(game_map.walls)) == (len(rows), text.count(wall))


def test_a_line_of_counts_is_left_out_and_each_letter_is_asked_about(command, tmp_path):
    (path := tmp_path / "g.txt").write_text("5 9 2\n..TTT..\n.......\nT.WW..T\n.......\n..TTT..\n")
    output = command("maps", "check", path, "--wall", "TW", "--floor", ".")[1]
    assert (
        "walls:    10" in output and "7x5 at lines 2 to 6, and the other lines are left" in output
    )
    assert "'T' ×8 and 'W' ×2 could be wall or floor" in command("maps", "check", path)[2]
