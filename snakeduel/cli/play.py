"""snakeduel play"""

import os
import shlex
from argparse import ArgumentParser, Namespace

from snakeduel.app.game import App, Launch
from snakeduel.arena.rules import MODES, STARTING_TICK_MS
from snakeduel.cli import options
from snakeduel.errors import UserError
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.formats.specs import SPEC_HELP, command_of, is_command
from snakeduel.match.config import HUMAN
from snakeduel.text import counted
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.match_setup import SPECIAL_MAPS, map_choice, player_specs
from snakeduel.ui.screens.play import Countdown
from snakeduel.ui.screens.title import Title


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "What is not given comes from the settings. Flags last for this run only."
    options.add_match_options(parser)
    about = f"once for each seat: {SPEC_HELP}"
    parser.add_argument(
        "--player", action="append", type=options.player_spec, metavar="SPEC", help=about
    )
    parser.add_argument("--difficulty", choices=STARTING_TICK_MS, help="the starting speed in solo")
    options.add_display_options(parser)


def run(arguments: Namespace) -> int:
    launch = Launch(arguments.seed, arguments.record)
    preferences = launch.preferences
    if len(arguments.player or ()) > 1 and MODES[preferences.settings.mode].solitary:
        arguments.mode = arguments.mode or next(iter(MODES))  # solo was only the last mode played
    flags = options.match_flags(arguments, preferences.settings)
    if arguments.difficulty:
        flags["difficulty"] = arguments.difficulty
    if specs := arguments.player:
        mode = flags.get("mode", preferences.settings.mode)
        if len(specs) > MODES[mode].max_players:
            raise UserError(f"{mode} is for at most {counted(MODES[mode].max_players, 'player')}")
        if specs.count(HUMAN) > KEYBOARD_SEATS:
            raise UserError(f"one keyboard is for at most {KEYBOARD_SEATS} people")
        flags["players"] = tuple(map(_anchored, specs))
    preferences.override(flags)
    if len(arguments.lives or ()) > (seats := len(player_specs(preferences.settings))):
        raise UserError(f"--lives is given {len(arguments.lives)} times, for {seats} seats")
    if (choice := map_choice(preferences.settings)) not in SPECIAL_MAPS:
        launch.store.maps.find(choice)  # a bad map is reported even where there is no terminal
    app = App(launch, options.open_display(arguments))
    app.machine.open(Title)
    app.machine.open(Countdown, LiveMatch.start(app.context))
    return app.run()


def _anchored(spec: str) -> str:
    """Give a bot's files their full paths, so that a saved match goes on from any folder."""
    if not is_command(spec):
        return spec
    words = [
        os.path.abspath(word) if {".", "/"} & set(word) and os.path.isfile(word) else word
        for word in command_of(spec)
    ]
    return f"{spec.partition(':')[0]}:{shlex.join(words)}"
