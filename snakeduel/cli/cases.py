"""snakeduel cases"""

import json
from argparse import ArgumentParser, Namespace

from snakeduel.arena.grid import MAX_PLAYERS
from snakeduel.arena.rules import MODES
from snakeduel.cli import options
from snakeduel.testing.cases import cases, with_answer
from snakeduel.testing.limits import MOST_MIN_LENGTH, Limits


def configure(parser: ArgumentParser) -> None:
    add, between = parser.add_argument, options.between
    about = f"{', '.join(MODES)}; default: duel"
    add("--mode", type=str.lower, choices=MODES, default="duel", metavar="M", help=about)
    add("--count", type=between(1, 1_000_000), default=1000, metavar="N", help="default: 1000")
    add("--plain", action="store_true", help="no walls, portals or wrapping edges")
    for feature, words in (("walls", "walls"), ("portals", "portals"), ("wrap", "wrapping edges")):
        add(f"--no-{feature}", dest=feature, action="store_false", help=f"no {words}")
    add("--players", type=between(1, MAX_PLAYERS), metavar="N", help="default: up to 4")
    about = "the shortest snake; default: 1"
    add("--min-length", type=between(1, MOST_MIN_LENGTH), default=1, metavar="N", help=about)


def limits_of(arguments: Namespace) -> Limits:
    features = arguments.walls, arguments.portals, arguments.wrap
    walls, portals, wrap = (is_on and not arguments.plain for is_on in features)
    return Limits(walls, portals, wrap, arguments.players, arguments.min_length)


def run(arguments: Namespace) -> int:
    for case in cases([MODES[arguments.mode]], limits_of(arguments), arguments.count):
        print(json.dumps(with_answer(case)))
    return 0
