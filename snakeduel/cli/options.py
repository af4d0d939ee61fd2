"""Options that several commands share."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from snakeduel.arena.rules import ADJUSTABLE, MAX_TICK_MS, MIN_TICK_MS, MODES
from snakeduel.errors import UserError, report
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.match.config import MOST_HANDICAP

if TYPE_CHECKING:
    from snakeduel.devices.display import Display
    from snakeduel.formats.settings import Settings

T = TypeVar("T", int, float)

LARGEST_SEED = 2**53


class Parser(argparse.ArgumentParser):
    """An argument parser whose errors are one line."""

    def error(self, message: str) -> NoReturn:
        report(f"{message} (see {self.prog} --help)")
        self.exit(2)


def between(low: T, high: T) -> Callable[[str], T]:
    def read(text: str) -> T:
        try:
            if low <= (value := type(low)(text)) <= high:
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"must be a number from {low:g} to {high:g}, not {text!r}")

    return read


def player_spec(text: str) -> str:
    from snakeduel.formats.specs import check_spec

    try:
        return check_spec(text)
    except UserError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_seed_option(parser: argparse.ArgumentParser, about: str) -> None:
    parser.add_argument(
        "--seed", type=between(-LARGEST_SEED, LARGEST_SEED), metavar="N", help=about
    )


def add_display_options(parser: argparse.ArgumentParser, with_defaults: bool = False) -> None:
    """They may stand before or after a command, so only the top parser has their defaults."""
    group = parser.add_argument_group("display", argument_default=argparse.SUPPRESS)
    add = group.add_argument
    add("--display", choices=("terminal", "framebuffer", "window"), help="default: terminal")
    add("--ascii", action="store_true", help="draw with ASCII characters only")
    add("--fb-device", metavar="PATH", help="default: $FRAMEBUFFER, then /dev/fb0")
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


def add_match_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--mode", type=str.lower, choices=MODES, metavar="M", help=", ".join(MODES))
    add("--map", metavar="NAME|FILE", help="a map, or random, shuffle or fit")
    add("--tick", type=between(MIN_TICK_MS, MAX_TICK_MS), metavar="MS", help="time between moves")
    add("--rounds", type=between(1, 99), metavar="N", help="wins needed to take the match")
    add("--countdown", type=between(0.0, 10.0), metavar="S", help="seconds; 0 starts at once")
    add("--closing", type=between(0, 3600), metavar="S", help="walls close after; 0 is never")
    add("--dash", action="store_true", default=None, help="allow dashing in duel or feast")
    about = "once for each seat, in order: spare lives in each round"
    add("--lives", action="append", type=between(0, MOST_HANDICAP), metavar="N", help=about)
    add("--strict", action="store_true", default=None, help="drop a second turn within one tick")
    add("--record", metavar="FILE", help="write the latest round there")
    add_seed_option(parser, "the same seed and moves give the same game")


def match_flags(arguments: argparse.Namespace, settings: Settings) -> dict[str, Any]:
    from snakeduel.lineup.match_setup import mode_change

    flags: dict[str, Any] = mode_change(settings, arguments.mode) if arguments.mode else {}
    for name in ("map", "tick", "rounds", "countdown", "strict", "closing", "dash"):
        if (value := getattr(arguments, name)) is not None:
            flags[name] = value
    rules = MODES[flags.get("mode", settings.mode)]
    if arguments.dash and not rules.dash and "dash" not in ADJUSTABLE.get(rules.name, ()):
        raise UserError(f"--dash is for duel or feast, not {rules.name}")
    if arguments.closing and not rules.takes_closing:
        raise UserError(f"--closing is not for {rules.name}")
    if arguments.lives:
        if any(arguments.lives) and not rules.takes_handicaps:
            raise UserError(f"--lives is not for {rules.name}")
        if len(arguments.lives) > rules.max_players:
            raise UserError(f"--lives is given more often than {rules.name} has seats")
        flags["lives"] = tuple(arguments.lives)
    return flags


def add_name_option(parser: argparse.ArgumentParser) -> None:
    about = "your name; give it again for each further person at this keyboard"
    parser.add_argument("--name", action="append", default=[], help=about)


def own_names(arguments: argparse.Namespace, most: int = KEYBOARD_SEATS) -> list[str]:
    from snakeduel.text import player_name

    names = [player_name(name) for name in arguments.name]
    if len(names) > most or not all(names):
        raise UserError(f"--name takes up to {most} names, and none may be empty")
    return names


def join_code(text: str) -> str:
    from snakeduel.lineup.lobby import plain_code

    code = plain_code(text)
    if not 1 <= len(code) <= 32 or not code.isprintable():
        raise argparse.ArgumentTypeError("must be 1 to 32 characters")
    return code
