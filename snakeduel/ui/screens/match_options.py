"""The rows that choose a match, and the screen of options that few will change."""

from collections.abc import Sequence
from functools import partial

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import ADJUSTABLE, MODES
from snakeduel.evening import match_setup
from snakeduel.match.scoring import usual_scoring
from snakeduel.match.seat import Seat
from snakeduel.settings.table import SETTINGS, SPECIAL_MAPS, Row, Settings
from snakeduel.ui.context import Context
from snakeduel.ui.menu import MenuItem, MenuScreen, cycled, setting_item
from snakeduel.ui.moves import Go, PickMap


def map_item(context: Context, seats: Sequence[Seat], game_map: GameMap | None) -> MenuItem:
    choice = match_setup.map_choice(context.settings)

    def adjust(by: int) -> None:
        keys = [entry.key for entry in context.store.maps.entries()]
        context.preferences.change(map=cycled([*keys, *SPECIAL_MAPS], choice, by))

    pick = partial(PickMap, seats=seats)
    label = match_setup.map_label(context.settings, game_map)
    note = match_setup.guess_about(game_map) or "Enter lists all the maps."
    return MenuItem("Map", pick, label, adjust, note)


def _with_the_usual(name: str, usual: int, settings: Settings) -> Row:
    """Return the row of a setting in which 0 stands for the usual value, and is sorted as that."""
    row = SETTINGS[name].row
    assert row
    steps = {*row.steps} - {usual} | {0, getattr(settings, name)}
    return row._replace(steps=sorted(steps, key=lambda step: step or usual))


def speed_item(context: Context) -> MenuItem:
    usual = MODES[context.settings.mode].tick_ms
    row = _with_the_usual("tick", usual, context.settings)

    def show(tick: int) -> str:
        return row.show(tick) if tick else f"{usual} ms (usual)"

    return setting_item(context, "tick", row._replace(steps=row.steps[::-1], show=show))


def rounds_items(context: Context) -> list[MenuItem]:
    """Return the Rounds row, or no rows in a mode that has none."""
    settings = context.settings
    scoring = usual_scoring(MODES[settings.mode]).chosen(match_setup.wins_needed(settings), "")
    row = _with_the_usual("rounds", match_setup.wins_needed(settings._replace(rounds=0)), settings)
    item = setting_item(context, "rounds", row)
    item = item._replace(label=scoring.target_label, value=scoring.aim())
    return [item] if item.label else []


class Options(MenuScreen):
    """The options of the chosen mode."""

    def __init__(self, context: Context, has_queue: bool) -> None:
        super().__init__(context)
        self._has_queue = has_queue
        self.title = f"More options for {context.settings.mode}"

    def items(self) -> list[MenuItem]:
        context = self.context
        rules = MODES[self.context.settings.mode]
        is_solitary = usual_scoring(rules).is_solitary
        items = [
            *(setting_item(context, name) for name in ADJUSTABLE.get(rules.name, ())),
            setting_item(context, "difficulty") if is_solitary else speed_item(context),
        ]
        if self._has_queue:
            waiting = ", ".join(context.settings.waiting) or "nobody"
            note = "People who are waiting to play take the loser's seat after each match."
            items.append(MenuItem("Waiting", Go.WAITING, waiting, note=note))
        return [*items, MenuItem("Back", Go.BACK)]
