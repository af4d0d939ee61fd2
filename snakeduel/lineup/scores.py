"""The stored scores, as values."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from snakeduel.text import spelling_among


class SoloScore(NamedTuple):
    """One row of a solo top ten."""

    map: str
    difficulty: str
    name: str
    score: int
    length: int
    play_ms: int
    date: str


class Rivalry(NamedTuple):
    """The matches between two names."""

    one: str
    other: str
    wins: int  # matches, by `one`
    losses: int
    streak: int = 0  # the latest that `one` has won in a row, or less those of `other`


class Scores(NamedTuple):
    """All the stored scores."""

    solo: Sequence[SoloScore] = ()  # each table's best first
    rivalries: Sequence[Rivalry] = ()
    party_points: Mapping[str, int] = {}
    people: Sequence[str] = ()  # the latest to have played first
    plays: Mapping[str, int] = {}  # rounds, by a map's name

    def between(self, one: str, other: str) -> Rivalry:
        pair = {one.casefold(), other.casefold()}
        found = (r for r in self.rivalries if {r.one.casefold(), r.other.casefold()} == pair)
        return next(found, Rivalry(one, other, 0, 0))

    def spelling(self, name: str) -> str:
        return spelling_among(self.people, name)


def record_in_words(rivalry: Rivalry | None) -> str:
    """Describe a head-to-head record. The first player of a rivalry is the one who leads."""
    if rivalry is None:
        return ""
    one, other, wins, losses, streak = rivalry
    if not wins:
        return f"The first match between {one} and {other}"
    lead = f"{one} leads {wins}-{losses}" if wins > losses else f"Level at {wins}-{losses}"
    lead = f"All matches: {lead}"
    if abs(streak) < 2:
        return lead
    if streak > 0 and wins > losses:
        return f"{lead}, {streak} in a row"
    return f"{lead}, {one if streak > 0 else other} has {abs(streak)} in a row"
