"""Choosing a network game to join."""

from collections.abc import Sequence
from functools import partial

from snakeduel.errors import UserError
from snakeduel.evening.lobby.link import HostLink
from snakeduel.evening.lobby.state import plain_code
from snakeduel.input.keys import Key
from snakeduel.match.limits import KEYBOARD_SEATS
from snakeduel.settings.names import distinct_names
from snakeduel.settings.readers import check_names
from snakeduel.text import MAX_NAME_COLUMNS, is_default_name, printable
from snakeduel.ui.context import Context
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import Go, JoinGame, Move
from snakeduel.ui.prompt import Prompt
from snakeduel.view.view import View, hints, line


class Join(MenuScreen):
    """Lists the games nearby, and takes an address for any other."""

    title = "Join a game"
    value_columns = 24

    def __init__(self, context: Context, address: str, people: int) -> None:
        super().__init__(context)
        self._address = ""
        self._code = ""
        self._people = people
        self._games: Sequence[str] = ()
        self._has_moved = False
        self._trial: HostLink | None = None  # tests the code before a newcomer types a name
        if address:
            self._ask_code(address)

    def shown(self) -> None:
        self.refreshed()

    def refreshed(self) -> None:
        """Act on a finished test of the code, and update the list of games nearby.

        Once a key has been pressed, the cursor stays on its row as games come and go above it.
        """
        if self._trial and not self._trial.ended:
            return
        if trial := self._trial:
            self._trial = None
            own = self.context.settings.names[0]
            self.context.network.hang_up()
            if trial.failed:
                self.context.notices.add(trial.ended)
                self._ask_code(self._address)
            else:
                self.ask(Prompt("Your name", own, self._join_as, MAX_NAME_COLUMNS))
        earlier = self._games
        self._games = self.context.network.nearby()
        if not self._has_moved:
            return
        if self.menu.cursor >= len(earlier):
            self.menu.cursor += len(self._games) - len(earlier)
        elif earlier[self.menu.cursor] in self._games:
            self.menu.cursor = self._games.index(earlier[self.menu.cursor])
        else:
            self.menu.cursor = len(self._games)

    def key(self, key: Key) -> Move | None:
        self._has_moved = True
        return None if self._trial and key.name != "escape" else super().key(key)

    def view(self) -> View:
        trying = View(footer=hints("Esc cancel"), panel=(line("Joining…"),))
        return trying if self._trial else super().view()

    def items(self) -> list[MenuItem]:
        note = "Enter asks for the code, which the host's lobby shows."
        nearby = [
            MenuItem("A game nearby", partial(self._ask_code, address), address, note=note)
            for address in self._games
        ]
        note = "For a game that is not listed." if nearby else "Looking for games nearby…"
        address = Prompt("Address", self._address, self._ask_code, width=50)
        own = self.context.settings.names[0]
        name = Prompt("Your name", own, self._rename, MAX_NAME_COLUMNS)
        return [
            *nearby,
            MenuItem("Type an address", partial(self.ask, address), self._address, note=note),
            MenuItem(
                "Your name",
                partial(self.ask, name),
                own,
                note="The host keeps your scores under this name.",
            ),
            MenuItem(
                "People here",
                None,
                str(self._people),
                self._count,
                "How many people will play at this keyboard.",
            ),
            MenuItem("Back", self.escape),
        ]

    def escape(self) -> Move:
        self.context.network.hang_up()
        return Go.BACK

    def _ask_code(self, address: str) -> None:
        if not address:
            raise UserError("Type the address that the host's lobby shows, or press Esc.")
        self._address = address
        self.ask(Prompt(f"Code for {printable(address)}", self._code, self._take_code))

    def _take_code(self, code: str) -> Move | None:
        if not code:
            raise UserError("Type the code that the host's lobby shows, or press Esc.")
        self._code = code
        if is_default_name((context := self.context).settings.names[0]):
            self._trial = context.network.join(self._address, plain_code(code), (), context.size)
            return None
        return self._join()

    def _join_as(self, name: str) -> Move:
        self._rename(name)
        return self._join()

    def _join(self) -> Move:
        context = self.context
        code = self._code
        names = context.settings.names[: self._people]
        return JoinGame(context.network.join(self._address, plain_code(code), names, context.size))

    def _rename(self, name: str) -> None:
        names = distinct_names([name, *self.context.settings.names[1:]])
        self.context.preferences.change(names=check_names(list(names)))

    def _count(self, by: int) -> None:
        self._people = (self._people + by - 1) % KEYBOARD_SEATS + 1
