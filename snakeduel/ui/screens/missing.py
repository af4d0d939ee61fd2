"""Before a hosted round: a guest has left, and the host chooses what to do about it."""

from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import CountDown, Go, Move, Pause
from snakeduel.ui.screens.match_screen import MatchScreen
from snakeduel.ui.view import BLANK, Line, Role, View, line


class Missing(MatchScreen, MenuScreen):
    """Waits, and counts the round in by itself once everyone is back."""

    leaving = "Esc pause menu"

    def shown(self) -> None:
        self.runner.halt()

    def refreshed(self) -> Move | None:
        return None if self.match.absences.missing else self._start()

    def items(self) -> list[MenuItem]:
        # Wait comes first, so that one Enter too many decides nothing.
        items = [
            MenuItem("Wait", self.refreshed, note="The round starts when they join again."),
            MenuItem("Seat a bot", self._seat_bots, note="It plays until they come back."),
        ]
        if sum(seat.present for seat in self.runner.seats) - len(self.match.absences.missing) >= 2:
            return [*items, MenuItem("Go on without them", self._go_on, note="They can come back.")]
        return [*items, MenuItem("Back to the lobby", self._leave, note="The match is not scored.")]

    def _start(self) -> Move:
        return CountDown(self.match, after_pause=True)

    def _seat_bots(self) -> Move:
        self.match.absences.seat_bots()
        return self._start()

    def _go_on(self) -> Move:
        self.match.absences.go_on_without()
        return self._start()

    def _leave(self) -> Move:
        self.match.leave()
        return Go.BACK

    def escape(self) -> Move:
        return Pause(self.match)

    def above(self) -> list[Line]:
        title = line(f"Round {self.runner.round} is waiting", Role.TITLE)
        return [title, *self.guest_news(), BLANK]

    def guest_view(self) -> View | None:
        view = super().guest_view()
        return view and view._replace(panel=tuple(self.above()[:-1]), focus=0)

    def view(self) -> View:
        board = self.match.picture.board if self.board_fits else None
        return self.menu_view()._replace(header=self.header(), board=board)
