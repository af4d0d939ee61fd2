"""The record between the two sides of a match that has just ended."""

from snakeduel.input.keys import Key
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import Go, Move
from snakeduel.ui.rivalry import rivalry_page
from snakeduel.ui.screen import Screen
from snakeduel.view.view import View, hints


class RivalryScreen(Screen):
    """Shows the record between the match's two sides, to guests as well as to the host."""

    def __init__(self, context: Context, live: LiveMatch) -> None:
        super().__init__(context)
        self._live = live
        self._scores = context.scores(live.match.seats)

    @property
    def colours(self) -> tuple[int, ...]:
        return self._live.match.recording.colours

    def key(self, key: Key) -> Move | None:
        is_action = self._live.controls.actor(key) is not None
        return Go.BACK if is_action or key.name in ("escape", "enter", "space", "q") else None

    def _page(self) -> View:
        sides = self._scores.sides_of(self._live.match.seats)
        return rivalry_page(self._scores, sides, self.context.size.columns)

    def view(self) -> View:
        return self._page()._replace(footer=hints("Enter back"))

    def guest_view(self) -> View | None:
        return self._page() if self._live.match.venue.is_shown_to_guests else None
