"""The one owner of who gets which handicap in a coming match.

One that is set by hand is among a person's choices. One that adjusts itself belongs to the sides
that play one another, and is kept with their scores. While it is on, it is the only one.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from snakeduel.arena.rules import Rules
from snakeduel.evening.evening import Evening
from snakeduel.evening.scores import Scores
from snakeduel.match.handicap import Handicap, step_of, with_steps
from snakeduel.match.seat import Seat, leaders_of
from snakeduel.settings.preferences import Preferences

BY_HAND_FLAGS = {"lives", "bumper"}


class Handicapped(NamedTuple):
    """The seats as they will play, with one handicap for each side."""

    seats: tuple[Seat, ...]
    adjusts: bool


def handicapped(
    seats: Sequence[Seat], rules: Rules, preferences: Preferences, scores: Scores
) -> Handicapped:
    """`seats` have their people's own choices. A flag for this run wins over what is stored."""
    pairs = list(zip(seats, leaders_of(seats), strict=True))

    def of_side(leader: int) -> Handicap:
        mates = [seat for seat, its_leader in pairs if its_leader == leader]
        lives = max(seat.lives for seat in mates) if rules.last_alive_wins else 0
        return Handicap("on" if any(seat.bumper == "on" for seat in mates) else "off", lives)

    by_hand = tuple(replace(seat, **of_side(leader)._asdict()) for seat, leader in pairs)
    is_on, steps = scores.adjusting_of(seats)
    if not rules.last_alive_wins:
        return Handicapped(by_hand, False)
    if preferences.flags & BY_HAND_FLAGS or not (
        steps and (is_on or preferences.settings.catch_up)
    ):
        return Handicapped(by_hand, preferences.settings.catch_up)
    sides = scores.sides_of(seats).items()
    remembered = {leader: steps.get(side, step_of(by_hand[leader])) for leader, side in sides}
    return Handicapped(with_steps(by_hand, remembered), True)


def let_adjust(evening: Evening, seats: Sequence[Seat], is_on: bool) -> None:
    """Say whether the handicap adjusts itself for these sides, from the steps that they have."""
    evening.store.set_adjusting(seats, is_on)
    evening.preferences.flags -= BY_HAND_FLAGS
    if not is_on and evening.settings.catch_up:
        evening.preferences.change_unless_flagged(catch_up=False)
