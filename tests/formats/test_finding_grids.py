"""Finding the grid in a stranger's file, and asking about whatever is not certain."""

import json
import re
import shlex
import subprocess
import time
from random import Random

import pytest

from snakeduel import MapError
from snakeduel.formats.maps.any_map import read_any_map
from snakeduel.formats.maps.legend import Legend
from snakeduel.formats.maps.mending import mend

ROOM = "######\n#    #\n#    #\n######"
TWO = "3 5\n#####\n# * #\n#####\n4 8\n##....##\n# ###  #\n#  *   #\n.#######\n31\n"


def check(command, tmp_path, text, *flags):
    (path := tmp_path / "grid.txt").write_text(text)
    return command("maps", "check", path, "--json", *flags)


@pytest.mark.parametrize(
    ("text", "asked", "wall", "floor", "expected"),
    [
        ("#######\n#     #\n#  S  #\n#     #\n#######", "'S' ×1", "", "S", (7, 5, 20)),
        ("ooooooo\no f   o\no f f o\no     o\nooooooo", "'o' ×20 and 'f' ×3", "o", "f", (7, 5, 20)),
        ("*******\n*-----*\n*-----*\n*******", "'*' ×18 and '-' ×10", "*", "-", (7, 4, 18)),
        ("######\n--##--\n------\n######\n90 90", "'-' ×10", "", "-", (6, 4, 14)),
        ("#######\n#! 1 !#\n# zzz #\n#  2  #\n#######", "'z' ×3 and '!' ×2", "z", "!", (7, 5, 23)),
        (
            "5 7\n#######\n#&    #\n# #.# #\n#     #\n#######",
            "'&' ×1 and '.' ×1",
            ".",
            "&",
            (7, 5, 23),
        ),
        ("4 5\n51115\n10001\n10001\n51115", "'1' ×10, '0' ×6 and '5' ×4", "15", "0", (5, 4, 14)),
        ("1\n5\n51115\n10001\n51115\nEND\n1", "'1' ×8, '5' ×4 and '0' ×3", "15", "0", (5, 3, 12)),
        ("3 6\n######\n# ^  #\n######\n=", "'^' ×1", "", "^", (6, 3, 14)),
        ("##### \n# ^ # \n##### ", "'^' ×1", "", "^", (5, 3, 12)),
        ("Garden\n######\n# ^  #\n######", "'^' ×1", "", "^", (6, 3, 14)),
        ("  ####\n###  #\n# $@ ###\n########\n; 1", "'$' ×1 and '@' ×1", "", "$@", (8, 4, 20)),
        ("#,#,#,#\n#,P,.,#\n#,#,#,#", "'P' ×1", "", "P", (4, 3, 10)),
        (" # # # #\n # P . #\n # # # #", "'P' ×1", "", "P", (4, 3, 10)),
    ],
)
def test_it_asks_about_each_doubt_and_the_answers_give_the_grid(
    command, tmp_path, text, asked, wall, floor, expected
):
    error = check(command, tmp_path, text)[2]
    assert f", and {asked} could be wall or floor" in error
    template = error.rpartition("grid.txt ")[2]
    flags = shlex.split(template.replace("<CHARS>", wall, 1).replace("<CHARS>", floor))
    facts = json.loads(check(command, tmp_path, text, *flags)[1])
    assert (facts["width"], facts["height"], facts["walls"]) == expected


@pytest.mark.parametrize("text", [TWO, "WWWW\nW--W\nWWWW"])
def test_a_shell_refuses_a_command_that_has_not_been_filled_in(command, tmp_path, text):
    template = re.search("snakeduel maps .*", check(command, tmp_path, text)[2])[0]
    assert subprocess.run(["sh", "-n", "-c", template], capture_output=True, check=False).returncode


def test_a_second_question_keeps_the_answers_to_the_first():
    with pytest.raises(MapError, match=re.escape("--wall='*'<CHARS> --floor=<CHARS>")):
        read_any_map("*****\n*-o-*\n*****", "grid.txt", Legend("*", level=1))


@pytest.mark.parametrize(("above", "below"), [("5\n", ""), ("4 6\n", "\n-"), ("", "\nEND")])
def test_a_certain_grid_opens_without_the_lines_around_it(above, below):
    text = (above + ROOM + below).encode()
    game_map = read_any_map(text, "grid.txt")
    assert (game_map.width, game_map.height, len(game_map.walls)) == (6, 4, 16)
    assert "the other lines are left out" in game_map.warnings[0]
    assert mend(text, "grid.txt") == (game_map, [])


def test_either_of_two_levels_can_be_chosen(command, tmp_path):
    error = check(command, tmp_path, TWO)[2]
    assert "2 levels: level 1 is 5x3 at lines 2 to 4 and level 2 is 8x4 at lines 6 to 9" in error
    for level, walls in (1, 12), (2, 18):
        facts = json.loads(check(command, tmp_path, TWO, "--level", level, "--floor", "*.")[1])
        assert (facts["name"], facts["walls"]) == (f"grid {level}", walls)
    assert "no level 3, because the file has 2" in check(command, tmp_path, TWO, "--level", 3)[2]


@pytest.mark.parametrize(
    ("text", "legend", "height", "doubt"),
    [
        (f"{ROOM}\n\n{ROOM}", None, 8, "there are 2 levels"),
        ("#####\n#. .#\n#####", None, 3, "both dots and spaces are taken for floor"),
        ("11\n11111\n10001\n11111", Legend("1", "0"), 4, "--level 1 reads only the 5x3"),
    ],
)
def test_a_file_that_opens_whole_says_what_is_in_doubt(text, legend, height, doubt):
    game_map = read_any_map(text, "grid.txt", legend)
    assert game_map.height == height and game_map.is_doubtful and doubt in game_map.warnings[-1]


@pytest.mark.parametrize(
    "text", ["food:1,2\nfood:3,4\nfood:5,6", "0 1\n0 2\n1 2\n2 10\n3 11\n4 12", "9 6\n" + ROOM]
)
def test_lists_and_a_tron_map_that_is_cut_short_are_not_asked_about(text):
    with pytest.raises(MapError) as caught:
        read_any_map(text, "grid.txt")
    assert "could be wall or floor" not in str(caught.value)


def test_the_snakes_start_inside_a_level_that_has_more_space_around_it():
    text = "######\n#$  @#\n######\n" + "#\n" * 8 + "######"
    game_map = read_any_map(text, "grid.txt", Legend(floor="$@", level=1))
    assert game_map.height == 12 and [y for _, y in game_map.spawns] == [1, 1]


def test_any_walled_grid_is_found_among_other_lines():
    rng = Random(1)
    for _ in range(200):
        wall, floor = rng.choice(["# ", "W-", "10", "%.", "█ "])
        width, height = rng.randint(6, 12), rng.randint(4, 8)
        inside = ["".join(rng.choices(floor * 5 + wall, k=width - 2)) for _ in range(height - 3)]
        rows = [
            wall * width,
            *(wall + r + wall for r in [floor * (width - 2), *inside]),
            wall * width,
        ]
        above = rng.sample([f"{width} {height}", "Level 1", "1", "; easy", ""], 2)
        below = rng.sample(["END", "7", "", "by Ann"], 2)
        text = "\n".join(above + rows + below)
        game_map = read_any_map(text, "grid.txt", Legend(wall, floor, level=1))
        found = game_map.width, game_map.height, len(game_map.walls)
        assert found == (width, height, "".join(rows).count(wall)), text


def test_a_row_of_floor_that_lost_a_space_is_still_a_row(command, tmp_path):
    text = "########\n#      #\n#      #\n      \n#      #\n#      #\n########"
    facts = json.loads(check(command, tmp_path, text)[1])
    assert facts["height"] == 7 and "levels" not in str(facts["warnings"])


def test_a_letter_that_a_legend_leaves_out_is_not_a_portal_unnoticed(command, tmp_path):
    output = check(command, tmp_path, "#######\n#-f--f#\n#1---2#\n#######", "--floor=-")[1]
    assert "the two cells marked f are taken for a portal" in output


def test_a_value_with_a_dash_in_front_is_explained(command, tmp_path):
    assert "write --floor=-o" in check(command, tmp_path, "#", "--floor", "-o")[2]


def test_a_very_long_line_of_numbers_is_refused_at_once():
    started = time.process_time()
    with pytest.raises(MapError):
        read_any_map("1 " * 50_000 + "x", "grid.txt")
    assert time.process_time() - started < 2
