"""Who is in a lobby, as the host and the guests see it."""

from snakeduel.arena.rules import MODES
from snakeduel.formats.settings import Settings
from snakeduel.match.config import HUMAN, REMOTE, Seat
from snakeduel.text import counted
from snakeduel.ui.lobby import LobbyState
from snakeduel.ui.match_setup import map_label
from snakeduel.ui.view import BLANK, Line, Role, Span, View, line, line_columns, swatch, wrapped

NARROW = 27  # columns, which leaves room for the map beside them


def roster(lobby: LobbyState, in_pairs: bool = True) -> list[Line]:
    seats = lobby.seats()
    cells = [_roster_cell(lobby, index, seat) for index, seat in enumerate(seats)]
    lines = cells
    if in_pairs and cells:
        rights = [*cells[1::2], (Span("", width=line_columns(cells[0])),)]
        lines = [left + right for left, right in zip(cells[::2], rights, strict=False)]
    seated = sum(seat.spec == REMOTE for seat in seats)
    if watching := len(lobby.people_here) - seated:
        lines.append(line(f"and {counted(watching, 'watcher')}", Role.DIM))
    return lines


def _roster_cell(lobby: LobbyState, index: int, seat: Seat) -> Line:
    state, role = "ready", Role.DIM
    if seat.name in lobby.not_ready:
        state, role = "not ready", Role.WARNING
    elif seat.spec == HUMAN:
        state = "host"
    elif seat.is_bot:
        state = "bot"
    return swatch(index), Span(seat.name, Role.PLAYER, index, 13), Span(state, role, width=11)


def lobby_view(lobby: LobbyState, settings: Settings) -> View:
    """What guests see until the match starts."""
    game = f"{settings.mode.title()} on {map_label(settings)}"
    about = [*wrapped(game, NARROW), *wrapped(MODES[settings.mode].summary, NARROW, Role.DIM)]
    people = [*roster(lobby, in_pairs=False), *wrapped(lobby.news.text, NARROW, Role.WARNING)]
    return View(panel=(line("Lobby", Role.TITLE), BLANK, *about, BLANK, *people))
