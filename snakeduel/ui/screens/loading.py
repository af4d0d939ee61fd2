"""The screen between Continue and the match, shown while a save's moves are replayed."""

from snakeduel.input.keys import Key
from snakeduel.match.config import SavedMatch
from snakeduel.picture.view import Role, View, hints, line
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import Go, MatchOver, Move, Pause
from snakeduel.ui.screen import Screen

TICKS_AT_ONCE = 3000  # most rounds are shorter, and never show this screen
BAR_COLUMNS = 24


class Loading(Screen):
    """Shows a progress bar while the round is replayed. Esc cancels."""

    def __init__(self, context: Context, saved: SavedMatch, key: str) -> None:
        super().__init__(context)
        self._saved, self._key = saved, key
        self._arena = saved.recording.start()

    @property
    def period(self) -> int:
        return 1

    def shown(self) -> Move | None:
        return self.overdue()

    def overdue(self) -> Move | None:
        recording = self._saved.recording
        for _ in range(TICKS_AT_ONCE):
            if not recording.has_more(self._arena):
                return self._resume()
            recording.advance(self._arena)
        return None

    def _resume(self) -> Move:
        with self.context.notices.reporting_errors():
            match = LiveMatch.resume(self.context, self._saved, self._key, self._arena)
            return MatchOver(match) if match.runner.over else Pause(match)
        return Go.BACK

    def key(self, key: Key) -> Move | None:
        return Go.BACK if key.name == "escape" else None

    def view(self) -> View:
        share = self._arena.tick / self._saved.recording.ticks
        bar = ("●" * round(share * BAR_COLUMNS)).ljust(BAR_COLUMNS, "○")
        panel = line(f"Loading a long round: {share:4.0%}"), line(bar, Role.DIM)
        return View(footer=hints("Esc back"), panel=panel)
