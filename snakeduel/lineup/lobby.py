"""A hosted game's lobby: its code, the people who have joined, and those who have left."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import SystemRandom
from typing import NamedTuple

from snakeduel.arena.grid import MAX_PLAYERS, GameMap
from snakeduel.arena.rules import Rules
from snakeduel.errors import UserError
from snakeduel.formats.settings import Settings
from snakeduel.formats.specs import bot_name
from snakeduel.lineup.match_setup import check_teams, with_choices
from snakeduel.match.config import HUMAN, REMOTE, Seat
from snakeduel.match.runner import MatchRunner
from snakeduel.text import unique_name

DEFAULT_PORT = 7654
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
CODE_LENGTH = 5
STAND_IN = "normal"  # the bot that plays for a guest who has left, if the lobby has no bots


def new_code() -> str:
    return "".join(SystemRandom().choices(CODE_LETTERS, k=CODE_LENGTH))


def plain_code(code: str) -> str:
    return "".join(code.split()).upper()


class PersonKey(NamedTuple):
    """What a person is known by when they join again."""

    identity: str
    name: str  # the name that they asked for, case-folded


@dataclass(eq=False)
class Person:
    """Someone who has joined, whether or not they are still connected."""

    key: PersonKey
    name: str  # unique in the lobby
    seat: int | None = None  # in the open match
    has_returned: bool = False
    # An absent player of the same name, until this person says whether that is them.
    might_be: Person | None = None


@dataclass(eq=False)
class LobbyGuest:
    """The people at one guest's keyboard."""

    people: list[Person] = field(default_factory=list)
    ready: bool = False

    @property
    def names(self) -> list[str]:
        return [person.name for person in self.people]

    @property
    def in_doubt(self) -> Person | None:
        return next((person for person in self.people if person.might_be), None)


class News(NamedTuple):
    """Who last came or went."""

    people: Sequence[Person] = ()
    verb: str = ""

    @property
    def text(self) -> str:
        return f"{' and '.join(person.name for person in self.people)} {self.verb}".strip()


@dataclass
class LobbyState:
    """Who has gathered for a hosted game."""

    address: str
    code: str
    own_names: Sequence[str]
    people: int = 1  # at the host's keyboard
    bots: list[str] = field(default_factory=list)  # their SPECs
    teams: dict[str, int | None] = field(default_factory=dict)  # by name
    guests: list[LobbyGuest] = field(default_factory=list)
    game_map: GameMap | None = None  # the chosen map, for guests to preview
    away: list[Person] = field(default_factory=list)  # the latest to leave comes first
    news: News = field(default_factory=News)  # until the snakes next move

    @property
    def people_here(self) -> list[Person]:
        return [person for guest in self.guests for person in guest.people]

    @property
    def away_from_seats(self) -> list[Person]:
        return [person for person in self.away if person.seat is not None]

    def seats(self) -> list[Seat]:
        """The host's people, then guests in order of arrival, then bots in what is left."""
        guest_names = [person.name for person in self.people_here]
        taken = [*guest_names]

        def seat(name: str, spec: str) -> Seat:
            taken.append(unique_name(name, taken))
            return Seat(taken[-1], spec)

        seats = [seat(name, HUMAN) for name in self.own_names[: self.people]]
        seats += [Seat(name, REMOTE) for name in guest_names]
        seats += [seat(bot_name(level), level) for level in self.bots]
        return [replace(seat, team=self.teams.get(seat.name)) for seat in seats[:MAX_PLAYERS]]

    def match_seats(self, rules: Rules, settings: Settings) -> tuple[Seat, ...]:
        seats = self.seats()[: rules.max_players]
        check_teams(seats)
        if rules.endless:  # empty seats, for whoever drops in
            seats += [Seat("", REMOTE, present=False) for _ in range(len(seats), rules.max_players)]
        if len(seats) < rules.min_players:
            raise UserError("It takes two: wait for a guest, or add a bot.")
        return with_choices(seats, settings)

    @property
    def not_ready(self) -> list[str]:
        return [name for guest in self.guests if not guest.ready for name in guest.names]


class Absences:
    """Tracks the guests who have left one match. Without a lobby, nobody is ever missing."""

    def __init__(self, runner: MatchRunner, lobby: LobbyState | None) -> None:
        self._runner, self._lobby = runner, lobby

    @property
    def missing(self) -> dict[int, Person]:
        """The guests who have left but whose snakes would still play, by seat."""
        if not self._lobby or self._runner.over:
            return {}
        away = {person.seat: person for person in self._lobby.away_from_seats}
        return {
            index: away[index]
            for index, seat in enumerate(self._runner.seats)
            if index in away and seat.spec == REMOTE and seat.present
        }

    @property
    def news(self) -> str:
        """A line saying who has joined or left, for pause and result screens."""
        if not self._lobby:
            return ""
        latest = self._lobby.news
        untold = [person.name for person in self.missing.values() if person not in latest.people]
        left = f"{' and '.join(untold)} left" if untold else ""
        return " · ".join(filter(None, (left, latest.text)))

    def seat_bots(self) -> None:
        """Put a bot in each missing guest's seat, with their wins, until they come back."""
        assert self._lobby, "only guests go missing"
        runner, level = self._runner, next(iter(self._lobby.bots), STAND_IN)
        away = [person.name for person in self._lobby.away_from_seats]
        for index in self.missing:
            name = unique_name(bot_name(level), runner.names + away)
            runner.reseat(index, replace(runner.seats[index], name=name, spec=level))

    def go_on_without(self) -> None:
        for index in self.missing:
            self._runner.reseat(index, replace(self._runner.seats[index], present=False))
