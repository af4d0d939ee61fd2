"""The rows that choose a match, in the set-up and in the lobby."""

from collections.abc import Callable
from functools import partial

from snakeduel.arena.rules import ADJUSTABLE, MODES
from snakeduel.lineup import match_setup
from snakeduel.lineup.map_choice import SPECIAL_MAPS
from snakeduel.text import counted, minutes
from snakeduel.ui.context import Context
from snakeduel.ui.menu import MenuItem, cycled, option, switch
from snakeduel.ui.moves import PickMap

TICKS = (1000, 750, 500, 350, 250, 200, 160, 130, 115, 0, 100, 85, 70, 55, 40, 30, 20)
_OPTIONS: dict[str, tuple[str, tuple[int, ...], str, Callable[[int], str]]] = {
    "grow_every": (
        "Growth",
        (0, 2, 3, 4, 5, 7, 10, 20),
        "How fast the snakes grow.",
        lambda moves: f"every {moves} moves" if moves else "off",
    ),
    "food": ("Food", (1, 2, 3, 4, 6, 10, 20), "How much is on the board.", str),
    "time_limit": (
        "Time limit",
        (30, 60, 90, 120, 180, 300),
        "The length of a round.",
        lambda seconds: minutes(1000 * seconds),
    ),
    "closing": (
        "Walls close",
        (0, 15, 30, 45, 60, 90, 120),
        "Then the board shrinks by a ring every 3 seconds.",
        lambda seconds: f"after {seconds} s" if seconds else "never",
    ),
}


def mode_items(context: Context, modes: list[str]) -> list[MenuItem]:
    """The mode, and under it the options that it has."""
    settings = context.settings

    def adjust(by: int) -> None:
        context.preferences.change(
            **match_setup.mode_change(settings, cycled(modes, settings.mode, by))
        )

    mode = MenuItem("Mode", None, settings.mode, adjust, MODES[settings.mode].summary)
    return [mode, *(_mode_option(context, name) for name in ADJUSTABLE.get(settings.mode, ()))]


def _mode_option(context: Context, name: str) -> MenuItem:
    if name == "dash":
        return switch(context, "  Dash", name, "A key gives a burst of speed, for some length.")
    label, choices, note, show = _OPTIONS[name]
    return option(context, f"  {label}", name, choices, note, show)


def map_item(context: Context, players: int = 0) -> MenuItem:
    choice = match_setup.map_choice(context.settings)

    def adjust(by: int) -> None:
        keys = [entry.key for entry in context.store.maps.entries()]
        context.preferences.change(map=cycled([*keys, *SPECIAL_MAPS], choice, by))

    pick, label = partial(PickMap, players=players), match_setup.map_label(context.settings)
    return MenuItem("Map", pick, label, adjust, "Enter shows them all.")


def speed_item(context: Context) -> MenuItem:
    usual = MODES[context.settings.mode].tick_ms
    steps = {tick for tick in TICKS if tick != usual}  # 0 stands for the usual speed
    steps.add(context.settings.tick)
    return option(
        context,
        "Speed",
        "tick",
        sorted(steps, key=lambda tick: tick or usual, reverse=True),
        "The time between moves. Right is faster.",
        lambda tick: f"{tick} ms a move" if tick else f"{usual} ms (usual)",
    )


def rounds_item(context: Context) -> MenuItem:
    return option(
        context,
        "Rounds",
        "rounds",
        (1, 2, 3, 4, 5, 7, 10),
        "Sides swap between rounds where the spawns differ.",
        lambda wins: f"first to {counted(wins, 'win')}",
    )


def rounds_items(context: Context) -> list[MenuItem]:
    """An endless mode has no rounds to choose."""
    return [] if MODES[context.settings.mode].endless else [rounds_item(context)]
