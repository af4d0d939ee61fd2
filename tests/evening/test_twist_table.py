"""The table of twists. benchmarks/twists.py measures how they play."""

from collections import Counter

import pytest

from snakeduel.evening.twists import FEELS, TWISTS, cup_games
from snakeduel.settings.table import Settings


@pytest.mark.parametrize("name", TWISTS)
def test_a_twist_fits_on_a_card(name):
    assert len(name) <= 9 and len(TWISTS[name].summary) <= 56


@pytest.mark.parametrize("name", TWISTS)
def test_a_twist_changes_its_mode(name):
    twist = TWISTS[name]
    plain = cup_games(Settings(), ())[twist.mode]
    assert all(getattr(plain, rule) != value for rule, value in twist.changes.items())


def test_every_feel_has_a_twist_and_none_has_half_of_them():
    counts = Counter(FEELS[twist.mode] for twist in TWISTS.values())
    assert set(counts) == set(FEELS.values()) and max(counts.values()) < len(TWISTS) / 2
