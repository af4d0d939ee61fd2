"""Match set-up: mode, map, players and speed."""

from functools import partial

from snakeduel.arena.rules import MODES
from snakeduel.input.keys import Controls
from snakeduel.lineup import match_setup
from snakeduel.lineup.match_setup import NOBODY
from snakeduel.match.config import HUMAN
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.menu import MenuItem, MenuScreen, cycled, setting_item
from snakeduel.ui.moves import CountDown, Go, Move, PickPlayer
from snakeduel.ui.screens.handicaps import handicap_items
from snakeduel.ui.screens.match_options import map_item, mode_items, rounds_items, speed_item


class Setup(MenuScreen):
    """Chooses the next local match."""

    title = "Match set-up"

    def items(self) -> list[MenuItem]:
        context, rules = self.context, match_setup.rules_of(self.context.preferences)
        items = [
            MenuItem("Start", self._start, note=rules.summary),
            *mode_items(context, list(MODES)),
            map_item(context),
            *self._seat_items(),
        ]
        if rules.solitary:
            items.append(setting_item(context, "difficulty"))
        else:
            items += [speed_item(context), *rounds_items(context)]
        seats = match_setup.seats_of(context.settings)
        items += handicap_items(context, [seat.name for seat in seats])
        return items

    def _seat_items(self) -> list[MenuItem]:
        settings = self.context.settings
        seats = match_setup.seats_of(settings)
        labels = iter(Controls(settings, sum(seat.spec == HUMAN for seat in seats)).labels)
        rows = [
            (seat.name, f"Steers with {next(labels)}." if seat.spec == HUMAN else "A bot.")
            for seat in seats
        ]
        if len(seats) < match_setup.rules_of(self.context.preferences).max_players:
            rows.append((NOBODY, "Room for one more."))
        items = [
            MenuItem(
                f"Seat {index + 1}",
                partial(PickPlayer, index),
                name,
                partial(self._reseat, index),
                f"{note} Enter picks a name or a bot.",
            )
            for index, (name, note) in enumerate(rows)
        ]
        note = "With more people than seats, the winner stays on."
        return [
            *items,
            MenuItem("Waiting", Go.WAITING, ", ".join(settings.waiting) or NOBODY, note=note),
        ]

    def _reseat(self, index: int, by: int) -> None:
        settings = self.context.settings
        current = (*match_setup.player_specs(settings), NOBODY)[index]
        chosen = cycled(match_setup.seat_choices(settings, index), current, by)
        self.context.preferences.change(players=match_setup.reseated(settings, index, chosen))

    def _start(self) -> Move:
        return CountDown(LiveMatch.start(self.context))
