"""Match set-up: mode, map, players and speed."""

from functools import partial

from snakeduel.arena.rules import MODES, STARTING_TICK_MS
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.formats.specs import LEVELS
from snakeduel.match.config import HUMAN
from snakeduel.text import counted
from snakeduel.ui import match_setup
from snakeduel.ui.context import Context
from snakeduel.ui.keys import Controls
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.menu import MenuItem, MenuScreen, cycled, option
from snakeduel.ui.moves import CountDown, Go, Move

TICKS = (1000, 750, 500, 350, 250, 200, 160, 130, 115, 0, 100, 85, 70, 55, 40, 30, 20)
NOBODY = "nobody"


def mode_item(context: Context, modes: list[str]) -> MenuItem:
    settings = context.settings

    def adjust(by: int) -> None:
        context.preferences.change(
            **match_setup.mode_change(settings, cycled(modes, settings.mode, by))
        )

    return MenuItem("Mode", None, settings.mode, adjust, MODES[settings.mode].summary)


def map_item(context: Context) -> MenuItem:
    choice = match_setup.map_choice(context.settings)

    def adjust(by: int) -> None:
        keys = [entry.key for entry in context.store.maps.entries()]
        context.preferences.change(map=cycled([*keys, *match_setup.SPECIAL_MAPS], choice, by))

    return MenuItem(
        "Map", Go.MAPS, match_setup.map_label(context.settings), adjust, "Enter shows them all."
    )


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
        "Sides swap after each round.",
        lambda wins: f"first to {counted(wins, 'win')}",
    )


def rounds_items(context: Context) -> list[MenuItem]:
    """An endless mode has no rounds to choose."""
    return [] if MODES[context.settings.mode].endless else [rounds_item(context)]


class Setup(MenuScreen):
    """Chooses the next local match."""

    title = "Match set-up"

    def items(self) -> list[MenuItem]:
        context, rules = self.context, match_setup.rules_of(self.context.preferences)
        items = [
            MenuItem("Start", self._start, note=rules.summary),
            mode_item(context, list(MODES)),
            map_item(context),
            *self._seat_items(),
        ]
        if rules.solitary:
            note = "Sets the starting speed."
            items.append(option(context, "Difficulty", "difficulty", list(STARTING_TICK_MS), note))
        else:
            items += [speed_item(context), *rounds_items(context)]
        return [*items, MenuItem("Back", Go.BACK)]

    def _seat_items(self) -> list[MenuItem]:
        settings = self.context.settings
        specs = match_setup.player_specs(settings)
        labels = iter(Controls(settings.keys, specs.count(HUMAN)).labels)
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
