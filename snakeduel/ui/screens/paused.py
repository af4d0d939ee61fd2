"""The pause menu, which is also where the game waits for a larger window."""

from snakeduel.errors import UserError
from snakeduel.match.config import Venue
from snakeduel.ui.keys import PAUSE_KEYS, Key
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import CountDown, Go, MatchOver, Move
from snakeduel.ui.screens.match_screen import MatchScreen
from snakeduel.ui.view import Line, View, too_small


class Paused(MatchScreen, MenuScreen):
    """A halted round, and the ways on from it."""

    title = "Paused"
    leaving = "Space resume"
    _save_failed = False
    _confirming_restart = False

    def shown(self) -> None:
        self.runner.halt()

    def items(self) -> list[MenuItem]:
        restart = "Enter again: scores go to 0" if self._confirming_restart else "Restart match"
        items = [MenuItem("Resume", self._resume), MenuItem(restart, self._restart)]
        if self.runner.rules.endless:
            items.append(MenuItem("Finish and score", self._finish))
        if self._save_failed:
            items.append(MenuItem("Menu, without saving", self._abandon))
        elif self.match.venue is Venue.LOCAL:
            items.append(MenuItem("Save and menu", self._leave))
        else:
            items.append(MenuItem("Leave", self._leave))
        if self.match.venue is not Venue.TRIAL:
            items.append(MenuItem("Quit", Go.QUIT))
        return items

    def key(self, key: Key) -> Move | None:
        if key.name != "enter":
            self._confirming_restart = False
        if key.name in PAUSE_KEYS:
            return self._resume()
        if self.match.controls.turn(key) and key.name not in ("up", "down"):
            return None  # a late steering key must not move the cursor
        if key.name == "q" and self.match.venue is not Venue.TRIAL:
            return Go.QUIT
        return super().key(key)

    def _resume(self) -> Move | None:
        return CountDown(self.match, after_pause=True) if self.board_fits else None

    def _restart(self) -> Move | None:
        has_wins = any(seat.wins for seat in self.runner.seats)
        has_points = any(snake.points for snake in self.runner.arena.snakes)
        if (has_wins or has_points) and not self._confirming_restart:
            self._confirming_restart = True
            return None
        return CountDown(self.match.rematch())

    def _finish(self) -> Move:
        self.runner.stop()
        return MatchOver(self.match)

    def _leave(self) -> Move:
        try:
            self.match.leave()
        except UserError:
            self._save_failed = True
            raise
        return Go.BACK

    def _abandon(self) -> Move:
        self.runner.leave()
        return Go.BACK

    def above(self) -> list[Line]:
        title, blank = super().above()
        needs = [] if self.board_fits else too_small(self.match.picture.board, self.context.size)
        return [title, *needs, blank]

    def view(self) -> View:
        view = self.menu_view(with_note=False)._replace(header=self.header())
        if not self.board_fits:
            return view if self.cursor else view._replace(focus=1)  # the size that is needed
        heads = tuple(snake.body[0] for snake in self.runner.arena.snakes if snake.alive)
        return view._replace(board=self.match.picture.board, keep_clear=heads)
