"""A network game as the screens see it: the host's party, and a guest's link to one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import SystemRandom
from typing import Protocol

from snakeduel.arena.grid import MAX_PLAYERS, Direction
from snakeduel.arena.match import HUMAN, REMOTE, Seat
from snakeduel.arena.rules import MODES, Rules
from snakeduel.errors import UserError
from snakeduel.formats.settings import Settings
from snakeduel.formats.specs import bot_name
from snakeduel.text import counted
from snakeduel.ui.match_setup import map_label, unique_name
from snakeduel.ui.view import BLANK, Line, Role, Span, View, line, swatch

DEFAULT_PORT = 7654
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
CODE_LENGTH = 5


def new_code() -> str:
    return "".join(SystemRandom().choices(CODE_LETTERS, k=CODE_LENGTH))


def plain_code(code: str) -> str:
    return "".join(code.split()).upper()


class GuestPhase(StrEnum):
    CONNECTING = "connecting"
    LOBBY = "lobby"
    PLAY = "play"
    WAIT = "wait"  # paused, or at a result


@dataclass(eq=False)
class LobbyGuest:
    """The people at one guest's keyboard."""

    asked: list[str]
    names: list[str]  # as asked, made unique
    address: str
    ready: bool = False


@dataclass
class LobbyState:
    address: str
    code: str
    people: int = 1  # at the host's keyboard
    bots: int = 0
    level: str = "normal"
    guests: list[LobbyGuest] = field(default_factory=list)

    def seats(self, own_names: Sequence[str]) -> list[Seat]:
        """The host's people, then guests in order of arrival, then bots in what is left."""
        guest_names = [name for guest in self.guests for name in guest.names]
        taken = [*guest_names]

        def seat(name: str, spec: str) -> Seat:
            taken.append(unique_name(name, taken))
            return Seat(taken[-1], spec)

        seats = [seat(name, HUMAN) for name in own_names[: self.people]]
        seats += [Seat(name, REMOTE) for name in guest_names]
        seats += [seat(bot_name(self.level), self.level) for _ in range(self.bots)]
        return seats[:MAX_PLAYERS]

    def match_seats(self, rules: Rules, own_names: Sequence[str]) -> list[Seat]:
        seats = self.seats(own_names)[: rules.max_players]
        if rules.endless:  # empty seats, for whoever drops in
            seats += [Seat("", REMOTE, present=False) for _ in range(len(seats), rules.max_players)]
        if len(seats) < rules.min_players:
            raise UserError("It takes two: wait for a guest, or add a bot.")
        return seats

    @property
    def not_ready(self) -> list[str]:
        return [name for guest in self.guests if not guest.ready for name in guest.names]

    def roster(self, own_names: Sequence[str]) -> list[Line]:
        """Two players to a line."""
        seats = self.seats(own_names)
        cells: list[Line] = []
        for index, seat in enumerate(seats):
            state = "host" if seat.spec == HUMAN else "bot" if seat.is_bot else "ready"
            state = "not ready" if seat.name in self.not_ready else state
            role = Role.WARNING if state == "not ready" else Role.DIM
            name = Span(seat.name, Role.PLAYER, index, 13)
            cells.append((swatch(index), name, Span(state, role, width=11)))
        cells += [(Span("", width=27),)] * (len(cells) % 2)
        lines: list[Line] = [(*a, *b) for a, b in zip(cells[::2], cells[1::2], strict=True)]
        seated = sum(seat.spec == REMOTE for seat in seats)
        watching = sum(len(guest.names) for guest in self.guests) - seated
        return lines + [line(f"and {counted(watching, 'watcher')}", Role.DIM)] * bool(watching)

    def lobby_view(self, settings: Settings) -> View:
        """What guests see until the match starts."""
        game = f"{settings.mode.title()} on {map_label(settings)}"
        about = line(game), line(MODES[settings.mode].summary, Role.DIM)
        return View(
            panel=(line("Lobby", Role.TITLE), BLANK, *about, BLANK, *self.roster(settings.names))
        )


class HostLink(Protocol):
    names: list[str]
    seats: list[int | None]  # for each name; None is watching
    phase: GuestPhase
    ready: bool
    view: View
    ended: str  # why, once it has
    failed: bool

    def turn(self, person: int, direction: Direction) -> None: ...
    def set_ready(self, ready: bool) -> None: ...


class Network(Protocol):
    def host(self) -> LobbyState: ...
    def join(self, address: str, code: str, names: Sequence[str]) -> HostLink: ...
    def hang_up(self) -> None: ...
