"""snakeduel cases"""

import json
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import fields
from typing import Any

from snakeduel.arena.grid import MAX_PLAYERS
from snakeduel.arena.rules import MODES
from snakeduel.cli import options
from snakeduel.errors import UserError
from snakeduel.testing.cases import USUAL_CASES, cases, with_answer
from snakeduel.testing.limits import MOST_MIN_LENGTH, SIDES, Limits

FEATURES = {
    "walls": "walls",
    "portals": "portals",
    "wrap": "wrapping edges",
    "stacked": "segments that are stacked on a tail",
    "reversing": "moves straight back",
    "hunger": "snakes that are about to starve",
    "growth": "growth by the clock",
}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    between = options.between
    about = f"{', '.join(MODES)}; default: duel"
    add("--mode", type=str.lower, choices=MODES, default="duel", metavar="M", help=about)
    add("--count", type=between(1, 1_000_000), metavar="N", help="default: 1000")
    add("--plain", action="store_true", help="no walls, portals or wrapping edges")
    for feature, words in FEATURES.items():
        add(f"--{feature}", action=BooleanOptionalAction, help=words)
    add("--size", type=_size, metavar="WxH", help="of every board; default: up to 8x8")
    add("--max-length", type=between(1, 1000), metavar="N", help="the longest snake")
    add("--players", type=between(1, MAX_PLAYERS), metavar="N", help="default: up to 4")
    about = "the shortest snake; default: 1, or 3 for the laws"
    add("--min-length", type=between(1, MOST_MIN_LENGTH), metavar="N", help=about)


def _size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().partition("x")
    side = options.between(SIDES[0], SIDES[-1])
    return side(width), side(height or width)


def limits_of(arguments: Namespace) -> dict[str, Any]:
    """Return the limits that were given."""
    names = "plain", *(field.name for field in fields(Limits))
    given = {name: getattr(arguments, name, None) for name in names}
    return {name: value for name, value in given.items() if value is not None}


def run(arguments: Namespace) -> int:
    try:
        limits = Limits.of(**limits_of(arguments))
        for case in cases([MODES[arguments.mode]], limits, arguments.count or USUAL_CASES):
            print(json.dumps(with_answer(case)))
    except ValueError as error:
        raise UserError(str(error)) from None
    return 0
