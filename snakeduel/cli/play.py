"""snakeduel play"""

import os
import shlex
from argparse import ArgumentParser, Namespace

from snakeduel.app.game import App
from snakeduel.arena.match import HUMAN
from snakeduel.arena.rules import MODES, STARTING_TICK_MS
from snakeduel.cli import options
from snakeduel.errors import UserError
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.formats.specs import SPEC_HELP, command_of, is_command
from snakeduel.text import counted
from snakeduel.ui.match_setup import SPECIAL_MAPS, map_choice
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
    app = App(arguments.seed)
    session = app.session
    flags = options.match_flags(arguments, session.settings)
    if arguments.difficulty:
        flags["difficulty"] = arguments.difficulty
    if specs := arguments.player:
        mode = flags.get("mode", session.settings.mode)
        if len(specs) > 1 and MODES[mode].solitary and not arguments.mode:
            mode = flags["mode"] = next(iter(MODES))  # solo was only the last mode played
        if len(specs) > MODES[mode].max_players:
            raise UserError(f"{mode} is for at most {counted(MODES[mode].max_players, 'player')}")
        if specs.count(HUMAN) > KEYBOARD_SEATS:
            raise UserError(f"one keyboard is for at most {KEYBOARD_SEATS} people")
        flags["players"] = tuple(map(_anchored, specs))
    session.override(flags)
    if (choice := map_choice(session.settings)) not in SPECIAL_MAPS:
        app.store.maps.find(choice)  # a bad map is reported even where there is no terminal
    app.record_to(arguments.record)
    display = options.open_display(arguments)
    session.size = display.size
    session.start_match()
    return app.run(display, Title, Countdown)


def _anchored(spec: str) -> str:
    """Give a bot's files their full paths, so that a saved match goes on from any folder."""
    if not is_command(spec):
        return spec
    words = [
        os.path.abspath(word) if {".", "/"} & set(word) and os.path.isfile(word) else word
        for word in command_of(spec)
    ]
    return f"{spec.partition(':')[0]}:{shlex.join(words)}"
