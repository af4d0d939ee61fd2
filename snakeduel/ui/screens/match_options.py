"""The rows that choose a match, and the screen of options that few will change."""

from collections.abc import Sequence
from functools import partial

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import ADJUSTABLE, MODES
from snakeduel.formats.settings import SETTINGS
from snakeduel.lineup import match_setup
from snakeduel.lineup.special_maps import SPECIAL_MAPS
from snakeduel.match.seat import Seat
from snakeduel.ui.context import Context
from snakeduel.ui.menu import MenuItem, MenuScreen, cycled, setting_item
from snakeduel.ui.moves import Go, PickMap


def map_item(context: Context, seats: Sequence[Seat], game_map: GameMap | None) -> MenuItem:
    choice = match_setup.map_choice(context.settings)

    def adjust(by: int) -> None:
        keys = [entry.key for entry in context.store.maps.entries()]
        context.preferences.change(map=cycled([*keys, *SPECIAL_MAPS], choice, by))

    pick, label = partial(PickMap, seats=seats), match_setup.map_label(context.settings, game_map)
    return MenuItem("Map", pick, label, adjust, "Enter shows them all.")


def speed_item(context: Context) -> MenuItem:
    """Return the Speed row. A tick of 0 means the mode's usual speed, and is sorted as that."""
    usual, row = MODES[context.settings.mode].tick_ms, SETTINGS["tick"].row
    assert row
    steps = {*row.steps} - {usual} | {context.settings.tick}
    for_this_mode = row._replace(
        steps=sorted(steps, key=lambda tick: tick or usual, reverse=True),
        show=lambda tick: row.show(tick) if tick else f"{usual} ms (usual)",
    )
    return setting_item(context, "tick", for_this_mode)


def rounds_items(context: Context) -> list[MenuItem]:
    """Return the Rounds row, or no rows in a mode that has none."""
    rules = MODES[context.settings.mode]
    return [] if rules.endless or rules.solitary else [setting_item(context, "rounds")]


class Options(MenuScreen):
    """The options of the chosen mode."""

    def __init__(self, context: Context, is_hosted: bool) -> None:
        super().__init__(context)
        self._is_hosted, self.title = is_hosted, f"More options for {context.settings.mode}"

    def items(self) -> list[MenuItem]:
        context, rules = self.context, MODES[self.context.settings.mode]
        items = [
            *(setting_item(context, name) for name in ADJUSTABLE.get(rules.name, ())),
            setting_item(context, "difficulty") if rules.solitary else speed_item(context),
        ]
        if rules.takes_handicaps:
            items.append(setting_item(context, "catch_up"))
        if not self._is_hosted:
            waiting = ", ".join(context.settings.waiting) or "nobody"
            note = "With more people than seats, the winner stays on."
            items.append(MenuItem("Waiting", Go.WAITING, waiting, note=note))
        return [*items, MenuItem("Back", Go.BACK)]
