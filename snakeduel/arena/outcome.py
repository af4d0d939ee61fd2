"""How a round ended."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from snakeduel.arena.snake import Snake


class Ending(StrEnum):
    """Why a round is over."""

    CRASH = "crash"  # one snake is left, or none
    TIME = "time"  # the time limit passed with one snake the longest
    FULL = "full"  # there is no room for food
    STOPPED = "stopped"  # by the players or a referee


class Outcome(NamedTuple):
    """The end of a round. Players are given by their indexes."""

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
        """The first of the winners, or None for a draw."""
        return self.winners[0] if self.winners else None


def sole_leader(scores: Mapping[int, int]) -> list[int]:
    """Return a list of the one player with the highest score, or an empty list for a tie."""
    best = max(scores.values(), default=0)
    leaders = [player for player, score in scores.items() if score == best]
    return leaders if len(leaders) == 1 else []
