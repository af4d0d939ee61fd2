"""Match set-up: mode, map, players and speed."""

from functools import partial

from snakeduel.arena.rules import MODES, STARTING_TICK_MS
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.formats.specs import LEVELS
from snakeduel.match.config import HUMAN
from snakeduel.ui import match_setup
from snakeduel.ui.keys import Controls
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.menu import MenuItem, MenuScreen, cycled, option
from snakeduel.ui.moves import CountDown, Go, Move
from snakeduel.ui.screens.handicaps import handicap_items
from snakeduel.ui.screens.match_options import map_item, mode_items, rounds_items, speed_item

NOBODY = "nobody"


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
            note = "Sets the starting speed."
            items.append(option(context, "Difficulty", "difficulty", list(STARTING_TICK_MS), note))
        else:
            items += [speed_item(context), *rounds_items(context)]
        seats = match_setup.seats_for(
            match_setup.player_specs(context.settings), context.settings.names
        )
        items += handicap_items(context, [seat.name for seat in seats])
        return [*items, MenuItem("Back", Go.BACK)]

    def _seat_items(self) -> list[MenuItem]:
        settings = self.context.settings
        specs = match_setup.player_specs(settings)
        labels = iter(Controls(settings, specs.count(HUMAN)).labels)
        items = []
        for index, seat in enumerate(match_setup.seats_for(specs, settings.names)):
            note = f"Steers with {next(labels)}." if seat.spec == HUMAN else "Played by a bot."
            adjust = partial(self._reseat, index)
            items.append(MenuItem(f"Seat {index + 1}", None, seat.name, adjust, note))
        if len(specs) < match_setup.rules_of(self.context.preferences).max_players:
            adjust = partial(self._reseat, len(specs))
            items.append(MenuItem(f"Seat {len(specs) + 1}", None, NOBODY, adjust, "Add a player."))
        return items

    def _reseat(self, index: int, by: int) -> None:
        specs = list(match_setup.player_specs(self.context.settings))
        current = specs[index] if index < len(specs) else NOBODY
        before, after = specs[:index], specs[index + 1 :]
        choices = list(LEVELS)
        if (before + after).count(HUMAN) < KEYBOARD_SEATS:
            choices.insert(0, HUMAN)
        is_last = not after
        if is_last and index >= MODES[self.context.settings.mode].min_players:
            choices.append(NOBODY)
        chosen = cycled(choices, current, by)
        players = before if chosen == NOBODY else [*before, chosen, *after]
        self.context.preferences.change(players=tuple(players))

    def _start(self) -> Move:
        return CountDown(LiveMatch.start(self.context))
