"""A network game as the screens see it: the host's lobby, and a guest's link to one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import SystemRandom
from typing import NamedTuple, Protocol

from snakeduel.arena.grid import MAX_PLAYERS, Direction, GameMap
from snakeduel.arena.rules import MODES, Rules
from snakeduel.errors import UserError
from snakeduel.formats.settings import Settings
from snakeduel.formats.specs import bot_name
from snakeduel.match.config import HUMAN, REMOTE, Seat
from snakeduel.text import counted, unique_name
from snakeduel.ui.match_setup import map_label, with_lives
from snakeduel.ui.view import BLANK, Line, Role, Span, View, line, line_columns, swatch, wrapped

DEFAULT_PORT = 7654
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
CODE_LENGTH = 5
NARROW = 27  # columns, which leaves room for the map beside them


def new_code() -> str:
    return "".join(SystemRandom().choices(CODE_LETTERS, k=CODE_LENGTH))


def plain_code(code: str) -> str:
    return "".join(code.split()).upper()


class GuestPhase(StrEnum):
    """What a guest is doing. The values are part of the protocol."""

    CONNECTING = "connecting"
    LOBBY = "lobby"
    PLAY = "play"
    WAIT = "wait"  # paused, or at a result


class PersonKey(NamedTuple):
    """What a person is known by when they join again."""

    identity: str
    name: str  # as they asked for it, in no letter case


@dataclass(eq=False)
class Person:
    """Someone who has joined, whether or not they are still connected."""

    key: PersonKey
    name: str  # unique in the lobby
    seat: int | None = None  # in the open match
    has_returned: bool = False
    might_be: Person | None = None  # a namesake who left a seat, until they say whether they are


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
    bots: int = 0
    level: str = "normal"
    lives: tuple[int, ...] = ()  # by seat; they are the guests', so the settings do not keep them
    guests: list[LobbyGuest] = field(default_factory=list)
    game_map: GameMap | None = None  # that is chosen, for guests to see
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
        seats += [seat(bot_name(self.level), self.level) for _ in range(self.bots)]
        return seats[:MAX_PLAYERS]

    def match_seats(self, rules: Rules) -> tuple[Seat, ...]:
        seats = self.seats()[: rules.max_players]
        if rules.endless:  # empty seats, for whoever drops in
            seats += [Seat("", REMOTE, present=False) for _ in range(len(seats), rules.max_players)]
        if len(seats) < rules.min_players:
            raise UserError("It takes two: wait for a guest, or add a bot.")
        return with_lives(seats, self.lives)

    @property
    def not_ready(self) -> list[str]:
        return [name for guest in self.guests if not guest.ready for name in guest.names]

    def roster(self, in_pairs: bool = True) -> list[Line]:
        seats = self.seats()
        cells = [self._roster_cell(index, seat) for index, seat in enumerate(seats)]
        lines = cells
        if in_pairs and cells:
            rights = [*cells[1::2], (Span("", width=line_columns(cells[0])),)]
            lines = [left + right for left, right in zip(cells[::2], rights, strict=False)]
        seated = sum(seat.spec == REMOTE for seat in seats)
        if watching := len(self.people_here) - seated:
            lines.append(line(f"and {counted(watching, 'watcher')}", Role.DIM))
        return lines

    def _roster_cell(self, index: int, seat: Seat) -> Line:
        state, role = "ready", Role.DIM
        if seat.name in self.not_ready:
            state, role = "not ready", Role.WARNING
        elif seat.spec == HUMAN:
            state = "host"
        elif seat.is_bot:
            state = "bot"
        return swatch(index), Span(seat.name, Role.PLAYER, index, 13), Span(state, role, width=11)

    def lobby_view(self, settings: Settings) -> View:
        """What guests see until the match starts."""
        game = f"{settings.mode.title()} on {map_label(settings)}"
        about = [*wrapped(game, NARROW), *wrapped(MODES[settings.mode].summary, NARROW, Role.DIM)]
        people = [*self.roster(in_pairs=False), *wrapped(self.news.text, NARROW, Role.WARNING)]
        return View(panel=(line("Lobby", Role.TITLE), BLANK, *about, BLANK, *people))


class HostLink(Protocol):
    """A guest's connection to a host."""

    names: list[str]
    seats: list[int | None]  # for each name; None is watching
    phase: GuestPhase
    ready: bool
    can_dash: bool
    namesake: str  # who left a seat, while the host asks whether that is one of us
    game_map: GameMap | None  # that the host's lobby has chosen
    view: View
    ended: str  # why, once it has
    failed: bool

    def turn(self, person: int, direction: Direction) -> None: ...
    def dash(self, person: int) -> None: ...
    def set_ready(self, ready: bool) -> None: ...
    def claim(self, is_ours: bool) -> None: ...
    def resize(self, columns: int) -> None: ...


class Network(Protocol):
    """Opens one connection at a time, as a host or as a guest."""

    def host(self, names: Sequence[str]) -> LobbyState: ...
    def join(self, address: str, code: str, names: Sequence[str], columns: int) -> HostLink: ...
    def hang_up(self) -> None: ...
