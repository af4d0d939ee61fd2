"""`snakeduel cases`, which prints test cases for a snake engine, with our results."""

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
    "walls": "walls inside the board",
    "portals": "portals, which are pairs of cells that lead to each other",
    "wrap": "edges that wrap round to the opposite side",
    "stacked": "tails with several segments on one cell, which is how some engines grow",
    "reversing": "moves straight back into a snake's own neck",
    "hunger": "snakes that are about to starve",
    "growth": "snakes that grow as time passes, without eating",
}

ABOUT = """\
Print test cases for a snake engine, as one JSON object on each line. A case
is a small board with snakes on it, a move for each snake, and the result that
our rules give after one tick. The cases are the same on every run.

To run the cases against your engine and get a report, use `snakeduel verify`.
docs/testing.md describes the fields of a case.
"""
EXAMPLES = """\
snakeduel cases > cases.jsonl
# Print ten cases with two snakes, on an empty board of 11x11.
snakeduel cases --count 10 --plain --players 2 --size 11x11
"""


def configure(parser: ArgumentParser) -> None:
    options.describe(parser, ABOUT, EXAMPLES)
    add_case_options(parser)


def add_case_options(parser: ArgumentParser, with_laws: bool = False) -> None:
    """Add the flags that choose the cases. `with_laws` adds to their help what --laws changes."""

    def laws(words: str) -> str:
        return words if with_laws else ""

    add = parser.add_argument
    between = options.between
    add(
        "--mode",
        type=str.lower,
        choices=MODES,
        default="duel",
        metavar="MODE",
        help=f"the mode whose rules give the expected results{laws(', unless you give --laws')}: "
        f"{', '.join(MODES)} (default: duel)",
    )
    add(
        "--count",
        type=between(1, 1_000_000),
        metavar="N",
        help=f"the number of cases (default: {USUAL_CASES}{laws(', or up to 500 with --laws')})",
    )
    about = (
        "Use these to leave out what your engine cannot play. A feature can appear by\n"
        "default, and its --no- flag keeps it out of every case."
    ) + laws(
        "\n--laws finds most limits by itself, and leaves out hunger and growth unless\n"
        "you ask for them."
    )
    add = parser.add_argument_group("limits on the cases", about).add_argument
    add("--plain", action="store_true", help="the same as --no-walls --no-portals --no-wrap")
    for feature, words in FEATURES.items():
        add(f"--{feature}", action=BooleanOptionalAction, help=words)
    add(
        "--size",
        type=_size,
        metavar="WxH",
        help=f"the size of every board in cells, such as 11x11; each side is from {SIDES[0]} to "
        f"{SIDES[-1]} (default: various small sizes)",
    )
    add(
        "--players",
        type=between(1, MAX_PLAYERS),
        metavar="N",
        help=f"the number of snakes in every case, from 1 to {MAX_PLAYERS} (default: various "
        "numbers up to 4)",
    )
    add(
        "--min-length",
        type=between(1, MOST_MIN_LENGTH),
        metavar="N",
        help=f"the fewest segments that a snake may have, from 1 to {MOST_MIN_LENGTH} (default: "
        f"1{laws(', or 3 with --laws')})",
    )
    add(
        "--max-length",
        type=between(1, 1000),
        metavar="N",
        help="the most segments that a snake may have (default: no limit)",
    )


def _size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().partition("x")
    side = options.between(SIDES[0], SIDES[-1])
    return side(width), side(height or width)


def limits_of(arguments: Namespace) -> dict[str, Any]:
    """Return the limits that the flags gave, as keyword arguments for `Limits.of`."""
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
