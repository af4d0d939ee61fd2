"""snakeduel tournament"""

import json
import os
import random
import re
import shutil
import signal
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Generator
from contextlib import closing
from functools import cache
from pathlib import Path

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import MODES, VERSUS_MODES
from snakeduel.bots.contests import tournament
from snakeduel.bots.contests.referee import GameResult
from snakeduel.bots.contests.tournament import GameSummary, Standing
from snakeduel.cli import options
from snakeduel.errors import UserError, report
from snakeduel.formats.replays import format_replay
from snakeduel.formats.specs import SPEC_HELP, command_of, is_command
from snakeduel.match.config import HUMAN
from snakeduel.storage.files import files_in, make_folder_for, write_text
from snakeduel.storage.store import DiskStore
from snakeduel.text import counted, printable
from snakeduel.ui.map_choice import CHANGING_MAPS, MapChooser
from snakeduel.ui.match_setup import seats_for
from snakeduel.ui.view import DisplaySize

MOST_BOTS = 64


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "Every pair plays. Ctrl-C stops it and prints the results so far."
    add, between = parser.add_argument, options.between
    add(
        "specs",
        nargs="*",
        type=options.player_spec,
        metavar="SPEC",
        help=SPEC_HELP.removeprefix("human, "),
    )
    modes = ", ".join(VERSUS_MODES)
    add("--mode", type=str.lower, choices=VERSUS_MODES, default="duel", metavar="M", help=modes)
    add("--map", nargs="+", action="extend", metavar="NAME|FILE", help="maps, played in turn")
    add(
        "--games",
        type=between(1, 100_000),
        default=10,
        metavar="N",
        help="for each pair; default: 10",
    )
    add("--move-time", type=between(1, 60_000), default=50, metavar="MS", help="default: 50")
    options.add_seed_option(parser, "of the first game; default: random")
    add(
        "--jobs",
        type=between(1, 256),
        metavar="N",
        help="games at once; default: one for each core",
    )
    add("--replays", type=Path, metavar="FOLDER", help="keep every replay there")
    add("--json", action="store_true", help="print JSON")


def run(arguments: Namespace) -> int:
    specs, rules, store = arguments.specs, MODES[arguments.mode], DiskStore()
    _check_entrants(specs)
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    names = [seat.name for seat in seats_for(tuple(specs), ())]
    map_for = _map_rota(arguments.map or [rules.default_map], seed, store)
    total = arguments.games * len(specs) * (len(specs) - 1) // 2
    schedule = tournament.fixtures(
        specs, names, map_for, rules, arguments.games, seed, arguments.move_time
    )
    jobs = min(total, arguments.jobs or _cores())
    games: list[GameSummary] = []
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _collect(
            tournament.play_all(schedule, jobs, store.log_folder), total, games, arguments.replays
        )
    except KeyboardInterrupt:
        report(f"stopped after {len(games)} of {total} games")
    games.sort()
    table = tournament.standings(specs, games)
    if arguments.json:
        played = [_described(game, specs) for game in games]
        standings = [standing._asdict() for standing in table]
        print(
            json.dumps({"mode": rules.name, "seed": seed, "standings": standings, "games": played})
        )
    else:
        _print_table(table, store.log_folder)
        print(f"{counted(len(games), 'game')} of {rules.name}, seed {seed}")
    return 0 if len(games) == total else 128 + signal.SIGINT


def _check_entrants(specs: list[str]) -> None:
    if not 2 <= len(specs) <= MOST_BOTS or HUMAN in specs:
        raise UserError(
            f"a tournament is for 2 to {MOST_BOTS} bots, named before any --map, and no human"
        )
    for spec in specs:
        if is_command(spec) and not shutil.which(program := command_of(spec)[0]):
            advice = ""
            if os.path.isfile(program):
                advice = ": make it executable, or put python3 before it"
            raise UserError(f"the player {spec!r} cannot start: {program} is not a program{advice}")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _map_rota(choices: list[str], seed: int, store: DiskStore) -> Callable[[int], GameMap]:
    chooser = MapChooser(store.maps, DisplaySize())

    @cache
    def fixed(choice: str) -> GameMap:
        return chooser.round_map(choice, 2, seed, [])

    played: list[str] = []

    @cache
    def map_for(turn: int) -> GameMap:
        choice = choices[turn % len(choices)]
        if choice in CHANGING_MAPS:
            return chooser.round_map(choice, 2, seed + turn, played)
        return fixed(choice)

    for choice in choices:  # a bad map is reported before any game is played
        fixed(choice)
    return map_for


def _collect(
    results: Generator[GameResult, None, None],
    total: int,
    games: list[GameSummary],
    folder: Path | None,
) -> None:
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread would be running when the workers fork
    earlier = 0  # an earlier run's replays stay
    if folder:
        make_folder_for(folder / "replay")
        names = (re.fullmatch(r"game-(\d+)\.replay", path.name) for path in files_in(folder))
        earlier = max((int(name[1]) for name in names if name), default=0)
    with closing(results), tqdm(total=total, unit="game", leave=False, disable=None) as progress:
        for result in results:
            games.append(GameSummary.of(result))
            progress.update()
            try:
                if folder:
                    path = folder / f"game-{earlier + result.fixture.number:04}.replay"
                    write_text(path, format_replay(result.recording))
            except UserError as error:
                report(f"{error}; no more replays are kept")
                folder = None


def _described(game: GameSummary, specs: list[str]) -> dict[str, object]:
    return {
        "number": game.number,
        "bots": [specs[entrant] for entrant in game.entrants],
        "map": game.map,
        "seed": game.seed,
        "ticks": game.ticks,
        "winner": None if game.winner is None else game.entrants.index(game.winner),
    }


def _print_table(table: list[Standing], log_folder: Path) -> None:
    print(f"{'Rating':>6}{'±95%':>6}{'Wins':>7}{'Draws':>7}{'Losses':>7}  Bot")
    for row in table:
        figures = f"{row.rating:6}{row.margin:6}{row.wins:7}{row.draws:7}{row.losses:7}"
        print(f"{figures}  {printable(row.bot)}")
    for row in table:
        if row.trouble:
            print(printable(f"{row.bot} {row.trouble} (moves missed: {row.missed_moves})"))
    if any(row.trouble for row in table):
        print(printable(f"What the bots wrote to stderr is in {log_folder}"))
