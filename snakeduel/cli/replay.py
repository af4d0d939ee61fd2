"""`snakeduel replay`, which shows a recorded round, or writes it out in another form."""

import json
import os
import signal
from argparse import ArgumentParser, Namespace
from pathlib import Path

from snakeduel.arena.recording import Recording, turns_by_seat
from snakeduel.cli import options
from snakeduel.errors import UserError, report
from snakeduel.formats.replays import parse_replay
from snakeduel.formats.specs import LEVELS, bot_name
from snakeduel.match.falls import Fall, fall_of, latest_falls
from snakeduel.storage.archive import load
from snakeduel.storage.files import check_replaceable, files_in
from snakeduel.text import SHOWN_NAME_COLUMNS, clip, counted, is_same_name, player_name

ABOUT = """\
Watch a recorded round. Space pauses, Left and Right step, and Up and Down
change the speed. With --json, --gif or --messages, nothing is shown, and the
command writes its output instead.

Replay files come from `snakeduel play --record` and `snakeduel tournament
--replays`. The game also keeps your latest rounds by itself, and lists them
under Replays in the menu.
"""
EXAMPLES = """\
snakeduel replay last.replay
snakeduel replay last.replay --gif last.gif
# Ask your bot again what it would do on turn 3.
snakeduel replay club/game-0001.replay --messages Ann --turn 3 | ./bot.py
"""


def configure(parser: ArgumentParser) -> None:
    options.describe(parser, ABOUT, EXAMPLES)
    add = parser.add_argument
    add(
        "file",
        metavar="FILE|FOLDER",
        type=Path,
        help="a replay file, or a folder whose *.replay files are played one after another",
    )
    add_output = parser.add_mutually_exclusive_group().add_argument
    add_output(
        "--json",
        action="store_true",
        help="print the round's result as JSON: the winner, the moves, the deaths and more",
    )
    add_output(
        "--gif",
        metavar="OUT",
        type=Path,
        help="write the whole round to the file OUT as an animated GIF",
    )
    add_output(
        "--messages",
        metavar="SEAT",
        help="print the messages that a bot in this seat is sent during the round; SEAT is a "
        "player's name, or a seat's number from 1",
    )
    add(
        "--turn",
        type=options.between(0, 10**9),
        metavar="N",
        help="with --messages, print only the start message and the message for turn N, counting "
        "from 0 (default: every turn)",
    )
    add(
        "--protocol",
        choices=("json", "tron", "battlesnake"),
        help="with --messages, the protocol that the bot speaks (default: json)",
    )
    add("--force", action="store_true", help="let --gif replace a file that is not a GIF")
    options.add_display_options(parser)


def run(arguments: Namespace) -> int:
    if arguments.messages is None and (arguments.turn is not None or arguments.protocol):
        raise UserError("--turn and --protocol work only with --messages SEAT")
    if os.path.isdir(arguments.file):
        return _run_folder(arguments)
    recording = load(arguments.file, parse_replay)
    if arguments.json:
        print(json.dumps(_summary(recording, arguments.file)))
    elif arguments.messages is not None:
        from snakeduel.bots.transcript import transcript

        seat = _seat(recording, arguments.messages)
        print(transcript(recording, seat, arguments.turn, arguments.protocol).decode(), end="")
    elif arguments.gif:
        from snakeduel.app.gif_export import export_gif
        from snakeduel.devices.themes import THEMES
        from snakeduel.storage.store import DiskStore

        if not arguments.force:
            check_replaceable(arguments.gif, "a GIF", lambda start: start.startswith(b"GIF8"))
        for number in signal.SIGTERM, signal.SIGHUP:
            if signal.getsignal(number) is signal.SIG_DFL:  # under nohup, SIGHUP stays ignored
                signal.signal(number, _exit_tidily)
        export_gif(recording, arguments.gif, THEMES[DiskStore().load_settings()[0].theme])
    else:
        from snakeduel.app.game import Launch
        from snakeduel.ui.screens.replays import Viewer

        app = options.open_app(Launch(), arguments)
        app.machine.open(Viewer, recording)
        return app.run()
    return 0


def _exit_tidily(number: int, _frame: object) -> None:
    raise SystemExit(128 + number)


def _run_folder(arguments: Namespace) -> int:
    from snakeduel.app.game import Launch
    from snakeduel.ui.screens.replays import Playlist

    folder = arguments.file
    if arguments.gif or arguments.messages is not None:
        raise UserError(f"{folder} is a folder, and --gif and --messages take one file")
    paths = [path for path in files_in(folder) if path.suffix == ".replay"]
    if not paths:
        raise UserError(f"{folder} has no file whose name ends in .replay")
    if arguments.json:
        summaries = [
            {"file": str(path), **_summary(load(path, parse_replay), path)} for path in paths
        ]
        print(json.dumps(summaries))
        return 0
    app = options.open_app(Launch(), arguments)
    app.machine.open(Playlist, list(map(str, paths)))
    return app.run()


def _seat(recording: Recording, wanted: str) -> int:
    is_level = wanted in LEVELS and not any(is_same_name(wanted, n) for n in recording.names)
    wanted_name = bot_name(wanted) if is_level else player_name(wanted)
    cut = clip(wanted_name, SHOWN_NAME_COLUMNS)  # tournament replays store long names cut short
    for seat, name in enumerate(recording.names):
        if wanted == str(seat + 1) or is_same_name(wanted_name, name) or is_same_name(cut, name):
            return seat
    seats = ", ".join(f"{number} is {name}" for number, name in enumerate(recording.names, 1))
    raise UserError(f"this replay has no seat or player {wanted!r}: {seats}")


def _summary(recording: Recording, path: Path) -> dict[str, object]:
    arena = recording.start()
    falls: dict[int, Fall] = {}
    while recording.has_more(arena):
        recording.advance(arena)
        falls |= latest_falls(arena)
    if left_over := recording.left_over(arena):
        moves = counted(left_over, "move")
        report(
            f"{path}: this replay has been edited or damaged: its round ends with {moves} left over"
        )
    return {
        "mode": recording.rules.name,
        "ticks": arena.tick,
        "winner": arena.outcome.winner if arena.outcome else None,
        "winners": arena.outcome.winners if arena.outcome else (),
        "teams": [snake.team for snake in arena.snakes],
        "moves": [log[: arena.tick].decode().upper() for log in recording.moves],
        "finished": arena.outcome is not None and not left_over,
        "left_over": left_over,
        "players": recording.names_at(arena.tick),
        "map": recording.map.name,
        "seed": recording.seed,
        "missed": [recording.missed.get(seat, []) for seat in range(len(recording.names))],
        "deaths": [
            s.death and (falls.get(s.index) or fall_of(arena, s)).document() for s in arena.snakes
        ],
        "dashes": turns_by_seat(recording.dashes, len(recording.names)),
        "uses": turns_by_seat(recording.uses, len(recording.names)),
    }
