"""The handicap, which helps the weaker side and never plays for it, and how it adjusts itself.

A seat's `bumper` and `lives` are its handicap, however they came about.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from snakeduel.match.person import MOST_HANDICAP_LIVES
from snakeduel.match.result import HandicapStep
from snakeduel.match.seat import Seat, leaders_of, sides_of

BUMPS = 3  # in a round; a child needs about one, and someone who presses nothing twenty


class Handicap(NamedTuple):
    """A bump turns a snake aside from one crash. A spare life brings it back after one."""

    bumper: str = "off"
    lives: int = 0

    def __str__(self) -> str:
        bumps = f"{BUMPS} bumps" if self.bumper == "on" else ""
        lives = "a spare life" if self.lives == 1 else f"{self.lives} spare lives"
        return " and ".join(filter(None, (bumps, lives if self.lives else ""))) or "none"


NONE = Handicap()
STEPS = NONE, *(Handicap("on", lives) for lives in range(MOST_HANDICAP_LIVES + 1))
FIRST_OFFER = 2  # the step that evens most one-sided matches


def handicap_of(seat: Seat) -> Handicap:
    """Return what a seat gets. A bot has no use for bumps."""
    return Handicap("off" if seat.is_bot else seat.bumper, seat.lives)


def step_of(seat: Seat) -> int:
    """Return the index of the nearest of STEPS."""
    return 0 if Handicap(seat.bumper, seat.lives) == NONE else 1 + seat.lives


def with_steps(seats: Sequence[Seat], steps: Mapping[int, int]) -> tuple[Seat, ...]:
    """Return the seats with these steps, which are by each side's first seat."""
    handicaps = (STEPS[min(steps[leader], len(STEPS) - 1)] for leader in leaders_of(seats))
    return tuple(replace(s, **each._asdict()) for s, each in zip(seats, handicaps, strict=True))


def adjusted(seats: Sequence[Seat], winners: Collection[int]) -> Sequence[Seat]:
    """Return the seats after a round.

    When a side has lost as many rounds in a row as there are sides, the handicap moves one step
    its way. If the winner has one, that shrinks. Otherwise the loser's grows. The top step takes
    one more round to shrink, since whoever needs it has no higher one to make up for the fall.
    """
    if not winners:
        return seats
    sides = leaders_of(seats)
    winner = sides[min(winners)]
    steps = {side: step_of(seats[side]) for side in sides}
    losses = {side: 0 if side == winner else seats[side].losses + 1 for side in sides}
    patience = len(steps) + (steps[winner] == len(STEPS) - 1)
    behind = [side for side in steps if losses[side] >= patience and seats[side].present]
    if behind and steps[winner]:
        steps[winner] -= 1
    else:
        steps |= {side: steps[side] + 1 for side in behind}
    if behind:
        seats = with_steps(seats, {side: n - min(steps.values()) for side, n in steps.items()})
    losses |= dict.fromkeys(behind, 0)
    return [replace(seat, losses=losses[side]) for seat, side in zip(seats, sides, strict=True)]


def handicaps_in_words(seats: Sequence[Seat]) -> str:
    """Return words such as "Bo gets 3 bumps and a spare life", or "" if nobody has a handicap."""
    given = {side: handicap_of(seats[leader]) for leader, side in sides_of(seats).items()}
    return " · ".join(
        f"{side} {'get' if side.members[1:] else 'gets'} {handicap}"
        for side, handicap in given.items()
        if handicap != NONE
    )


def stored_steps(seats: Sequence[Seat]) -> list[HandicapStep]:
    sides = sides_of(seats)
    group = frozenset(sides.values())
    return [HandicapStep(group, side, step_of(seats[leader])) for leader, side in sides.items()]
