"""Match set-up: mode, map, players and speed."""

from functools import partial

from snakeduel.arena.match import HUMAN
from snakeduel.arena.rules import MODES, STARTING_TICK_MS
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.formats.specs import LEVELS
from snakeduel.text import counted
from snakeduel.ui import match_setup
from snakeduel.ui.keys import Controls
from snakeduel.ui.menu import MenuItem, MenuScreen, cycled, option
from snakeduel.ui.screen import Go
from snakeduel.ui.session import Session

TICKS = (1000, 750, 500, 350, 250, 200, 160, 130, 115, 0, 100, 85, 70, 55, 40, 30, 20)
NOBODY = "nobody"


def mode_item(session: Session, modes: list[str]) -> MenuItem:
    settings = session.settings

    def adjust(by: int) -> None:
        session.change(**match_setup.mode_change(settings, cycled(modes, settings.mode, by)))

    return MenuItem("Mode", None, settings.mode, adjust, MODES[settings.mode].summary)


def map_item(session: Session) -> MenuItem:
    choice = match_setup.map_choice(session.settings)

    def adjust(by: int) -> None:
        keys = [entry.key for entry in session.store.maps.entries()]
        session.change(map=cycled([*keys, *match_setup.SPECIAL_MAPS], choice, by))

    return MenuItem(
        "Map", Go.MAPS, match_setup.map_label(session.settings), adjust, "Enter shows them all."
    )


def speed_item(session: Session) -> MenuItem:
    usual = MODES[session.settings.mode].tick_ms
    steps = {*TICKS, session.settings.tick} - ({usual} - {session.settings.tick})
    return option(
        session,
        "Speed",
        "tick",
        sorted(steps, key=lambda tick: tick or usual, reverse=True),
        "The time between moves. Right is faster.",
        lambda tick: f"{tick} ms a move" if tick else f"{usual} ms (usual)",
    )


def rounds_item(session: Session) -> MenuItem:
    return option(
        session,
        "Rounds",
        "rounds",
        (1, 2, 3, 4, 5, 7, 10),
        "Sides swap after each round.",
        lambda wins: f"first to {counted(wins, 'win')}",
    )


class Setup(MenuScreen):
    title = "Match set-up"

    def items(self) -> list[MenuItem]:
        session, rules = self.session, self.session.rules
        items = [
            MenuItem("Start", self._start, note=rules.summary),
            mode_item(session, list(MODES)),
            map_item(session),
            *self._seat_items(),
        ]
        if rules.solitary:
            note = "Sets the starting speed."
            items.append(option(session, "Difficulty", "difficulty", list(STARTING_TICK_MS), note))
        else:
            items += [speed_item(session)] + [rounds_item(session)] * (not rules.endless)
        return [*items, MenuItem("Back", Go.BACK)]

    def _seat_items(self) -> list[MenuItem]:
        settings = self.session.settings
        specs = match_setup.player_specs(settings)
        labels = iter(Controls(settings.keys, specs.count(HUMAN)).labels)
        items = []
        for index, seat in enumerate(match_setup.seats_for(specs, settings.names)):
            note = f"Steers with {next(labels)}." if seat.spec == HUMAN else "Played by a bot."
            adjust = partial(self._reseat, index)
            items.append(MenuItem(f"Seat {index + 1}", None, seat.name, adjust, note))
        if len(specs) < self.session.rules.max_players:
            adjust = partial(self._reseat, len(specs))
            items.append(MenuItem(f"Seat {len(specs) + 1}", None, NOBODY, adjust, "Add a player."))
        return items

    def _reseat(self, index: int, by: int) -> None:
        specs = [*match_setup.player_specs(self.session.settings), NOBODY]
        others = specs[:index] + specs[index + 1 :]
        choices = [HUMAN] * (others.count(HUMAN) < KEYBOARD_SEATS) + list(LEVELS)
        if index >= max(self.session.rules.min_players, len(specs) - 2):  # only the last can go
            choices.append(NOBODY)
        specs[index] = cycled(choices, specs[index], by)
        self.session.change(players=tuple(spec for spec in specs if spec != NOBODY))

    def _start(self) -> Go:
        self.session.start_match()
        return Go.START
