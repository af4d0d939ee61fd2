"""Teams. docs/rules.md draws the plain cases."""

from dataclasses import replace

import pytest

from snakeduel import MODES, Arena, Direction, load_map
from snakeduel.testing import position
from tests.support.boards import fates, play

PAIRS = "\nsnake 1: team 0\nsnake 2: team 0\nsnake 3: team 1\nsnake 4: team 1"
BRAWL = replace(MODES["brawl"], grow_every=0, pickup_after=0, closing_after=0)


def test_a_round_goes_on_while_two_teams_are_left_and_the_fallen_win_too():
    arena = play(position("1#.. 2... 3#.. 4.#." + PAIRS), "RRRR")
    assert not arena.outcome
    assert play(arena, "RRRR").outcome.winners == (0, 1)
    assert position(str(arena)).outcome.winners == (0, 1)


def test_lengths_and_points_are_added_up():
    rules = replace(MODES["timed"], time_limit=1, tick_ms=1000, food=0)
    arena = position(">>>>1. 2..... >>>3.. >>4..." + PAIRS, rules)
    assert play(arena.copy(), "RRRR").outcome.winners == (2, 3)
    for snake, points in zip(arena.snakes, (20, 20, 30, 0), strict=True):
        snake.points = points
    arena.stop()
    assert arena.outcome.winners == (0, 1)


def test_a_team_mate_is_solid_and_earns_no_points_by_it():
    arena = play(position(">>2. ..1. 3... 4..." + PAIRS, MODES["party"]), "URRR")
    assert (fates(arena), arena.snakes[1].points) == ("body2 - - -", 0)


def test_no_cut_touches_a_team_mate():
    bite = position(">>>>2. ...1.. 3..... 4.....\nsnake 1: bite_left 5" + PAIRS, BRAWL)
    assert fates(play(bite, "URRR")) == "body2 - - -"
    spit = position("1..... ..23.. 4.....\nsnake 1: holding spit" + PAIRS, BRAWL)
    spit.step([Direction.RIGHT, Direction.UP, Direction.UP, Direction.RIGHT], use=[0])
    assert fates(spit) == "- - cut1 -"
    scissors = position("1%...... >>>>>>2. >>>>>>3. 4......." + PAIRS, MODES["arcade"])
    assert [snake.length for snake in play(scissors, "RRRR").snakes] == [1, 7, 4, 1]


@pytest.mark.parametrize("teams", [[0, 1], [0, 0, 1, "a"], [0, 0, 1, -1]])
def test_wrong_teams_are_refused(teams):
    with pytest.raises(ValueError, match="teams"):
        Arena(load_map("pocket"), MODES["duel"], players=4, teams=teams)
