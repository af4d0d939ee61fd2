"""snakeduel replay"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from snakeduel.arena.recording import Recording
from snakeduel.cli import options
from snakeduel.formats.replays import parse_replay
from snakeduel.storage.archive import load


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="from --record, or a kept round")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="re-run it, and print the result")
    output.add_argument("--gif", metavar="OUT", type=Path, help="write an animated GIF")
    options.add_display_options(parser)


def run(arguments: Namespace) -> int:
    recording = load(arguments.file, parse_replay)
    if arguments.json:
        print(json.dumps(_summary(recording)))
        return 0
    if arguments.gif:
        from snakeduel.app.gif_export import export_gif
        from snakeduel.devices.themes import THEMES
        from snakeduel.storage.store import DiskStore

        export_gif(recording, arguments.gif, THEMES[DiskStore().load_settings()[0].theme])
        return 0
    from snakeduel.app.game import App, Launch
    from snakeduel.ui.screens.replays import Viewer

    app = App(Launch(), options.open_display(arguments))
    app.machine.open(Viewer, recording)
    return app.run()


def _summary(recording: Recording) -> dict[str, object]:
    arena = recording.play_through()
    return {
        "mode": recording.rules.name,
        "ticks": arena.tick,
        "winner": arena.outcome.winner if arena.outcome else None,
        "moves": [log[: arena.tick].decode().upper() for log in recording.moves],
        "finished": arena.outcome is not None,
        "players": recording.names_at(arena.tick),
        "map": recording.map.name,
        "seed": recording.seed,
    }
