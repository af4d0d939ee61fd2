"""The screen after Continue. It asks about the save's bots, and replays its moves."""

from dataclasses import replace
from urllib.parse import quote

from snakeduel.evening.series import Series
from snakeduel.formats.specs import (
    is_outside,
    is_url,
    lacks_password,
    with_password,
    without_password,
)
from snakeduel.input.keys import Key
from snakeduel.match.config import SavedMatch
from snakeduel.text import counted, spelt_out
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import Go, MatchOver, Move, Pause, RoundOver
from snakeduel.ui.prompt import Prompt
from snakeduel.view.view import BLANK, Line, Role, View, hints, line, wrapped

TICKS_AT_ONCE = 3000  # most rounds are shorter, and never show the bar
BAR_COLUMNS = 24
ROWS_BESIDE_SPEC = 12


class Loading(MenuScreen):
    """Continues a saved match, after asking about any unknown bot and any missing password.

    A save may have come from anyone, so a bot in it is started only if the user has chosen that bot
    on this computer before, or agrees to it now.
    """

    def __init__(self, context: Context, saved: SavedMatch, key: str) -> None:
        super().__init__(context)
        self._saved = saved
        self._key = key
        self._arena = saved.recording.start()
        own = {without_password(spec): spec for spec in context.settings.players}
        self._unknown: list[str] = []
        for spec in dict.fromkeys(seat.spec for seat in saved.config.seats):
            if spec in own:
                self._replace_spec(spec, own[spec])
            elif is_outside(spec) and not context.store.was_chosen_here(spec):
                self._unknown.append(spec)

    def _replace_spec(self, old: str, new: str) -> None:
        config = self._saved.config
        seats = tuple(replace(s, spec=new) if s.spec == old else s for s in config.seats)
        self._saved = self._saved._replace(config=replace(config, seats=seats))

    @property
    def _locked(self) -> str:
        """A URL whose password was left out of the save, if there is one."""
        return next(filter(lacks_password, (s.spec for s in self._saved.config.seats)), "")

    @property
    def _is_loading(self) -> bool:
        return not self._unknown and not self._locked

    @property
    def work_delay(self) -> float | None:
        return 0 if self._is_loading else None

    def shown(self) -> Move | None:
        if self._locked and not self._unknown:
            question = f"The password for {spelt_out(self._locked)}"
            self.ask(Prompt(question, "", self._take_password, width=200, is_secret=True))
        return self.work()

    def _take_password(self, password: str) -> Move | None:
        self._replace_spec(self._locked, with_password(self._locked, quote(password, safe="")))
        return self.shown()

    def _agree(self) -> Move | None:
        del self._unknown[0]
        self.menu.cursor = 0
        return self.shown()

    def _spec_lines(self) -> list[Line]:
        """Return the whole of the SPEC in question, or nothing if the screen cannot show it."""
        spec = spelt_out(without_password(self._unknown[0]))
        size = self.context.size
        lines = wrapped(spec, size.columns - 6, Role.WARNING)
        return lines if len(lines) <= size.rows - ROWS_BESIDE_SPEC else []

    def above(self) -> list[Line]:
        if not self._unknown:
            return []
        deed = "connects to a server" if is_url(self._unknown[0]) else "runs a program"
        title = line(f"This save {deed} that you have not chosen here", Role.TITLE)
        too_long = [line("It is too long to show on this screen.", Role.WARNING)]
        return [title, BLANK, *(self._spec_lines() or too_long), BLANK]

    def items(self) -> list[MenuItem]:
        items = [MenuItem("Back", Go.BACK, note="Nothing is started.")]
        if self._unknown and self._spec_lines():
            note = "Only if you trust it. You will not be asked about it again."
            items.append(MenuItem("Start it", self._agree, note=note))
        return items

    def work(self) -> Move | None:
        recording = self._saved.recording
        for _ in range(TICKS_AT_ONCE if self._is_loading else 0):
            if not recording.has_more(self._arena):
                return self._resume()
            recording.advance(self._arena)
        return None

    def _resume(self) -> Move:
        if left_over := self._saved.recording.left_over(self._arena):
            moves = counted(left_over, "move")
            self.context.notices.add(
                f"This save is damaged: its round ends with {moves} left over."
            )
            return Go.BACK
        if self._saved.damage:
            self.context.notices.add(self._saved.damage)
        with self.context.notices.reporting_errors():
            series = Series.resume(self.context, self._saved, self._key, self._arena)
            live = LiveMatch(self.context, series)
            if live.match.over:
                return MatchOver(live)
            return RoundOver(live) if live.match.arena.outcome else Pause(live)
        return Go.BACK

    def key(self, key: Key) -> Move | None:
        return Go.BACK if key.name == "escape" else super().key(key)

    def view(self) -> View:
        if not self._is_loading:
            return super().view()
        share = self._arena.tick / self._saved.recording.ticks
        bar = ("●" * round(share * BAR_COLUMNS)).ljust(BAR_COLUMNS, "○")
        panel = line(f"Loading a long round: {share:4.0%}"), line(bar, Role.DIM)
        return View(footer=hints("Esc back"), panel=panel)
