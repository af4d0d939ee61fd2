"""Works out which handicap each seat gets in a coming match.

There are two kinds. A handicap that is set by hand is stored with one person's choices. A handicap
that adjusts itself belongs to the sides that play one another, and is stored with their scores.
While the adjusting kind is on, it takes the place of any that was set by hand.
"""

from collections.abc import Sequence
from dataclasses import replace

from snakeduel.arena.rules import Rules
from snakeduel.evening.evening import Evening
from snakeduel.evening.scores import Scores
from snakeduel.match.handicap import STORED_PARTS, Handicap
from snakeduel.match.seat import Seat, leaders_of
from snakeduel.settings.preferences import Preferences


def handicapped(
    seats: Sequence[Seat], rules: Rules, preferences: Preferences, scores: Scores
) -> tuple[Seat, ...]:
    """Return the seats as they will play, with one handicap for each side.

    `seats` have their people's own choices. A flag for this run wins over what is stored.
    """
    leaders = leaders_of(seats)
    sides = scores.sides_of(seats)
    is_flagged = not preferences.flags.isdisjoint(STORED_PARTS)
    remembered = {} if is_flagged or not rules.last_alive_wins else scores.handicaps_of(seats)
    adjusts = preferences.settings.catch_up or any(each.adjusts for each in remembered.values())

    def of_side(leader: int) -> Handicap:
        if adjusts and sides[leader] in remembered:
            return replace(remembered[sides[leader]], adjusts=True)
        mates = (seat for seat, its in zip(seats, leaders, strict=True) if its == leader)
        by_hand = Handicap.of_team(seat.handicap for seat in mates)
        return replace(by_hand, adjusts=adjusts).under(rules)

    pairs = zip(seats, leaders, strict=True)
    return tuple(replace(seat, handicap=of_side(leader)) for seat, leader in pairs)


def let_adjust(evening: Evening, seats: Sequence[Seat], is_on: bool) -> None:
    """Turn the self-adjusting handicap on or off for these sides, keeping their present steps."""
    evening.store.set_adjusting(seats, is_on)
    evening.preferences.flags -= STORED_PARTS.keys()
    if not is_on and evening.settings.catch_up:
        evening.preferences.change_unless_flagged(catch_up=False)
