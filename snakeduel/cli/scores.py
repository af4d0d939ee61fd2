"""`snakeduel scores`, which prints the stored scores."""

import json
from argparse import ArgumentParser, Namespace

from snakeduel.arena.rules import player_level
from snakeduel.cli import options
from snakeduel.evening.scores import Rivalry
from snakeduel.storage.spelling import spelt
from snakeduel.storage.store import DiskStore
from snakeduel.text import pad
from snakeduel.ui.screens.scores import head_to_head, top_tens

ABOUT = """\
Print the scores that are stored on this computer: the head-to-head records
between players, the top tens of solo games, and the levels earned in party.
"""
EXAMPLES = """\
snakeduel scores
snakeduel scores --json > scores.json
"""


def configure(parser: ArgumentParser) -> None:
    options.describe(parser, ABOUT, EXAMPLES)
    parser.add_argument(
        "--json",
        action="store_true",
        help="print one JSON object, with the lists solo, head_to_head, party and gauntlet",
    )


def _head_to_head(rivalry: Rivalry) -> dict[str, object]:
    sides = {"one": rivalry.one, "other": rivalry.other}
    members = {key: side.members for key, side in sides.items()}
    return (
        rivalry._asdict() | {key: spelt(side) for key, side in sides.items()} | {"members": members}
    )


def run(arguments: Namespace) -> int:
    scores = DiskStore().scores()
    if arguments.json:
        party = scores.party_points.items()
        document = {
            "solo": [score._asdict() for score in scores.solo],
            "head_to_head": list(map(_head_to_head, scores.rivalries)),
            "party": [{"name": name, "points": n, "level": player_level(n)} for name, n in party],
            "gauntlet": [record._asdict() for record in scores.stages],
        }
        print(json.dumps(document, indent=1))
        return 0
    pages = []
    for page in [head_to_head(scores)] * bool(scores.rivalries) + top_tens(scores):
        rows = ((pad(s.text, s.width, s.right) if s.width else s.text for s in row) for row in page)
        pages.append("\n".join("".join(row).rstrip() for row in rows))
    print("\n\n".join(pages) or "No scores yet.")
    return 0
