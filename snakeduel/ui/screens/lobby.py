"""The host's lobby."""

from collections.abc import Sequence
from typing import Any

from snakeduel.arena.grid import MAX_PLAYERS
from snakeduel.arena.rules import VERSUS_MODES
from snakeduel.errors import UserError
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.formats.specs import LEVELS
from snakeduel.ui.menu import MenuItem, MenuScreen, cycled
from snakeduel.ui.screen import Go
from snakeduel.ui.screens.setup import map_item, mode_item, rounds_item, speed_item
from snakeduel.ui.session import Session
from snakeduel.ui.view import BLANK, Line, Role, Span


class Lobby(MenuScreen):
    leaving = "Esc close"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lobby = session.lobby = session.lobby or session.network.host()
        self._warned = False
        if session.settings.mode not in VERSUS_MODES:
            session.override({"mode": VERSUS_MODES[0]})

    def above(self) -> list[Line]:
        lobby = self._lobby
        invitation = (
            Span("Join at ", Role.DIM),
            Span(lobby.address, Role.TITLE),
            Span(" with the code ", Role.DIM),
            Span(lobby.code, Role.TITLE),
        )
        return [invitation, BLANK, *lobby.roster(self.session.settings.names), BLANK]

    def items(self) -> list[MenuItem]:
        session = self.session
        return [
            MenuItem("Start", self._start, note=session.rules.summary),
            mode_item(session, VERSUS_MODES),
            map_item(session),
            speed_item(session),
            *[rounds_item(session)] * (not session.rules.endless),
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

    def _start(self) -> Go:
        seats = self._lobby.match_seats(self.session.rules, self.session.settings.names)
        if self._lobby.not_ready and not self._warned:
            self._warned = True
            raise UserError(f"Not ready: {', '.join(self._lobby.not_ready)}. Enter starts anyway.")
        self._warned = False
        self.session.start_match(seats)
        return Go.START

    def escape(self) -> Go:
        self.session.lobby = None
        self.session.network.hang_up()
        return Go.BACK
