"""The pause menu, which is also where the game waits for a larger window."""

from snakeduel.errors import UserError
from snakeduel.ui.commentary import match_status
from snakeduel.ui.keys import PAUSE_KEYS, Key
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.screen import Go
from snakeduel.ui.view import Line, View, too_small


class Paused(MenuScreen):
    title = "Paused"
    leaving = "Space resume"
    _save_failed = _asking = False

    @property
    def _fits(self) -> bool:
        return self.session.size.fits(self.session.current.live.board)

    def items(self) -> list[MenuItem]:
        restart = "Enter again: scores go to 0" if self._asking else "Restart match"
        items = [MenuItem("Resume", self._resume), MenuItem(restart, self._restart)]
        if self.session.current.match.rules.endless:
            items.append(MenuItem("Finish and score", self._finish))
        if self._save_failed:
            items.append(MenuItem("Menu, without saving", self._abandon))
        else:
            items.append(
                MenuItem("Save and menu" if self.session.can_save else "Leave", self._leave)
            )
        return items + [MenuItem("Quit", Go.QUIT)] * (not self.session.current.trial)

    def key(self, key: Key) -> Go | None:
        self._asking &= key.name == "enter"
        if key.name in PAUSE_KEYS:
            return self._resume()
        if self.session.current.controls.turn(key) and key.name not in ("up", "down"):
            return None  # a late steering key must not move the cursor
        if key.name == "q" and not self.session.current.trial:
            return Go.QUIT
        return super().key(key)

    def _resume(self) -> Go | None:
        self.session.current.resumed = True
        return Go.RESUME if self._fits else None

    def _restart(self) -> Go | None:
        match = self.session.current.match
        at_stake = [seat.wins for seat in match.seats] + [s.points for s in match.arena.snakes]
        if any(at_stake) and not self._asking:
            self._asking = True
            return None
        self.session.rematch()
        return Go.START

    def _finish(self) -> Go:
        self.session.current.match.stop()
        self.session.finish_round()
        return Go.MATCH_OVER

    def _leave(self) -> Go:
        try:
            self.session.leave_match()
        except UserError:
            self._save_failed = True
            raise
        return Go.BACK

    def _abandon(self) -> Go:
        self.session.playing = None
        return Go.BACK

    def above(self) -> list[Line]:
        title, blank = super().above()
        needs = [] if self._fits else too_small(self.session.current.live.board, self.session.size)
        return [title, *needs, blank]

    def view(self) -> View:
        playing = self.session.current
        view = self.menu_view(with_note=False)
        return view._replace(
            header=match_status(playing.match, self.session.size.columns),
            board=playing.live.board if self._fits else None,
            keep_clear=tuple(s.body[0] for s in playing.match.arena.snakes if s.alive),
            focus=view.focus if self._fits or self.cursor else 1,  # the size that is needed
        )
