"""Match set-up: who plays, the mode and the map."""

from functools import cached_property, partial

from snakeduel.arena.rules import MODES, VERSUS_MODES
from snakeduel.input.keys import Key
from snakeduel.lineup.match_setup import rules_of
from snakeduel.lineup.seats import NOBODY, Lineup, LocalLineup
from snakeduel.match.seat import shown_colours
from snakeduel.picture.view import BLANK, Span
from snakeduel.ui.menu import MenuItem, MenuScreen, mode_item
from snakeduel.ui.moves import MoreOptions, Move, NewMatch, PickPlayer
from snakeduel.ui.screens.match_options import map_item, rounds_items
from snakeduel.ui.screens.seat_rows import SeatRows

UNLISTED_MODES = ("arcade", "battlesnake")  # unless the settings or a flag name one


class Setup(MenuScreen):
    """Chooses the next match. A hosted lobby is this screen with guests in it."""

    title = "Match set-up"
    is_hosted = False

    @cached_property
    def lineup(self) -> Lineup:
        return LocalLineup(self.context.preferences)

    @cached_property
    def _rows(self) -> SeatRows:
        return SeatRows(self.context, self.lineup, self.choose_player)

    @property
    def colours(self) -> tuple[int, ...]:
        return shown_colours(self.lineup.seats)

    def choose_player(self, index: int) -> Move:
        return PickPlayer(self.lineup, index)

    def remarks(self) -> dict[str, Span]:
        return {}

    def _modes(self) -> list[str]:
        first = self.context.preferences.first_mode
        modes = VERSUS_MODES if self.is_hosted else MODES
        return [mode for mode in modes if mode == first or mode not in UNLISTED_MODES]

    def items(self) -> list[MenuItem]:
        context = self.context
        more = partial(MoreOptions, self.is_hosted)
        return [
            MenuItem("Start", self.start, note=rules_of(context.preferences).summary),
            *self._rows.items(self.cursor - 1, self.remarks()),
            mode_item(context, self._modes())._replace(heading=(BLANK,)),
            map_item(context, self.lineup.seats),
            *rounds_items(context),
            MenuItem("More options", more, "speed, walls…", note="The options of this mode."),
        ]

    def key(self, key: Key) -> Move | None:
        seat = self.cursor - 1
        if (
            key.name in ("delete", "backspace")
            and seat >= 0
            and NOBODY in self.lineup.choices(seat)
        ):
            self.lineup.give(seat, NOBODY)
        mode, move = self.context.settings.mode, super().key(key)
        if mode != self.context.settings.mode:  # it may have more seats or fewer, above its row
            self.cursor = [item.label for item in self.items()].index("Mode")
        return move

    def start(self) -> Move | None:
        return NewMatch(self.context.settings)
