"""How a handicap that adjusts itself moves between the sides of a match."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from snakeduel.match.handicap import TOP_STEP
from snakeduel.match.result import HandicapStep
from snakeduel.match.seat import Seat, leaders_of, sides_of


def with_steps(seats: Sequence[Seat], steps: Mapping[int, int]) -> tuple[Seat, ...]:
    """Return the seats with each side's handicap set to its step in `steps`, or else to none.

    The key for a side is the index of its first seat.
    """
    return tuple(
        replace(seat, handicap=seat.handicap.at_step(steps.get(leader, 0)))
        for seat, leader in zip(seats, leaders_of(seats), strict=True)
    )


def adjusted(seats: Sequence[Seat], winners: Collection[int]) -> Sequence[Seat]:
    """Return the seats with the handicap adjusted after a round that these players have won.

    When a side has lost as many rounds in a row as there are sides, the handicap moves one step in
    its favour. If the winner has a handicap, that handicap shrinks. Otherwise the loser's grows.
    For example, with two players, the handicap moves after two lost rounds in a row.

    If the winner's handicap is at the top step, it takes one more round to shrink. A player who
    needs the top step can never be given more help to make up for a spell with too little.
    """
    if not winners:
        return seats
    sides = leaders_of(seats)
    winner = sides[min(winners)]
    steps = {side: seats[side].handicap.step for side in sides}
    losses = {side: 0 if side == winner else seats[side].handicap.losses + 1 for side in sides}
    patience = len(steps) + (steps[winner] == TOP_STEP)
    behind = [side for side in steps if losses[side] >= patience and seats[side].present]
    if behind and steps[winner]:
        steps[winner] -= 1
    else:
        steps |= {side: steps[side] + 1 for side in behind}
    if behind:
        seats = with_steps(seats, {side: n - min(steps.values()) for side, n in steps.items()})
    losses |= dict.fromkeys(behind, 0)
    return [
        replace(seat, handicap=replace(seat.handicap, losses=losses[side]))
        for seat, side in zip(seats, sides, strict=True)
    ]


def stored_steps(seats: Sequence[Seat]) -> list[HandicapStep]:
    sides = sides_of(seats)
    group = frozenset(sides.values())
    return [HandicapStep(group, side, seats[n].handicap.step) for n, side in sides.items()]
