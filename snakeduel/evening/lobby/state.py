"""A hosted game's lobby: its code, the people who have joined, and those who have left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import SystemRandom
from typing import Any, NamedTuple
from unicodedata import normalize

from snakeduel.arena.grid import MAX_PLAYERS, MAX_SIDE, GameMap
from snakeduel.arena.rules import Rules
from snakeduel.errors import UserError
from snakeduel.evening.match_setup import as_chosen, check_teams
from snakeduel.formats.specs import bot_name
from snakeduel.match.scoring import usual_scoring
from snakeduel.match.seat import HUMAN, REMOTE, Seat
from snakeduel.settings.table import Settings
from snakeduel.text import listed, unique_name
from snakeduel.view.view import DisplaySize

DEFAULT_PORT = 7654
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
DEFAULT_SSH_PORT = 7655
CODE_LENGTH = 5


def new_code() -> str:
    return "".join(SystemRandom().choices(CODE_LETTERS, k=CODE_LENGTH))


def plain_code(code: str) -> str:
    """Return a typed code in its standard form: " ab c2d" becomes "ABC2D".

    It uses Unicode's NFKC form, because ssh normalises a password in that way.
    """
    return "".join(normalize("NFKC", code).split()).upper()


class VisitorKey(NamedTuple):
    """What a person is known by when they join again."""

    identity: str
    name: str  # the name that they asked for, case-folded


@dataclass(eq=False)
class Visitor:
    """Someone who has joined, whether or not they are still connected."""

    key: VisitorKey
    name: str  # unique in the lobby
    seat: int | None = None  # in the open match
    has_returned: bool = False
    # An absent player of the same name, until this person says whether that is them.
    might_be: Visitor | None = None
    is_benched: bool = False  # the host has made them a watcher

    @property
    def shown_name(self) -> str:
        return f"someone called {self.might_be.name}" if self.might_be else self.name


class Wish(StrEnum):
    """What a guest can ask for."""

    COLOUR = "colour"
    TEAM = "team"
    PAUSE = "pause"
    ONWARD = "onward"  # the next round, a rematch, or the map that they are looking at
    REPLAY = "replay"
    GIF = "gif"
    PREVIOUS = "previous"  # while they pick a map
    NEXT = "next"


LOBBY_WISHES = Wish.COLOUR, Wish.TEAM  # these wait for a host who is in a submenu


@dataclass(eq=False)
class LobbyGuest:
    """The people at one guest's keyboard."""

    people: list[Visitor] = field(default_factory=list)
    ready: bool = False
    largest_board: tuple[int, int] = (MAX_SIDE, MAX_SIDE)
    removed: bool = False  # by the host; the connection is about to be closed

    @property
    def names(self) -> list[str]:
        return [person.name for person in self.people]

    @property
    def in_doubt(self) -> Visitor | None:
        return next((person for person in self.people if person.might_be), None)


class News(NamedTuple):
    """Who last came or went."""

    people: Sequence[Visitor] = ()
    verb: str = ""

    @property
    def text(self) -> str:
        return f"{' and '.join(person.shown_name for person in self.people)} {self.verb}".strip()


class SshInvitation(NamedTuple):
    """How to join by ssh."""

    command: str
    fingerprint: str  # empty until the server has started


@dataclass
class LobbyState:
    """Who has gathered for a hosted game."""

    address: str
    code: str
    own_names: Sequence[str]
    people: int = 1  # at the host's keyboard
    bots: list[str] = field(default_factory=list)  # their SPECs
    teams: dict[str, int | None] = field(default_factory=dict)  # by name
    flagged: dict[int, dict[str, Any]] = field(default_factory=dict)  # choices, by seat
    guests: list[LobbyGuest] = field(default_factory=list)
    game_map: GameMap | None = None  # the chosen map, for guests to preview
    away: list[Visitor] = field(default_factory=list)  # the latest to leave comes first
    news: News = field(default_factory=News)  # shown until the snakes next move
    wishes: list[tuple[Visitor, Wish]] = field(default_factory=list)  # for the top screen to take
    ssh: SshInvitation | None = None
    trouble: str = ""  # why others cannot reach the address, if that is known
    wrong_codes: Counter[str] = field(default_factory=Counter)  # by address; a join clears it

    @property
    def people_here(self) -> list[Visitor]:
        return [person for guest in self.guests for person in guest.people]

    @property
    def away_from_seats(self) -> list[Visitor]:
        return [person for person in self.away if person.seat is not None]

    def seats(self) -> list[Seat]:
        """Return the seats: the host's people, guests in order of arrival, and then bots."""
        guest_names = [person.name for person in self.people_here if not person.is_benched]
        taken = [person.name for person in self.people_here]

        def seat(name: str, spec: str) -> Seat:
            taken.append(unique_name(name, taken))
            return Seat(taken[-1], spec)

        seats = [seat(name, HUMAN) for name in self.own_names[: self.people]]
        seats += [Seat(name, REMOTE) for name in guest_names]
        seats += [seat(bot_name(level), level) for level in self.bots]
        return [replace(seat, team=self.teams.get(seat.name)) for seat in seats[:MAX_PLAYERS]]

    def chosen_seats(self, settings: Settings) -> list[Seat]:
        seats = enumerate(as_chosen(self.seats(), settings))
        return [seat.choosing(self.flagged.get(index, {})) for index, seat in seats]

    def empty_seats(self, rules: Rules) -> int:
        """Return how many seats a match keeps for whoever drops in."""
        return rules.max_players - len(self.seats()) if usual_scoring(rules).is_endless else 0

    def match_seats(self, rules: Rules, settings: Settings) -> tuple[Seat, ...]:
        seats = self.chosen_seats(settings)[: rules.max_players]
        check_teams(seats)
        seats += [Seat("", REMOTE, present=False)] * self.empty_seats(rules)
        if len(seats) < rules.min_players:
            raise UserError("It takes two to play. Wait for a guest to join, or add a bot.")
        return tuple(seats)

    @property
    def not_ready(self) -> list[str]:
        unready = (person for guest in self.guests if not guest.ready for person in guest.people)
        return [person.name for person in unready if not person.is_benched]

    def guest_called(self, name: str) -> LobbyGuest | None:
        return next((guest for guest in self.guests if name in guest.names), None)

    def take_wishes(self) -> list[tuple[Visitor, Wish]]:
        wishes, self.wishes = self.wishes, []
        return wishes

    def forget_passing_wishes(self) -> None:
        """Keep only the wishes that mean the same on any of the lobby's screens."""
        self.wishes = [(person, wish) for person, wish in self.wishes if wish in LOBBY_WISHES]

    def shared_size(self, size: DisplaySize) -> DisplaySize:
        """Return the host's size, reduced to what every guest who plays can see."""
        comfortable = size.comfortable_board
        largest = size.largest_board
        for guest in self.guests:
            if not all(person.is_benched for person in guest.people):
                width, height = guest.largest_board
                largest = min(largest[0], width), min(largest[1], height)
                comfortable = min(comfortable[0], width // 2), min(comfortable[1], height // 2)
        return size._replace(comfortable_board=comfortable, largest_board=largest)

    def who_cannot_see(self, game_map: GameMap, names: Sequence[str]) -> str:
        """Return a sentence about any of these players whose screen is too small, or ""."""
        unable = [
            name
            for guest in self.guests
            if game_map.width > guest.largest_board[0] or game_map.height > guest.largest_board[1]
            for name in guest.names
            if name in names
        ]
        return f"{game_map.name} is too large for the screen of {listed(unable)}." if unable else ""
