"""Grids that people drew for other games."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from snakeduel import MapError, parse_map
from snakeduel.formats.maps.any_map import read_any_map
from snakeduel.mapmaking.symmetry import is_symmetric
from tests.support.effort import examples

ROOM = ["11111111", "10000001", "10010001", "10001001", "10000001", "11111111"]
WALLS = {(x, y) for y, row in enumerate(ROOM) for x, mark in enumerate(row) if mark == "1"}


def drawn(wall, floor=" ", between="", form="{}"):
    rows = (between.join(wall if mark == "1" else floor for mark in row) for row in ROOM)
    return "\n".join(map(form.format, rows))


@pytest.mark.parametrize(
    "text",
    [
        *(drawn(wall, floor) for wall in "#Xx*=█■" for floor in " ."),
        *(drawn("1", "0", between) for between in ("", ",", ";", " ", "\t", ", ")),
        drawn("1", "", ","),
        "sep=;\n" + drawn("1", "0", ";"),
        drawn('"1"', '"0"', ";"),
        drawn("1.0", "0.0", ","),
        drawn("1", "0", ", ", "[{}],"),
        "My room,,,\n,,,\n" + drawn("1", "0", ",", ",{},,") + "\n,,,\n",
        "My room\n" + drawn("*"),
        "My room\n=======\n" + drawn("X"),
        "┌──────┐\n│      │\n│  ┼   │\n│   █  │\n│      │\n└──────┘",
        "+------+\n|      |\n|  +   |\n|   +  |\n|      |\n+------+",
    ],
)
def test_a_plain_grid_opens_with_fair_spawns(text):
    game_map = read_any_map(text.encode(), "room.txt")
    assert (game_map.width, game_map.height, game_map.walls) == (8, 6, WALLS)
    assert len(game_map.spawns) == 2 and is_symmetric(game_map, 2) and not game_map.warnings


@pytest.mark.parametrize(("top", "bottom"), [("*" * 6, "*" * 6), ("X" * 6, "......")])
def test_a_wall_along_the_top_is_neither_a_ruler_nor_a_name(top, bottom):
    game_map = read_any_map(f"{top}\n.1..2.\n{bottom}", "walled.map")
    assert (game_map.name, game_map.height, game_map.spawns) == ("walled", 3, ((1, 1), (4, 1)))


@pytest.mark.parametrize("grid", ["######\n#1..2#\n######", ".1..2.\n......"])
@pytest.mark.parametrize(
    "above", ["Garden\n======\n", "======\nGarden\n======\n\n", "name: Garden\n---\n"]
)
def test_a_title_with_a_ruler_reads_as_it_did(above, grid):
    game_map = read_any_map(above + grid, "some.map")
    assert (game_map, game_map.warnings) == (parse_map(f"name: Garden\n{grid}"), ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("####\n----\n.12.\n####", "line 2, column 1: the grid is 4x4 at lines 1 to 4, and '-' ×4"),
        ("####\n#12#\n====\n####", "line 3, column 1: the grid is 4x4 at lines 1 to 4, and '=' ×4"),
        (
            "████\n█░░█\n████",
            "line 1, column 1: the grid is 4x3 at lines 1 to 3, and '█' ×10 and '░' ×2",
        ),
        ("1,1,1\n1,2,0\n1,0,1", "line 1, column 1: the grid is 3x3 at lines 1 to 3, and '1' ×6"),
        ("1,1,1\n1,25,0\n1,0,1", "line 2, column 3: '25' is neither 0"),
        ("NaN,1,1\n1,0,0\n1,0,1", "line 1, column 1: 'NaN' is neither 0"),
        ("111\n10\n111", "line 2, column 1: the row has 2 cells"),
        (
            "3 5\n#####\n# & #\n#####",
            "line 3, column 3: the grid is 5x3 at lines 2 to 4, and '&' ×1",
        ),
        ("..\n" * 600_000, "line 5001, column 1: the file has over 5000 lines"),
    ],
    ids=lambda value: value[:20],
)
def test_an_ambiguous_grid_names_the_line_and_the_character(text, message):
    with pytest.raises(MapError) as caught:
        read_any_map(text, "odd.txt")
    assert str(caught.value).startswith(f"odd.txt: {message}")


@st.composite
def grids(draw):
    width, marks = (
        draw(st.integers(3, 8)),
        draw(st.sets(st.sampled_from("#Xx*=-_~█01aB"), max_size=3)),
    )
    mixed = st.text([".", *sorted(marks)], min_size=width, max_size=width)
    plain = st.sampled_from([".", *sorted(marks)]).map(lambda mark: mark * width)
    return draw(st.lists(mixed | plain, min_size=2, max_size=6))


@settings(max_examples=examples(1500))
@given(grids())
@example(["***", "000", "000"])
def test_no_line_that_could_be_a_row_is_dropped_silently(rows):
    try:
        game_map = read_any_map("\n".join(rows), "some.map")
    except MapError as error:
        assert error.line or "no room" in error.cause
    else:
        warned = [warning for warning in game_map.warnings if warning.startswith("line")]
        assert game_map.height + len(warned) >= len(rows), game_map


def test_check_says_how_each_file_was_read_and_goes_on_past_a_broken_one(command, tmp_path):
    (good := tmp_path / "room.csv").write_text(drawn("1", "0", ";"))
    (bad := tmp_path / "bad.map").write_text("#1?")
    assert "read as:  a grid of 0 and 1, between semicolons" in command("maps", "check", good)[1]
    status, output, error = command("maps", "check", bad, good, "--json")
    assert (status, [sorted(row)[0] for row in json.loads(output)]) == (1, ["error", "author"])
    assert "bad.map: line 1, column 3" in error
    assert "read_as" not in command("maps", "check", good, "--json")[1]


def test_add_stores_our_own_format_and_overwrites_nothing(command, tmp_path, home):
    (path := tmp_path / "Pocket.csv").write_text(drawn("1", "0", ","))
    assert command("maps", "add", path)[1].endswith("added as pocket-2\n")
    assert "already there as pocket-2" in command("maps", "add", path)[1]
    path.write_text(drawn("X"))
    assert "already there as pocket-2" in command("maps", "add", path)[1]
    path.write_text("1...\n.#.2")
    status, output, _ = command("maps", "add", tmp_path / "missing", path)
    assert (status, output.split()[-1]) == (1, "pocket-3")
    stored = (home / "data/snakeduel/maps/pocket-2.map").read_text()
    assert "edges: " in stored and "," not in stored
