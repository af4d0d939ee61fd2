"""`snakeduel tournament`, which plays bots against each other and ranks them."""

import json
import random
import re
import signal
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import MODES, VERSUS_MODES
from snakeduel.bots.contests.contestants import check_entrant
from snakeduel.bots.contests.entrants import entrants_of, split_entry
from snakeduel.bots.contests.referee import Fixture, GameResult
from snakeduel.bots.contests.report import as_json, as_lines
from snakeduel.bots.contests.schedule import Contest, fixtures
from snakeduel.bots.contests.standings import Game
from snakeduel.bots.contests.workers import Results, play_all, with_progress_bar
from snakeduel.cli import options
from snakeduel.errors import UserError, report
from snakeduel.evening.map_choice import MapChooser
from snakeduel.formats.replays import format_replay
from snakeduel.formats.specs import BATTLESNAKE_MS, BOT_HELP, is_url
from snakeduel.match.limits import SEEDS
from snakeduel.settings.table import CHANGING_MAPS
from snakeduel.storage.files import files_in, make_folder_for, write_text
from snakeduel.storage.store import DiskStore
from snakeduel.text import printable
from snakeduel.view.view import DisplaySize

USUAL_GAMES = 10
USUAL_MOVE_MS = 50

ABOUT = """\
Play bots against each other with no display, and print their standings and
Elo ratings. Every pair of bots plays several games, and plays each starting
position from both sides. Ctrl-C stops the tournament, and prints the results
so far.
"""
EXAMPLES = """\
snakeduel tournament easy normal hard
# Try your own bot on two maps, and keep the replays in the folder club.
snakeduel tournament "Ann=cmd:python3 bot.py" normal --map arena pocket \\
    --games 20 --replays club
"""


def configure(parser: ArgumentParser) -> None:
    options.describe(parser, ABOUT, EXAMPLES)
    add = parser.add_argument
    between = options.between
    add(
        "entries",
        nargs="*",
        type=_entry,
        metavar="[NAME=]SPEC",
        help="the bots that take part, at least two. NAME is what the results call the bot. SPEC "
        f"is {BOT_HELP}",
    )
    add(
        "--mode",
        type=str.lower,
        choices=VERSUS_MODES,
        default="duel",
        metavar="MODE",
        help=f"the rules to play by: {', '.join(VERSUS_MODES)} (default: duel)",
    )
    add(
        "--map",
        nargs="+",
        action="extend",
        metavar="NAME|FILE",
        help="the maps to play on, which take turns for two games each (default: arena, or eleven "
        "in battlesnake)",
    )
    add(
        "--games",
        type=between(1, 100_000),
        metavar="N",
        help=f"the number of games that each pair plays (default: {USUAL_GAMES}, or two on each "
        "map if that is more)",
    )
    add(
        "--move-time",
        type=between(1, 60_000),
        metavar="MS",
        help="the milliseconds that a bot has for each move; a late bot carries straight on "
        f"(default: {USUAL_MOVE_MS}, or {BATTLESNAKE_MS} if any bot is a URL)",
    )
    add(
        "--drawn-starts",
        action="store_true",
        help="start every game where the map's spawns are drawn; without this flag, later games "
        "start elsewhere so that they differ",
    )
    about = "the random seed of the first game, to repeat a tournament (default: a random seed)"
    options.add_seed_option(parser, about)
    add(
        "--jobs",
        type=between(1, 256),
        metavar="N",
        help="the number of games to play at once (default: one for each processor core)",
    )
    add(
        "--replays",
        type=Path,
        metavar="FOLDER",
        help="write a replay of every game to FOLDER, for `snakeduel replay`",
    )
    add("--json", action="store_true", help="print the standings and every game's result as JSON")


def _entry(text: str) -> tuple[str, str]:
    try:
        return split_entry(text)
    except UserError as error:
        raise ArgumentTypeError(str(error)) from None


def run(arguments: Namespace) -> int:
    rules = MODES[arguments.mode]
    store = DiskStore()
    entrants = entrants_of(arguments.entries, store.log_folder)
    choices = arguments.map or [rules.default_map]
    has_server = any(is_url(entrant.spec) for entrant in entrants)
    contest = Contest(
        entrants,
        rules,
        arguments.games or max(USUAL_GAMES, 2 * len(choices)),
        random.randrange(SEEDS) if arguments.seed is None else arguments.seed,
        arguments.move_time or (BATTLESNAKE_MS if has_server else USUAL_MOVE_MS),
        varies_starts=not arguments.drawn_starts,
    )
    map_for = _map_rota(choices, contest.seed, store)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if not _all_can_play(contest, map_for(0)):
        return 1
    _warn_of_too_few_games(contest.games_a_pair, choices)

    results = _Results(arguments.replays)
    status = 0
    try:
        jobs = arguments.jobs or options.cores()
        played = play_all(fixtures(contest, map_for), jobs)
        results.collect(with_progress_bar(played, contest.games))
    except KeyboardInterrupt:
        report(f"stopped after {len(results.games)} of {contest.games} games")
        status = 128 + signal.SIGINT
    games = sorted(results.games, key=lambda game: game.number)
    if arguments.json:
        print(json.dumps(as_json(contest, games, results.lost)))
    else:
        print(*map(printable, as_lines(contest, games)), sep="\n")
    return status or (1 if results.lost else 0)


def _all_can_play(contest: Contest, game_map: GameMap) -> bool:
    """Try each entrant, and report every one that fails."""
    failures = 0
    for entrant in contest.entrants:
        try:
            check_entrant(entrant, Arena(game_map, contest.rules), contest.move_ms)
        except UserError as error:
            report(str(error))
            failures += 1
    return not failures


def _warn_of_too_few_games(games: int, choices: list[str]) -> None:
    if unplayed := choices[(games + 1) // 2 :]:
        report(
            f"each map takes two games, so --games {games} leaves out {', '.join(unplayed)}; "
            f"--games {2 * len(choices)} plays them all"
        )
    if games % 2:
        report(
            f"--games {games} is odd, so the last starting position is played from one side only"
        )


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


class _Results:
    """Collects the games, and saves their replays, numbered after any already in the folder."""

    def __init__(self, folder: Path | None) -> None:
        self.games: list[Game] = []
        self.lost: list[int] = []
        self._folder = folder
        self._earlier = 0
        if folder:
            make_folder_for(folder / "replay")
            names = (re.fullmatch(r"game-(\d+)\.replay", path.name) for path in files_in(folder))
            self._earlier = max((int(name[1]) for name in names if name), default=0)

    def collect(self, results: Results) -> None:
        with closing(results):
            for result in results:
                if isinstance(result, Fixture):
                    names = " v ".join(entrant.name for entrant in result.entrants)
                    report(f"game {result.number}, {names}, is left out: its process died twice")
                    self.lost.append(result.number)
                else:
                    self.games.append(Game.of(result)._replace(replay=self._keep(result)))

    def _keep(self, result: GameResult) -> str | None:
        if not self._folder:
            return None
        path = self._folder / f"game-{self._earlier + result.fixture.number:04}.replay"
        try:
            write_text(path, format_replay(result.recording))
        except UserError as error:
            report(f"{error}; no more replays are kept")
            self._folder = None
            return None
        return str(path)
