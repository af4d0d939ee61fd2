"""`snakeduel gauntlet`, which plays the Gauntlet's stages or lists them."""

import json
from argparse import ArgumentParser, Namespace

from snakeduel.app.game import Launch
from snakeduel.cli import options
from snakeduel.gauntlet.stages import stages
from snakeduel.match.result import StageRecord
from snakeduel.settings.names import names_led_by
from snakeduel.ui.screens.gauntlet import Climb, StageMatch
from snakeduel.ui.screens.title import Title
from snakeduel.ui.transitions import opening

ABOUT = """\
Play the Gauntlet, a series of ever harder stages, alone or as a pair. Meeting
a stage's goal earns one star, and each of its two extra conditions earns
another. Stars unlock the later stages.
"""
EXAMPLES = """\
snakeduel gauntlet                         # choose a stage from the list
snakeduel gauntlet --name Ann --name Bo    # play as a pair
snakeduel gauntlet --list --name Ann       # print Ann's stars
"""


def configure(parser: ArgumentParser) -> None:
    options.describe(parser, ABOUT, EXAMPLES)
    add = parser.add_argument
    last = len(stages())
    add(
        "--stage",
        type=options.between(1, last),
        metavar="N",
        help=f"start stage N, from 1 to {last}, even if you have not unlocked it",
    )
    add(
        "--name",
        action="append",
        default=[],
        help="the name that your stars are kept under; give two names to play as a pair (default: "
        "the first name in your settings)",
    )
    add(
        "--list",
        action="store_true",
        help="print each stage with its goal and your stars, and do not play",
    )
    add("--json", action="store_true", help="print that list as JSON")
    options.add_display_options(parser)


def run(arguments: Namespace) -> int:
    launch = Launch()
    names = options.known_names(arguments, launch, most=2)
    launch.preferences.override({"names": names_led_by(names, launch.preferences.settings)})
    people = launch.preferences.settings.names[: len(names) or 1]
    if arguments.list or arguments.json:
        _list(launch.store.scores().climb_of(people), len(people), arguments.json)
        return 0
    app = options.open_app(launch, arguments)
    app.machine.open(Title)
    app.machine.open(Climb, len(people))
    if arguments.stage:
        app.machine.open(opening, StageMatch(app.context, stages()[arguments.stage - 1], people))
    return app.run()


def _list(climb: dict[str, StageRecord], people: int, as_json: bool) -> None:
    rows = [
        {
            "number": stage.number,
            "name": stage.name,
            "goal": stage.goal_in_words(people),
            "stars": climb[stage.name].stars if stage.name in climb else 0,
            "best_ms": climb[stage.name].play_ms if stage.name in climb else None,
            "conditions": [str(each) for each in stage.challenge(people).conditions],
            "chapter": stage.chapter,
            "stars_needed": stage.stars_needed,
        }
        for stage in stages()
    ]
    if as_json:
        print(json.dumps(rows))
    else:
        print(
            *("{number:2}  {name:18}{stars} of 3  {goal}".format(**row) for row in rows), sep="\n"
        )
