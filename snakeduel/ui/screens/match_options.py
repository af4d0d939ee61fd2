"""The rows that choose a match, in the set-up and in the lobby."""

from functools import partial

from snakeduel.arena.rules import ADJUSTABLE, MODES
from snakeduel.formats.settings import SETTINGS
from snakeduel.lineup import match_setup
from snakeduel.lineup.map_choice import SPECIAL_MAPS
from snakeduel.ui.context import Context
from snakeduel.ui.menu import MenuItem, cycled, setting_item
from snakeduel.ui.moves import PickMap


def mode_items(context: Context, modes: list[str]) -> list[MenuItem]:
    """The mode, and under it the options that it has."""
    settings = context.settings

    def adjust(by: int) -> None:
        context.preferences.change(
            **match_setup.mode_change(settings, cycled(modes, settings.mode, by))
        )

    mode = MenuItem("Mode", None, settings.mode, adjust, MODES[settings.mode].summary)
    options = (setting_item(context, name) for name in ADJUSTABLE.get(settings.mode, ()))
    return [mode, *(item._replace(label=f"  {item.label}") for item in options)]


def map_item(context: Context, players: int = 0) -> MenuItem:
    choice = match_setup.map_choice(context.settings)

    def adjust(by: int) -> None:
        keys = [entry.key for entry in context.store.maps.entries()]
        context.preferences.change(map=cycled([*keys, *SPECIAL_MAPS], choice, by))

    pick, label = partial(PickMap, players=players), match_setup.map_label(context.settings)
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
    """Return the Rounds row, or no rows in an endless mode."""
    return [] if MODES[context.settings.mode].endless else [setting_item(context, "rounds")]
