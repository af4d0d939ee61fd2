"""The one rule by which a legend is offered for a stranger's grid."""

import json
import shlex

import pytest


def check(command, tmp_path, text, *flags):
    (path := tmp_path / "grid.txt").write_text(text)
    return command("maps", "check", path, "--json", *flags)


@pytest.mark.parametrize(
    ("text", "cause", "walls"),
    [
        ("#######\n#     #\n#  S  #\n#     #\n#######", "portal S", 20),
        ("ooooooo\no f   o\no f f o\no     o\nooooooo", "portal", 20),
        ("*******\n*-----*\n*-----*\n*******", "no line is a row", 18),
        ("5\n#######\n#     #\n#     #\n#######", "is a number", 18),
    ],
)
def test_the_border_is_wall_and_any_other_mark_is_floor(command, tmp_path, text, cause, walls):
    error = check(command, tmp_path, text)[2]
    assert cause in error
    flags = shlex.split(error.rpartition("grid.txt ")[2])
    assert json.loads(check(command, tmp_path, text, *flags)[1])["walls"] == walls


def test_with_no_such_border_it_counts_the_characters_and_suggests_nothing(command, tmp_path):
    error = check(command, tmp_path, "######\n--##--\n------\n######\n90 90")[2]
    assert "# ×14, - ×10" in error and "snakeduel maps check" not in error


def test_a_row_of_floor_that_lost_a_space_is_still_a_row(command, tmp_path):
    text = "########\n#      #\n#      #\n      \n#      #\n#      #\n########"
    facts = json.loads(check(command, tmp_path, text)[1])
    assert facts["height"] == 7 and "more than one grid" not in str(facts["warnings"])


def test_a_letter_that_a_legend_leaves_out_is_not_a_portal_unnoticed(command, tmp_path):
    output = check(command, tmp_path, "#######\n#-f--f#\n#1---2#\n#######", "--floor=-")[1]
    assert "the two f are taken for a portal" in output


def test_a_value_with_a_dash_in_front_is_explained(command, tmp_path):
    assert "write --floor=-o" in check(command, tmp_path, "#", "--floor", "-o")[2]
