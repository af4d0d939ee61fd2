"""The lobby, as the host and the guests see it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from snakeduel.arena.grid import MAX_PLAYERS
from snakeduel.arena.rules import MODES, VERSUS_MODES
from snakeduel.errors import UserError
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.formats.settings import Settings
from snakeduel.formats.specs import LEVELS
from snakeduel.lineup.lobby import LobbyState
from snakeduel.lineup.match_setup import map_choice, map_label, rules_of, versus_mode
from snakeduel.match.config import HUMAN, REMOTE, Seat
from snakeduel.picture.view import (
    BLANK,
    Line,
    Role,
    Span,
    View,
    line,
    line_columns,
    swatch,
    wrapped,
)
from snakeduel.text import counted, short_name
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.menu import MenuItem, MenuScreen, cycled
from snakeduel.ui.moves import (
    CountDown,
    Go,
    Move,
)
from snakeduel.ui.screens.handicaps import handicap_items
from snakeduel.ui.screens.match_options import map_item, mode_items, rounds_items, speed_item


class Lobby(MenuScreen):
    """The host chooses the game while guests arrive."""

    leaving = "Esc close"
    takes_mouse = False  # so that the address and the code can be selected and copied

    def __init__(self, context: Context, lobby: LobbyState) -> None:
        super().__init__(context)
        self._lobby = lobby
        self._warned = False
        self._map_shown: tuple[str, int, int] | None = None
        context.preferences.override({"mode": versus_mode(context.settings)})
        if "lives" in context.preferences.flags:
            lobby.lives = context.settings.lives

    def above(self) -> list[Line]:
        lobby = self._lobby
        invitation = (
            Span("Join at ", Role.DIM),
            Span(lobby.address, Role.TITLE),
            Span(" with the code ", Role.DIM),
            Span(lobby.code, Role.TITLE),
        )
        return [invitation, BLANK, *roster(lobby), self._warning()]

    def _warning(self) -> Line:
        if not (self._warned and self._lobby.not_ready):
            news = self._lobby.news.text
            return line(news, Role.WARNING) if news else BLANK
        names = ", ".join(self._lobby.not_ready)
        return line(f"Not ready: {names}. Enter starts anyway.", Role.WARNING)

    def shown(self) -> None:
        self._map_shown = None  # the map may have been edited

    @property
    def _players(self) -> int:
        """How many snakes the map will be made for."""
        rules = rules_of(self.context.preferences)
        return rules.max_players if rules.endless else max(2, len(self._lobby.seats()))

    def guest_view(self) -> View:
        choice, players = map_choice(self.context.settings), self._players
        if (wanted := (choice, players, self.context.preferences.coming_seed)) != self._map_shown:
            self._map_shown, self._lobby.game_map = wanted, None
            with suppress(UserError):  # Start will say what is wrong with it
                self._lobby.game_map = self.context.coming_map(choice, players)
        return lobby_view(self._lobby, self.context.settings)

    def items(self) -> list[MenuItem]:
        context = self.context
        return [
            MenuItem("Start", self._start, note=rules_of(context.preferences).summary),
            *mode_items(context, VERSUS_MODES),
            map_item(context, self._players),
            speed_item(context),
            *rounds_items(context),
            *handicap_items(context, [seat.name for seat in self._lobby.seats()], self._lobby),
            self._choice("People here", "people", range(KEYBOARD_SEATS + 1), "At this keyboard."),
            self._choice("Bots", "bots", range(MAX_PLAYERS), "They take the seats that are left."),
            self._choice("Bot level", "level", LEVELS, "How well the bots play."),
            MenuItem("Close", self.escape, note="Sends the guests home."),
        ]

    def _choice(self, label: str, name: str, choices: Sequence[Any], note: str) -> MenuItem:
        current = getattr(self._lobby, name)

        def adjust(by: int) -> None:
            setattr(self._lobby, name, cycled(choices, current, by))

        return MenuItem(label, None, str(current), adjust, note)

    def _start(self) -> Move | None:
        # This raises if there are too few players, which is reported before anyone is "not ready".
        self._lobby.match_seats(rules_of(self.context.preferences))
        if self._lobby.not_ready and not self._warned:
            self._warned = True
            return None
        self._warned = False
        return CountDown(LiveMatch.start(self.context, self._lobby))

    def escape(self) -> Move:
        self.context.network.hang_up()
        return Go.BACK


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
    return (
        swatch(index),
        Span(short_name(seat.name), Role.PLAYER, index, 13),
        Span(state, role, width=11),
    )


def lobby_view(lobby: LobbyState, settings: Settings) -> View:
    """What guests see until the match starts."""
    game = f"{settings.mode.title()} on {map_label(settings)}"
    about = [*wrapped(game, NARROW), *wrapped(MODES[settings.mode].summary, NARROW, Role.DIM)]
    people = [*roster(lobby, in_pairs=False), *wrapped(lobby.news.text, NARROW, Role.WARNING)]
    return View(panel=(line("Lobby", Role.TITLE), BLANK, *about, BLANK, *people))
