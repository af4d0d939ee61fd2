"""Doors. docs/rules.md draws the plain cases."""

from dataclasses import replace

import pytest

from snakeduel import MODES, Arena, Direction, parse_map
from snakeduel.testing import position
from tests.support.boards import STILL, fates, play

RINGS = "1.......\n[]######\n2......."


@pytest.mark.parametrize(
    ("header", "ticks"), [("", (30, 40, 70, 80)), ("doors: 1\n", (5, 10, 15, 20))]
)
def test_doors_are_marked_and_then_change(header, ticks):
    arena, seen = Arena(parse_map(header + RINGS), STILL), []
    while arena.tick < ticks[-1]:
        seen += [(arena.tick, e.what, e.cell[0]) for e in arena.step([Direction.RIGHT] * 2)]
    marked, changed, marked_again, changed_back = ticks
    assert seen == [
        (marked, "marked", 1), (changed, "opened", 0), (changed, "walled", 1),
        (marked_again, "marked", 0), (changed_back, "walled", 0), (changed_back, "opened", 1),
    ]  # fmt: skip


def test_a_body_in_a_shut_door_is_still_a_body():
    arena = position(">>>>2. ..1...\ncovered: 2 0 [", STILL)
    assert fates(play(arena, "UR")) == "body2 -"


def test_nothing_is_placed_on_a_door():
    rules = replace(MODES["party"], food=99, start_length=1)
    arena = Arena(parse_map("1]..]...\n2].[..]."), rules)
    for _ in range(60):
        arena.step([Direction.RIGHT] * 2)
        assert arena.food and arena.food.isdisjoint(arena.map.doors)
