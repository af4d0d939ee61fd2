"""The rules of held pickups. docs/rules.md draws the plain cases."""

from dataclasses import replace

import pytest

from snakeduel import MODES, Arena, Direction, load_map
from snakeduel.arena.grid import BY_LETTER
from snakeduel.testing import position
from tests.support.boards import fates, play

RULES = replace(MODES["brawl"], grow_every=0, pickup_after=0, closing_after=0)
UP, RIGHT = Direction.UP, Direction.RIGHT


def used(text, letters, users=(0,)):
    arena = position(text, RULES)
    arena.step([BY_LETTER[letter] for letter in letters], use=users)
    return arena


def test_a_pickup_is_held_and_the_next_replaces_it():
    arena = position(">1~!. >2...", RULES)
    assert [play(arena, "RR").snakes[0].holding for _ in range(2)] == ["flip", "spit"]


def test_using_empty_hands_does_nothing():
    assert str(used(">1.. >2..", "RR")) == str(play(position(">1.. >2..", RULES), "RR"))


def test_a_use_takes_the_pickup_and_a_flip_ignores_the_move():
    arena = used("..>>1 >2...\nsnake 1: holding flip", "UR")
    assert (list(arena.snakes[0].body), arena.snakes[0].holding) == ([(1, 0), (2, 0), (3, 0)], None)


def test_a_jaw_is_open_for_ten_ticks():
    arena = used("1............ 2............\nsnake 1: holding bite", "RR")
    assert play(arena, *["RR"] * 8).snakes[0].effects["bite_left"] == 1
    assert play(arena, "RR").snakes[0].effects["bite_left"] == 0


@pytest.mark.parametrize(
    ("text", "letters", "expected"),
    [
        (">>>>12<<<<", "RL", "head-on2 head-on1"),
        (">>>>1.2<<<<", "RL", "head-on2 head-on1"),
        (">>v.. .1<.. >2...", "UR", "self -"),
        (">>>>>2. ...1...", "UR", "- cut1"),
        (">>>>>2. ..1....", "UR", "- -"),
    ],
)
def test_what_a_bite_does_and_does_not_cut(text, letters, expected):
    assert fates(used(f"{text}\nsnake 1: holding bite", letters)) == expected


def test_a_jaw_bites_once():
    arena = used(">>>>>>2.. >>>>>>3.. ..1......\nsnake 1: holding bite", "URR")
    assert fates(play(arena, "URR")) == "body2 - -"


def test_two_snakes_can_bite_each_other_dead():
    text = "..1<<< >>>2..\nsnake 1: holding bite\nsnake 2: holding bite"
    assert fates(used(text, "DU", (0, 1))) == "cut2 cut1"


@pytest.mark.parametrize(("gap", "expected"), [(23, "- cut1"), (24, "- -")])
def test_a_drop_flies_24_cells(gap, expected):
    rows = ["." * 30] * 10
    rows[0], rows[8] = "1" + "." * 29, "." * (gap + 2) + "2" + "." * (27 - gap)
    arena = used(" ".join(rows) + "\nsnake 1: holding spit", "RU")
    assert (fates(play(arena, *["RU"] * 7)), arena.drops) == (expected, ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1.#.. ...2.", "- -"),
        ("1.A.. ...A. ....2", "- cut1"),
        ("...1. .2...\nedges: wrap", "- cut1"),
    ],
)
def test_a_drop_stops_at_walls_and_passes_portals_and_edges(text, expected):
    assert fates(used(f"{text}\nsnake 1: holding spit", "RU")) == expected


def test_a_head_that_moves_onto_a_drop_is_hit():
    arena = position(">>>>1.. >2.....\ndrops: 5 0 up by 2 for 9", RULES)
    assert fates(play(arena, "RR")) == "cut2 -"


def test_the_deeper_of_two_cuts_counts():
    drops = "drops: 2 1 up by 2 for 9, 4 1 up by 2 for 9"
    arena = position(f">>>>>>>>1. .......... >2........\n{drops}", RULES)
    assert play(arena, "RR").snakes[0].length == 5


def test_a_pickup_lands_where_it_was_marked():
    arena, seen = Arena(load_map("torus"), MODES["brawl"], 1), []
    while not seen or seen[-1][2] == "landing":
        events = arena.step([UP, UP] if arena.tick % 2 else [RIGHT, RIGHT])
        seen += [(arena.clock_ms, e.cell, e.item) for e in events if e.what == "placed"]
    (marked_ms, marked, _), (landed_ms, landed, _) = seen
    assert (marked_ms, landed_ms, landed) == (3000, 3700, marked)


def test_a_pickup_that_the_rules_lack_cannot_be_used():
    arena = position(">1.. >2..")
    arena.snakes[0].holding = "bite"
    arena.step([RIGHT, RIGHT], use=[0])
    assert not arena.snakes[0].effects
