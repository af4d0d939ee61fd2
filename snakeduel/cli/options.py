"""Options that several commands share."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from snakeduel.arena.rules import ADJUSTABLE, MODES
from snakeduel.errors import UserError, report
from snakeduel.formats.specs import check_spec
from snakeduel.match.limits import KEYBOARD_SEATS
from snakeduel.settings.table import FLAGGED, SPECIAL_MAPS, Setting, Settings
from snakeduel.text import folded, player_name

if TYPE_CHECKING:
    from snakeduel.app.game import App, Launch
    from snakeduel.devices.display import Display


LARGEST_SEED = 2**53
FLAG_GROUPS = {
    "the game": ["cup", "mode", "map", "rounds", "difficulty", "team", "color"],
    "the handicap": ["catch_up", "bumper", "lives"],
    "finer rules": [],  # every flag that no other group lists
}


class Parser(argparse.ArgumentParser):
    """An argument parser whose errors are one line."""

    _words: Sequence[str] = ()

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        self._words = args or ()
        return super().parse_known_args(args, namespace)

    def error(self, message: str) -> NoReturn:
        for flag, value in pairwise(self._words):
            if message == f"argument {flag}: expected one argument" and not value.startswith("--"):
                message += f": if you meant {value} as its value, write {flag}={value}"
        report(f"{message} (see {self.prog} --help)")
        self.exit(2)


def describe(parser: argparse.ArgumentParser, about: str, examples: str) -> None:
    """Give a command the text above and below its flags in --help. Both keep their line breaks."""
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.description = about
    parser.epilog = "examples:\n" + "".join(f"  {line}\n" for line in examples.splitlines())


def between(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            if low <= (value := int(text)) <= high:
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"must be a number from {low} to {high}, not {text!r}")

    return read


def player_spec(text: str) -> str:
    try:
        return check_spec(text)
    except UserError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_seed_option(parser: argparse._ActionsContainer, about: str) -> None:
    parser.add_argument(
        "--seed", type=between(-LARGEST_SEED, LARGEST_SEED), metavar="N", help=about
    )


def add_display_options(parser: argparse.ArgumentParser, with_defaults: bool = False) -> None:
    """Add the flags that choose and set up the display.

    They may stand before or after a command. Only the top parser gives them defaults, because a
    command's defaults would overwrite a flag that came before the command.
    """
    group = parser.add_argument_group("display", argument_default=argparse.SUPPRESS)
    add = group.add_argument
    add(
        "--display",
        choices=("terminal", "framebuffer", "window"),
        help="where to draw the game: in this terminal, on the Linux console's framebuffer, or in "
        "a desktop window, which needs pygame-ce (default: terminal)",
    )
    add("--ascii", action="store_true", help="in a terminal, draw with ASCII characters only")
    add_setting_flags(group, "display")
    add(
        "--fb-device",
        metavar="PATH",
        help="the device that --display framebuffer draws on (default: $FRAMEBUFFER, or else "
        "/dev/fb0)",
    )
    if with_defaults:
        parser.set_defaults(display="terminal", ascii=False, fb_device=None)


def open_display(arguments: argparse.Namespace) -> Display:
    if arguments.display == "window":
        from snakeduel.devices.pixels.window import WindowDisplay

        return WindowDisplay()
    if arguments.display == "framebuffer":
        from snakeduel.devices.pixels.framebuffer import FramebufferDisplay

        return FramebufferDisplay(
            arguments.fb_device or os.environ.get("FRAMEBUFFER") or "/dev/fb0"
        )
    from snakeduel.devices.terminal.display import TerminalDisplay

    return TerminalDisplay(arguments.ascii)


def _flag_value(setting: Setting, repeats: bool, text: str) -> object:
    """Parse a flag with the setting's reader, so that it accepts what the settings file does."""
    try:
        return setting.read([text])[0] if repeats else setting.read(text)
    except UserError as error:
        raise argparse.ArgumentTypeError(f"{error}, not {text[:40]!r}") from None


def add_setting_flags(
    parser: argparse._ActionsContainer, command: str, names: Iterable[str] = FLAGGED
) -> None:
    for name in names:
        setting = FLAGGED[name]
        if (flag := setting.flag) and command in flag.commands:
            add = partial(
                parser.add_argument,
                f"--{name.replace('_', '-')}",
                help=flag.help,
                default=argparse.SUPPRESS,
            )
            if flag.metavar:
                read = partial(_flag_value, setting, flag.repeats)
                add(type=read, metavar=flag.metavar, action="append" if flag.repeats else "store")
            else:
                add(action="store_true")


def given_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """Return the settings whose flags were given."""
    given = {name: value for name, value in vars(arguments).items() if name in FLAGGED}
    return {name: tuple(v) if isinstance(v, list) else v for name, v in given.items()}


def add_match_options(parser: argparse.ArgumentParser, command: str) -> None:
    grouped = {name for names in FLAG_GROUPS.values() for name in names}
    for title, names in FLAG_GROUPS.items():
        names = names or [name for name in FLAGGED if name not in grouped]
        add_setting_flags(parser.add_argument_group(title), command, names)
    group = parser.add_argument_group("for testing and sharing")
    add = group.add_argument
    add(
        "--record",
        metavar="FILE",
        help="write a replay of the latest round to FILE, for `snakeduel replay`; each round "
        "replaces the one before",
    )
    add("--force", action="store_true", help="let --record replace a file that is not a replay")
    about = (
        "the seed for everything random, such as where food appears; the same seed and the "
        "same moves give the same game (default: a random seed)"
    )
    add_seed_option(group, about)


def match_launch(arguments: argparse.Namespace) -> Launch:
    from snakeduel.app.game import Launch
    from snakeduel.app.recorder import Recorder

    launch = Launch(arguments.seed)
    if arguments.record:
        launch.recorder = Recorder(Path(arguments.record), launch.notices, arguments.force)
    return launch


def match_flags(
    arguments: argparse.Namespace, settings: Settings, needs_rivals: bool
) -> dict[str, Any]:
    """Return the settings that the flags override, after checking that they suit the mode."""
    from snakeduel.evening.match_setup import CUP, mode_change, versus_mode

    flags = given_settings(arguments)
    if "mode" in flags or "cup" in flags:
        flags = mode_change(settings, flags.get("mode", CUP)) | flags
    elif needs_rivals:
        flags = mode_change(settings, versus_mode(settings)) | {"cup": settings.cup} | flags
    rules = MODES[flags.get("mode", settings.mode)]
    lives = flags.get("lives", ())
    if "cup" in arguments and not rules.last_alive_wins:
        raise UserError(
            f"a cup cannot start with {rules.name}: choose a mode in which the last snake alive "
            "wins, such as duel"
        )
    if flags.get("dash") and not rules.dash and "dash" not in ADJUSTABLE.get(rules.name, ()):
        raise UserError(f"--dash is for duel or feast, not {rules.name}")
    if flags.get("closing") and not rules.takes_closing:
        raise UserError(f"--closing is not for {rules.name}, in which the walls never close")
    if any(lives) and not rules.last_alive_wins:
        raise UserError(
            f"--lives is not for {rules.name}: spare lives are only for modes in which the last "
            "snake alive wins"
        )
    if len(lives) > rules.max_players:
        raise UserError(f"--lives is given more often than {rules.name} has seats")
    return flags


def check_map(launch: Launch, choice: str) -> str:
    """Read a map before the display opens, so that a bad map is reported even with no terminal.

    Return a line to show if the map's encoding had to be guessed, or else "".
    """
    from snakeduel.evening.match_setup import guess_about

    if choice in SPECIAL_MAPS:
        return ""
    game_map = launch.store.maps.find(choice)
    if game_map.guess:
        launch.notices.add(f"{choice}: {game_map.guess}")
    return guess_about(game_map)


def add_name_option(parser: argparse.ArgumentParser) -> None:
    about = (
        f"your name; repeat the flag for each person at this keyboard, up to {KEYBOARD_SEATS} "
        "(default: one person, with the first name in your settings)"
    )
    parser.add_argument("--name", action="append", default=[], help=about)


def own_names(arguments: argparse.Namespace, most: int = KEYBOARD_SEATS) -> list[str]:
    names = [player_name(name) for name in arguments.name]
    if len(names) > most or not all(names):
        raise UserError(f"--name takes up to {most} names, and none may be empty")
    return names


def known_names(arguments: argparse.Namespace, launch: Launch, most: int) -> list[str]:
    """Return the names from --name, in the letter case that the stored scores have for them."""
    from snakeduel.evening.scores import Scores

    scores = Scores()
    with suppress(UserError):  # unreadable scores are reported when the match begins
        scores = launch.store.scores(())
    names = [scores.spelling(name) for name in own_names(arguments, most)]
    for name in names:
        scores.check_not_a_bot(name)
    if len({folded(name) for name in names}) < len(names):
        raise UserError("each --name must differ from the others, in more than letter case")
    return names


def join_code(text: str) -> str:
    from snakeduel.evening.lobby.state import plain_code

    code = plain_code(text)
    if not 1 <= len(code) <= 32 or not code.isprintable():
        raise argparse.ArgumentTypeError("must be 1 to 32 characters")
    # A guest may type the code as it was given here, or as the lobby shows it.
    if not all(_ssh_carries(typed, code) for typed in ("".join(text.split()), code)):
        raise argparse.ArgumentTypeError(
            "must be something that ssh can take as a password, such as letters A to Z and digits"
        )
    return code


def _ssh_carries(typed: str, code: str) -> bool:
    """Return whether a guest who types this as an ssh password would be giving the join code.

    ssh puts a password through SASLprep, which refuses some characters and drops others.
    """
    from snakeduel.evening.lobby.state import plain_code

    if typed.isascii():  # SASLprep leaves ASCII alone, and asyncssh is slow to import
        return True
    from asyncssh.saslprep import SASLPrepError, saslprep

    try:
        return plain_code(saslprep(typed)) == code
    except SASLPrepError:
        return False


def open_app(launch: Launch, arguments: argparse.Namespace) -> App:
    """Put the game together on the display that the flags ask for."""
    from snakeduel.app.game import App

    for name, value in given_settings(arguments).items():
        if (flag := FLAGGED[name].flag) and "display" in flag.commands:
            launch.preferences.override({name: value})
    app = App(launch, open_display(arguments))
    if arguments.command:  # the menu loads the rest after its first frame
        app.load()
    return app


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
