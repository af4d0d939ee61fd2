"""snakeduel gauntlet"""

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


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    about = "start this stage at once, even if it is not open yet"
    add("--stage", type=options.between(1, len(stages())), metavar="N", help=about)
    add("--name", action="append", default=[], help="your name; give it twice to play as a pair")
    add("--list", action="store_true", help="print the stages, with your stars")
    add("--json", action="store_true", help="with --list: print JSON")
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
