"""The stored scores, as values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from snakeduel.errors import UserError
from snakeduel.formats.specs import is_bot_name
from snakeduel.match.handicap import Handicap
from snakeduel.match.result import RoundWin, SoloScore, StageRecord, Win
from snakeduel.match.seat import Seat, Side, leaders_of, sides_of
from snakeduel.text import is_same_name, spelling_among

TOP = 10  # a solo table keeps this many rows, and below them each other person's best


class Rivalry(NamedTuple):
    """The matches between two sides, each a person, a bot or a team."""

    one: Side
    other: Side
    wins: int  # matches, by `one`
    losses: int
    streak: int = 0  # current winning streak: positive for `one`, negative for `other`
    cups_won: int = 0  # how many of the wins were cups
    cups_lost: int = 0

    def seen_by(self, side: Side) -> "Rivalry":
        """Return the same record with this side as `one`."""
        if side == self.one:
            return self
        matches = self.losses, self.wins, -self.streak
        return Rivalry(self.other, self.one, *matches, self.cups_lost, self.cups_won)

    @property
    def holder(self) -> Side | None:
        """The side that won the latest match. In an old record with no streak, the leader."""
        lead = self.streak or self.wins - self.losses
        return self.one if lead > 0 else self.other if lead else None


class Scores(NamedTuple):
    """All the stored scores."""

    solo: Sequence[SoloScore] = ()  # each table's best first
    rivalries: Sequence[Rivalry] = ()
    party_points: Mapping[str, int] = {}
    people: Sequence[str] = ()  # the latest to have played first
    plays: Mapping[str, int] = {}  # rounds, by a map's name
    bots: Sequence[str] = ()
    stages: Sequence[StageRecord] = ()
    latest: Sequence[Win] = ()  # the oldest first
    # The handicaps that adjust themselves, or once did, by the set of sides that play one another.
    handicaps: Mapping[frozenset[Side], Mapping[Side, Handicap]] = {}
    tonight: Sequence[Win] = ()  # the wins of the last twelve hours
    rounds: Mapping[RoundWin, int] = {}  # how often each has happened

    def sides_of(self, seats: Sequence[Seat]) -> dict[int, Side]:
        """Return each side under the name that its records have, keyed by the side's first seat."""
        named = [s if s.is_bot else replace(s, name=self.stored_name(s.name)) for s in seats]
        return sides_of(named)

    def handicaps_of(self, seats: Sequence[Seat]) -> Mapping[Side, Handicap]:
        return self.handicaps.get(frozenset(self.sides_of(seats).values()), {})

    def climb_of(self, names: Sequence[str]) -> dict[str, StageRecord]:
        """Return the records of a person or a pair, by stage."""
        side = Side(map(self.stored_name, names))
        return {r.stage: r for r in self.stages if Side(filter(None, (r.one, r.other))) == side}

    def between(self, one: Side, other: Side) -> Rivalry:
        found = (r for r in self.rivalries if {r.one, r.other} == {one, other})
        return next(found, Rivalry(one, other, 0, 0))

    def holders(self, seats: Sequence[Seat]) -> list[int]:
        """Return the seats of whichever of two sides won last time."""
        sides = self.sides_of(seats)
        holder = self.between(*sides.values()).holder if len(sides) == 2 else None
        return [n for n, leader in enumerate(leaders_of(seats)) if sides[leader] == holder]

    def points_of(self, person: str) -> int:
        """Return what they have earned in all their games of `party`."""
        return self.party_points.get(self.stored_name(person), 0)

    def spelling(self, name: str) -> str:
        return spelling_among(self.people, name)

    def stored_name(self, person: str) -> str:
        """Return the name that a person's records are under, even if a bot had theirs first."""
        is_taken = any(is_same_name(person, bot) for bot in self.bots)
        return self.spelling(name_apart(person, is_bot=False) if is_taken else person)

    def check_not_a_bot(self, name: str) -> None:
        """Raise UserError if a bot has this name, since the two would share a record."""
        if is_bot_name(name) or any(is_same_name(name, bot) for bot in self.bots):
            raise UserError(f"{name} is a bot's name.")


def name_apart(name: str, is_bot: bool) -> str:
    """Return the name to store when a person and a bot share one, such as "Ann (bot)"."""
    return f"{name} (bot)" if is_bot else f"{name} (person)"
