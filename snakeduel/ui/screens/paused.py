"""The pause menu, which is also where the game waits for a larger window."""

from collections.abc import Callable

from snakeduel.match.config import Venue
from snakeduel.ui.keys import PAUSE_KEYS, Key
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import CountDown, Go, MatchOver, Move
from snakeduel.ui.screens.match_screen import MatchScreen
from snakeduel.ui.view import Line, Role, View, line, too_small

LATE_KEY_MS = 500  # in which a rival may not have seen the pause, and still be steering


class Paused(MatchScreen, MenuScreen):
    """A halted round, and the ways on from it."""

    title = "Paused"
    leaving = "Space resume"
    _has_settled = False
    _asking = ""  # the label of what waits to be chosen again
    _question = ""

    def shown(self) -> None:
        self.runner.halt()

    @property
    def period(self) -> int | None:
        return None if self._has_settled else LATE_KEY_MS

    @property
    def in_motion(self) -> bool:
        return False

    def tick(self, elapsed_ms: int) -> None:
        self._has_settled = True

    def items(self) -> list[MenuItem]:
        runner, venue = self.runner, self.match.venue
        restart = self._asked("Restart match", "the match starts over", self._restart)
        items = [MenuItem("Resume", self._resume), restart]
        if runner.rules.endless:
            items.append(MenuItem("Finish and score", self._finish))
        if venue is Venue.NETWORK:
            ending = "the match ends for everyone"
            return [
                *items,
                self._asked("Leave", ending, self._leave),
                self._asked("Quit", ending, lambda: Go.QUIT),
            ]
        if venue is Venue.TRIAL or runner.is_for_bots_alone:
            items.append(MenuItem("Leave", self._leave))
        else:
            items.append(MenuItem("Save and menu", self._leave))
            items.append(self._asked("Abandon", "it is neither saved nor scored", self._abandon))
        return items if venue is Venue.TRIAL else [*items, MenuItem("Quit", Go.QUIT)]

    def _asked(self, label: str, consequence: str, act: Callable[[], Move]) -> MenuItem:
        def choose() -> Move | None:
            if self._asking == label:
                return act()
            self._asking, self._question = label, f"Press it again, and {consequence}"
            return None

        return MenuItem(label, choose)

    def key(self, key: Key) -> Move | None:
        is_quit = key.name == "q" and self.match.venue is not Venue.TRIAL
        if key.name != "enter" and not is_quit:
            self._asking = ""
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
        return [title, *needs, *self.guest_news(), blank]

    def guest_view(self) -> View | None:
        view = super().guest_view()
        return view and view._replace(panel=tuple(self.above()[:-1]), focus=0, footer=())

    def view(self) -> View:
        view = self.menu_view(with_note=False)._replace(header=self.header())
        if self._asking:
            view = view._replace(footer=line(self._question, Role.WARNING))
        if not self.board_fits:
            return view if self.cursor else view._replace(focus=1)  # the size that is needed
        heads = tuple(snake.body[0] for snake in self.runner.arena.snakes if snake.alive)
        return view._replace(board=self.match.picture.board, keep_clear=heads)
