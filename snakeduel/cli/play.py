"""`snakeduel play`, which starts a match without the menu."""

import os
import shlex
from argparse import ArgumentParser, Namespace
from typing import Any

from snakeduel.app.game import Launch
from snakeduel.arena.rules import MODES
from snakeduel.cli import options
from snakeduel.errors import UserError
from snakeduel.evening.match_setup import check_teams, map_choice, player_specs, seats_of
from snakeduel.evening.series import Series
from snakeduel.formats.specs import BOT_HELP, command_of, is_command
from snakeduel.match.limits import KEYBOARD_SEATS, MOST_WAITING
from snakeduel.match.seat import HUMAN, teams_of
from snakeduel.settings.names import names_led_by
from snakeduel.settings.table import BY_SEAT, Settings, with_seat_choices
from snakeduel.text import counted
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.screens.countdown import Countdown
from snakeduel.ui.screens.title import Title

ABOUT = """\
Start a match at once, without the menu or the warm-up. By default two people
play a duel: player 1 steers with WASD, and player 2 with the arrow keys.

Each snake in a match has a seat, which a person or a bot takes. To set
something for each seat, repeat its flag: the first --player is for seat 1,
the second for seat 2, and so on.

A flag lasts for this run only. Whatever you leave out comes from your
settings, so the defaults below hold until you change them in the menus.
"""
EXAMPLES = """\
# Play against a bot.
snakeduel play --player human --player normal
# Play a cup, in which the loser of each round picks the next game.
snakeduel play --cup --name Ann --name Bo
# Give Bo two spare lives in each round.
snakeduel play --name Ann --name Bo --lives 0 --lives 2
# Play alone, on the map called torus.
snakeduel play --mode solo --map torus
"""


def configure(parser: ArgumentParser) -> None:
    options.describe(parser, ABOUT, EXAMPLES)
    options.add_match_options(parser, "play")
    add = parser.add_argument
    add(
        "--player",
        action="append",
        type=options.player_spec,
        metavar="SPEC",
        help=f"who takes a seat; repeat it for each seat. SPEC is human, {BOT_HELP} (default: "
        "two humans)",
    )
    add(
        "--name",
        action="append",
        default=[],
        help="a person's name, which their scores are kept under; repeat it for each person, in "
        f"the order of the seats. If there are more people than seats, up to {MOST_WAITING} "
        "wait their turn, and take a loser's seat",
    )
    options.add_display_options(parser)


def run(arguments: Namespace) -> int:
    launch = options.match_launch(arguments)
    preferences = launch.preferences
    needs_rivals = len(arguments.player or ()) > 1
    flags = options.match_flags(arguments, preferences.settings, needs_rivals)
    if specs := arguments.player:
        mode = flags.get("mode", preferences.settings.mode)
        if len(specs) > MODES[mode].max_players:
            raise UserError(f"{mode} is for at most {counted(MODES[mode].max_players, 'player')}")
        if specs.count(HUMAN) > KEYBOARD_SEATS:
            raise UserError(f"one keyboard is for at most {KEYBOARD_SEATS} people")
        flags["players"] = tuple(map(_anchored, specs))
        flags.setdefault("team", ())  # the stored teams were for other seats
    preferences.override(flags)
    if arguments.name:
        preferences.override(_name_flags(arguments, launch))
    _check_seat_flags(flags, preferences.settings)
    names = [seat.name for seat in seats_of(preferences.settings)]
    preferences.override({"people": with_seat_choices(preferences.settings.people, names, flags)})
    guess = options.check_map(launch, map_choice(preferences.settings))
    app = options.open_app(launch, arguments)
    app.machine.open(Title)
    series = Series.start(app.context, preferences.settings)
    app.machine.open(Countdown, LiveMatch(app.context, series))
    launch.notices.hint(guess)  # a short hint now; the full warning is shown after the round
    return app.run()


def _check_seat_flags(flags: dict[str, Any], settings: Settings) -> None:
    seats = seats_of(settings)
    for name in ("team", *BY_SEAT):
        if len(flags.get(name, ())) > len(seats):
            raise UserError(
                f"--{name} is given {len(flags[name])} times, for {len(seats)} seats: give it at "
                "most once for each seat"
            )
    colours = flags.get("color", ())
    if len(set(colours)) < len(colours) and not teams_of(seats):
        raise UserError("each --color must differ from the others")
    check_teams(seats)


def _name_flags(arguments: Namespace, launch: Launch) -> dict[str, tuple[str, ...]]:
    settings = launch.preferences.settings
    people = player_specs(settings).count(HUMAN)
    if not people:
        raise UserError("--name is for people, but every player in this match is a bot")
    names = options.known_names(arguments, launch, people + MOST_WAITING)
    seated = names[:people]
    waiting = tuple(names[people:])
    return {"names": names_led_by(seated, settings), "waiting": waiting}


def _anchored(spec: str) -> str:
    """Return a SPEC with full paths in its command, so that a save resumes from any folder."""
    if not is_command(spec):
        return spec
    words = [
        os.path.abspath(word) if {".", "/"} & set(word) and os.path.isfile(word) else word
        for word in command_of(spec)
    ]
    return f"{spec.partition(':')[0]}:{shlex.join(words)}"
