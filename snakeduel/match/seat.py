"""A player's place in a match, and the teams and colours that follow from the seats."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from snakeduel.match.handicap import Handicap
from snakeduel.match.person import COLOURS, Person
from snakeduel.text import folded, short_name

HUMAN = "human"
REMOTE = "remote"
PARTNERS = -1  # a team whose members keep their own colours, as a pair in the Gauntlet do
SHADES = 3  # team-mates have shades of one colour: plain, light and dark
SHADED_COLOURS = SHADES * len(COLOURS)


@dataclass(frozen=True)
class Seat(Person):
    """A person or a bot, in one match."""

    spec: str = HUMAN  # HUMAN, REMOTE, or a bot
    wins: int = 0  # what the scoring has credited so far
    present: bool = True
    earlier_points: int = 0  # from other matches; they count towards a party level
    team: int | None = None

    @property
    def is_bot(self) -> bool:
        return self.spec not in (HUMAN, REMOTE)

    @property
    def handicap_in_play(self) -> Handicap:
        return self.handicap.for_a_bot() if self.is_bot else self.handicap


class Side:
    """One player or one team. A match is won by a side, and records are kept between sides.

    Two sides are equal if they have the same members, in any order or letter case.
    """

    def __init__(self, members: Iterable[str]) -> None:
        self.members = tuple(sorted(members, key=folded))
        self._key = tuple(map(folded, self.members))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Side) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"Side({list(self.members)})"

    def __str__(self) -> str:
        return " + ".join(map(short_name, self.members))


def teams_of(seats: Sequence[Seat]) -> list[int]:
    """Number each seat's team by its first seat, or return an empty list if all play alone."""
    given = [seat.team for seat in seats]
    teams = [index if team is None else given.index(team) for index, team in enumerate(given)]
    return teams if len(set(teams)) < len(teams) else []


def leaders_of(seats: Sequence[Seat]) -> Sequence[int]:
    """For each seat, the first seat of its team. Without teams, each seat leads itself."""
    return teams_of(seats) or range(len(seats))


def sides_of(seats: Sequence[Seat]) -> dict[int, Side]:
    """Return each side, under the index of its first seat."""
    leaders = leaders_of(seats)
    members = list(zip(seats, leaders, strict=True))
    return {side: Side(seat.name for seat, its in members if its == side) for side in leaders}


def own_colours(seats: Sequence[Seat]) -> list[int]:
    """Give each seat a different colour: the chosen one, or its usual one, or any that is left."""
    colours: dict[int, int] = {}
    usual = range(len(seats))
    every = ([colour] * len(seats) for colour in range(len(COLOURS)))
    chosen = [COLOURS.index(seat.colour) if seat.colour else None for seat in seats]
    for wishes in (chosen, usual, *every):
        for index, wish in enumerate(wishes):
            if wish is not None and index not in colours and wish not in colours.values():
                colours[index] = wish
    return [colours[index] for index in usual]


def shown_colours(seats: Sequence[Seat]) -> tuple[int, ...]:
    """Return `View.colours` for these seats. A team has shades of its first player's colour."""
    teams = leaders_of([replace(s, team=None) if s.team == PARTNERS else s for s in seats])
    leaders = sorted(set(teams))
    leading = own_colours([seats[leader] for leader in leaders])
    colours = tuple(
        leading[leaders.index(team)] + len(COLOURS) * (teams[:index].count(team) % SHADES)
        for index, team in enumerate(teams)
    )
    return () if colours == tuple(range(len(seats))) else colours
