"""The menus of a halted round: the pause menu, and the wait for guests who have left."""

from collections.abc import Callable
from functools import partial

from snakeduel.input.keys import PAUSE_KEYS, Key
from snakeduel.lineup.lobby import Wish
from snakeduel.match.kind import Exit
from snakeduel.picture.view import BLANK, Line, Role, View, line, too_small, wrapped
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import CountDown, Go, MatchOver, Move, Pause, ShowHelp
from snakeduel.ui.screens.match_screen import NEWS_COLUMNS, MatchScreen

LATE_KEY_MS = 500  # steering keys are ignored this long, as a rival may not have seen the pause


class HaltedScreen(MatchScreen, MenuScreen):
    """A menu over a round that stands still. Guests see its heading, but not its choices."""

    def shown(self) -> None:
        self.runner.halt()

    def guest_panel(self, view: View) -> View:
        return view._replace(panel=tuple(self.above()[:-1]), focus=0)


class Paused(HaltedScreen):
    """The pause menu."""

    title = "Paused"
    leaving = "Space resume"
    _has_settled = False
    _asking: int | None = None  # the row that waits to be chosen a second time
    _question = ""

    @property
    def period(self) -> int | None:
        return None if self._has_settled else LATE_KEY_MS

    @property
    def in_motion(self) -> bool:
        return False

    def tick(self, elapsed_ms: int) -> None:
        self._has_settled = True

    @property
    def offers(self) -> tuple[Wish, ...]:
        return (Wish.ONWARD,)

    def refreshed(self) -> None:
        self.take_wishes(Wish.ONWARD, "to go on")

    def items(self) -> list[MenuItem]:
        restart = self._asked("Restart match", "the match starts over", self._restart)
        exits = map(self._exit, self.runner.kind.exits)
        help_item = MenuItem("Help", partial(ShowHelp, self.runner.rules))
        return [MenuItem("Resume", self._resume), help_item, restart, *exits]

    def _exit(self, way: Exit) -> MenuItem:
        if way is Exit.FINISH:
            return MenuItem("Finish and score", self._finish)
        if way is Exit.SAVE:
            return MenuItem("Save and menu", self._leave)
        if way is Exit.ABANDON:
            return self._asked("Abandon", "it is neither saved nor scored", self._abandon)
        label, act = ("Leave", self._leave) if way is Exit.LEAVE else ("Quit", lambda: Go.QUIT)
        if self.runner.kind.is_hosted:
            return self._asked(label, "the match ends for everyone", act)
        return MenuItem(label, act)

    def _asked(self, label: str, consequence: str, act: Callable[[], Move]) -> MenuItem:
        def choose() -> Move | None:
            if self._asking == self.cursor:
                return act()
            self._asking, self._question = self.cursor, f"Press it again, and {consequence}"
            return None

        return MenuItem(label, choose)

    def key(self, key: Key) -> Move | None:
        if self.is_for_steering(key) and key.name not in ("up", "down"):
            return None
        is_quit = key.name == "q" and Exit.QUIT in self.runner.kind.exits
        if key.name != "enter" and not is_quit:
            self._asking = None
        if key.name in PAUSE_KEYS:
            return self._resume()
        # A late steering key must not move the cursor.
        if self.steering(key) and not (self._has_settled and key.name in ("up", "down")):
            return None
        if is_quit:
            self.cursor, key = len(self.items()) - 1, Key("enter")
        return super().key(key)

    def _resume(self) -> Move | None:
        return CountDown(self.match, after_pause=True) if self.board_fits else None

    def _restart(self) -> Move:
        return CountDown(self.match.rematch())

    def _finish(self) -> Move:
        self.runner.stop()
        return MatchOver(self.match)

    def _leave(self) -> Move:
        self.match.leave(on_purpose=True)
        return Go.BACK

    def _abandon(self) -> Move:
        self.match.abandon()
        return Go.BACK

    def above(self) -> list[Line]:
        title, blank = super().above()
        needs = [] if self.board_fits else too_small(self.match.picture.board, self.context.size)
        needs += wrapped(self.match.absences.unseen, NEWS_COLUMNS, Role.WARNING)
        return [title, *needs, *self.guest_news(), blank]

    def view(self) -> View:
        view = self.menu_view(with_note=False)._replace(header=self.header())
        if self._asking is not None:
            view = view._replace(footer=line(self._question, Role.WARNING))
        if not self.board_fits:
            return view if self.cursor else view._replace(focus=1)  # keep the size warning in view
        heads = tuple(snake.body[0] for snake in self.runner.arena.snakes if snake.alive)
        return view._replace(board=self.match.picture.board, keep_clear=heads)


class Missing(HaltedScreen):
    """Waits for guests who have left, and starts the countdown once everyone is back."""

    leaving = "Esc pause menu"

    def refreshed(self) -> Move | None:
        return None if self.match.absences.missing else self._start()

    def items(self) -> list[MenuItem]:
        # Wait comes first, so that an accidental Enter changes nothing.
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

    def view(self) -> View:
        board = self.match.picture.board if self.board_fits else None
        return self.menu_view()._replace(header=self.header(), board=board)
