"""How a round ended."""

from collections.abc import Callable, Container, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from snakeduel.arena.snake import Snake


class Ending(StrEnum):
    """Why a round is over."""

    CRASH = "crash"  # one snake or team is left, or none
    TIME = "time"  # the time limit passed with one snake the longest
    FULL = "full"  # there is no room for food
    STOPPED = "stopped"  # by the players or a referee


class Outcome(NamedTuple):
    """How a round ended. `Arena.outcome` is None until then. Players are given by their indexes.

    `winners` has one player, or every member of the winning team. `went_out` has the players who
    were eliminated, in order, with those who went out on the same tick grouped together.

    >>> from snakeduel.testing import position
    >>> arena = position(">1.2<.>3.")
    >>> events = arena.step([None, None, None])
    >>> arena.outcome.winners, arena.outcome.went_out
    ((2,), ((0, 1),))

    After a draw, `winners` is empty:

    >>> arena = position(">1.2<")
    >>> events = arena.step([None, None])
    >>> arena.outcome.winners
    ()
    """

    winners: tuple[int, ...]  # empty for a draw
    reason: Ending
    went_out: tuple[tuple[int, ...], ...] = ()  # eliminated players in order, grouped by tick

    @classmethod
    def of(cls, snakes: Sequence[Snake], winners: Sequence[int], reason: Ending) -> "Outcome":
        out = sorted((s.since, s.index) for s in snakes if not s.alive and not s.returning)
        by_tick = groupby(out, key=lambda entry: entry[0])
        went_out = tuple(tuple(player for _, player in group) for _, group in by_tick)
        return cls(tuple(winners), reason, went_out)

    @property
    def winner(self) -> int | None:
        """The index of the player who won, or None after a draw.

        >>> from snakeduel.testing import position
        >>> arena = position(">1.>2#")
        >>> events = arena.step([None, None])
        >>> arena.outcome.winner
        0

        The first player's index is 0, so test for a draw with `is None`. If a team has won, this is
        the first of its members, and `winners` has them all.
        """
        return self.winners[0] if self.winners else None


def members_of(snakes: Sequence[Snake], teams: Container[int]) -> list[int]:
    return [snake.index for snake in snakes if snake.team in teams]


def sole_leaders(snakes: Sequence[Snake], score: Callable[[Snake], int]) -> list[int]:
    """Return the players of the one team with the highest total, or an empty list for a tie."""
    totals: dict[int, int] = {}
    for snake in snakes:
        if not snake.forfeited:
            totals[snake.team] = totals.get(snake.team, 0) + score(snake)
    best = [team for team, total in totals.items() if total == max(totals.values())]
    return members_of(snakes, best) if len(best) == 1 else []
