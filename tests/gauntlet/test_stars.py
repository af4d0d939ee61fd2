"""The conditions for stars, on small positions. Snake 1 is the person."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from snakeduel import MODES
from snakeduel.arena.recording import Opening, Recording
from snakeduel.gauntlet.goal import Goal
from snakeduel.gauntlet.stars import CONDITIONS, Challenge, Condition
from snakeduel.match.handicap import STEPS
from snakeduel.match.seat import Seat
from snakeduel.testing import position

RULES = replace(MODES["brawl"], grow_every=0, start_length=2, pickup_after=0)


def earned(text, dashes=(), seats=()):
    """Have everyone go straight on until snake 1 has won. Return the conditions that were met."""
    first = position(text, RULES)
    recording = Recording(first.map, RULES, 0, ["Ann", "Boss"], opening=Opening.of(first))
    arena = recording.start()
    while not arena.outcome:
        headings = [snake.heading for snake in arena.snakes]
        recording.append(headings, 100, (), [0] * (arena.tick in dashes))
        recording.advance(arena)
    assert arena.outcome.winners == (0,)
    conditions = tuple(Condition(kind, 1) for kind in CONDITIONS if kind != "within")
    stars = Challenge("", Goal(), conditions).stars(
        Mock(arena=arena, recording=recording, seats=seats)
    )[1:]
    return {condition.kind for condition, star in zip(conditions, stars, strict=True) if star}


def test_a_boss_who_crashed_into_you_still_counts_after_it_has_respawned():
    rows = [">>>1", ".", "..2", "..^", ".", "."]
    text = "\n".join(row.ljust(60, ".") for row in rows) + "\nsnake 2: spare_lives 1, home 20 4"
    assert earned(text) == {"take_out", "no_dash"}


@pytest.mark.parametrize(("spitter", "stars"), [(1, {"take_out", "cut_down"}), (2, set())])
def test_only_your_own_spit_cuts_a_rival_down(spitter, stars):
    text = f">1......\n...>>>2.\ndrops: 7 1 left by {spitter} for 9"
    assert earned(text) == {"no_dash", *stars}


@pytest.mark.parametrize(("snake", "star"), [(".>>1", "no_dash"), (">>>1", "dash")])
def test_a_dash_counts_only_if_the_snake_was_long_enough_to_make_it(snake, star):
    assert earned(f"{snake}....\n......>2", dashes=[0]) == {star}


def test_a_bumper_allows_only_the_first_star():
    text = ".>>1....\n......>2"
    assert earned(text) and not earned(text, seats=[Seat("Ann", handicap=STEPS[1])])
