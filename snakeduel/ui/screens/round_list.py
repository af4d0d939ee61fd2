"""The rounds of a finished match, each of which can be watched again."""

from functools import partial

from snakeduel.match.match import Match
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import Watch
from snakeduel.view.tables import round_rows
from snakeduel.view.view import Role, View, hints


def round_items(match: Match, cursor: int, columns: int) -> list[MenuItem]:
    items = []
    rows = round_rows(match, columns - 6)
    for place, (recap, row) in enumerate(zip(match.recaps, rows, strict=True)):
        cells = tuple(span._replace(role=Role.SELECTED) for span in row) if place == cursor else row
        watch = partial(Watch, recap.recording) if recap.recording else None
        items.append(MenuItem(f"Round {row[0].text}", watch, cells=cells))
    return items


class RoundList(MenuScreen):
    """Lists a finished cup's rounds, which are too many to fit on its result screen."""

    title = "The rounds of this cup"

    def __init__(self, context: Context, live: LiveMatch) -> None:
        super().__init__(context)
        self._match = live.match

    @property
    def colours(self) -> tuple[int, ...]:
        return self._match.recording.colours

    def items(self) -> list[MenuItem]:
        return round_items(self._match, self.menu.cursor, self.context.size.columns)

    def view(self) -> View:
        watch = "Enter watch" if self.items()[self.menu.cursor].choose else ""
        return self.menu_view(with_note=False)._replace(footer=hints("↑↓ move", watch, "Esc back"))
