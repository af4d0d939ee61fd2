"""How a round ended."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Ending(StrEnum):
    """Why a round is over."""

    CRASH = "crash"  # one snake is left, or none
    TIME = "time"  # the time limit passed with one snake the longest
    FULL = "full"  # there is no room for food
    STOPPED = "stopped"  # by the players or a referee


class Outcome(NamedTuple):
    """The end of a round."""

    winner: int | None  # a player's index, or None for a draw
    reason: Ending


def sole_leader(scores: Mapping[int, int]) -> int | None:
    """The one player with the highest score, if there is just one."""
    best = max(scores.values(), default=0)
    leaders = [player for player, score in scores.items() if score == best]
    return leaders[0] if len(leaders) == 1 else None
