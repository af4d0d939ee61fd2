"""The menus of a halted round: the pause menu, and the wait for guests who have left."""

from collections.abc import Callable
from functools import partial

from snakeduel.evening.lobby.state import Wish
from snakeduel.input.keys import PAUSE_KEYS, Key
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import Begin, CountDown, Go, MatchOver, Move, Pause, ShowHelp
from snakeduel.ui.screens.match_screen import NEWS_COLUMNS, MatchScreen
from snakeduel.view.view import BLANK, Line, Role, View, line, too_small, wrapped


class HaltedScreen(MatchScreen, MenuScreen):
    """A menu over a round that stands still. Guests see its heading, but not its choices."""

    def shown(self) -> None:
        self.match.warm_up = None
        self.match.round.pace.halt()

    def guest_panel(self, view: View) -> View:
        return view._replace(panel=tuple(self.above()[:-1]), focus=0)


class Paused(HaltedScreen):
    """The pause menu."""

    title = "Paused"
    leaving = "Space resume"

    @property
    def seconds_to_see(self) -> float:
        """The wait before the menu takes a key, so that a rival can notice the pause."""
        return 0.35 if len(self.live.people) > 1 else 0

    @property
    def offers(self) -> tuple[Wish, ...]:
        return (Wish.ONWARD,)

    def refreshed(self) -> None:
        self.take_wishes(Wish.ONWARD, "to go on")

    def items(self) -> list[MenuItem]:
        match = self.match
        items = [
            MenuItem("Resume", self._resume),
            MenuItem("Help", partial(ShowHelp, match.rules)),
            self._asked("Restart match", "Its rounds so far will not count.", self._restart),
        ]
        if match.scoring.is_endless:
            items.append(MenuItem("Finish and score", self._finish))
        if match.can_be_saved:
            items.append(MenuItem("Save and menu", self._leave))
            items.append(
                self._asked("Abandon", "The match is neither saved nor scored.", self._abandon)
            )
        else:
            items.append(self._exit("Leave", self._leave))
        return [*items, self._exit("Quit", lambda: Go.QUIT)] if match.venue.offers_more else items

    def _exit(self, label: str, act: Callable[[], Move]) -> MenuItem:
        if warning := self.match.venue.leaving_warning:
            return self._asked(label, warning, act)
        return MenuItem(label, act)

    def _asked(self, label: str, consequence: str, act: Callable[[], Move]) -> MenuItem:
        return MenuItem(label, partial(self.confirm, f"{label}?", act, consequence))

    def key(self, key: Key) -> Move | None:
        if self.is_for_steering(key) and key.name not in ("up", "down"):
            return None
        if key.name in PAUSE_KEYS:
            return self._resume()
        if self.steering(key) and key.name not in ("up", "down"):
            return None
        if key.name == "q" and self.match.venue.offers_more:
            self.menu.cursor = len(self.items()) - 1
            key = Key("enter")
        return super().key(key)

    def _resume(self) -> Move | None:
        if not self.board_fits:
            return None
        return Begin(self.live) if self.live.is_warming_up else CountDown(self.live, True)

    def _restart(self) -> Move:
        return CountDown(self.live.rematch())

    def _finish(self) -> Move:
        self.match.round.stop()
        return MatchOver(self.live)

    def _leave(self) -> Move:
        self.live.leave(on_purpose=True)
        return Go.BACK

    def _abandon(self) -> Move:
        self.live.abandon()
        return Go.BACK

    def above(self) -> list[Line]:
        title, blank = super().above()
        needs = [] if self.board_fits else too_small(self.live.picture.board, self.context.size)
        needs += wrapped(self.live.absences.unseen, NEWS_COLUMNS, Role.WARNING)
        return [title, *needs, *self.guest_news(), blank]

    def view(self) -> View:
        view = self.menu_view(with_note=False)._replace(header=self.header())
        if not self.board_fits:
            return (
                view if self.menu.cursor else view._replace(focus=1)
            )  # keep the size warning in view
        heads = tuple(snake.body[0] for snake in self.match.arena.snakes if snake.alive)
        return view._replace(board=self.live.picture.board, keep_clear=heads)


class Missing(HaltedScreen):
    """Waits for guests who have left, and starts the countdown once everyone is back."""

    leaving = "Esc pause menu"

    def refreshed(self) -> Move | None:
        return None if self.live.absences.missing else self._start()

    def items(self) -> list[MenuItem]:
        # Wait comes first, so that an accidental Enter changes nothing.
        items = [
            MenuItem("Wait", self.refreshed, note="The round starts when they join again."),
            MenuItem("Seat a bot", self._seat_bots, note="It plays until they come back."),
        ]
        if self.live.absences.leave_a_contest:
            return [*items, MenuItem("Go on without them", self._go_on, note="They can come back.")]
        return [*items, MenuItem("Back to the lobby", self._leave, note="The match is not scored.")]

    def _start(self) -> Move:
        return CountDown(self.live, after_pause=True)

    def _seat_bots(self) -> Move:
        self.live.absences.seat_bots()
        return self._start()

    def _go_on(self) -> Move:
        self.live.absences.go_on_without()
        return self._start()

    def _leave(self) -> Move:
        self.live.leave()
        return Go.BACK

    def escape(self) -> Move:
        return Pause(self.live)

    def above(self) -> list[Line]:
        title = line(f"Round {self.match.round_number} is waiting", Role.TITLE)
        return [title, *self.guest_news(), BLANK]

    def view(self) -> View:
        board = self.live.picture.board if self.board_fits else None
        return self.menu_view()._replace(header=self.header(), board=board)
