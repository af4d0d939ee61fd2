"""Help for the weaker player, in five steps, and catch-up, which moves it by itself."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from snakeduel.match.seat import Seat, leaders_of


class Help(NamedTuple):
    """A bumper turns a snake aside from a crash. A far one also keeps it from heads and traps."""

    bumper: str = "off"
    lives: int = 0

    def __str__(self) -> str:
        bumper = {"off": "", "on": "bumper", "far": "bumper+"}[self.bumper]
        return f"{bumper} {'♥' * self.lives}".strip() or "none"


STEPS = Help(), Help("on"), Help("on", 1), Help("on", 2), Help("far", 3)
FIRST_OFFER = 2  # the step that evens most one-sided matches


def help_of(seat: Seat) -> Help:
    """Return what a seat has chosen, with what catch-up adds. A bot has no use for a bumper."""
    added = STEPS[seat.catch_up]
    bumper = max(seat.bumper, added.bumper, key=("off", "on", "far").index)
    return Help("off" if seat.is_bot else bumper, seat.lives + added.lives)


def caught_up(seats: Sequence[Seat], winners: Collection[int]) -> list[Seat]:
    """Return the seats after a round.

    When a side has lost as many rounds in a row as there are sides, help moves a step towards it.
    That step is first taken from the winner.
    """
    if not winners:
        return list(seats)
    sides = leaders_of(seats)
    winner = sides[min(winners)]
    steps = {side: seats[side].catch_up for side in sides}
    losses = {side: 0 if side == winner else seats[side].losses + 1 for side in sides}
    behind = [side for side in steps if losses[side] >= len(steps) and seats[side].present]
    if behind and steps[winner]:
        steps[winner] -= 1
    else:
        steps |= {side: min(len(STEPS) - 1, steps[side] + 1) for side in behind}
    losses |= dict.fromkeys(behind, 0)
    return [
        replace(seat, catch_up=steps[side] - min(steps.values()), losses=losses[side])
        for seat, side in zip(seats, sides, strict=True)
    ]
