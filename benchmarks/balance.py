"""What a spare life and each pickup are worth, in games between the built-in bots."""

from collections.abc import Iterator
from multiprocessing import Pool
from pathlib import Path
from statistics import mean

from benchmarks.figure import Figure
from snakeduel import MODES, load_map
from snakeduel.bots.contests.entrants import Entrant
from snakeduel.bots.contests.referee import Fixture, play
from snakeduel.evening.match_setup import usual_rules

GAMES = 200
MAPS = ("arena", "pillars", "crossroads", "wormholes", "islands")


def _game(job: tuple[int, str, tuple[str, str], int]) -> tuple[float, dict[str, int]]:
    """The first bot's score, and how many more of each pickup it took than its rival."""
    seed, mode, bots, lives = job
    game_map = load_map(MAPS[seed % len(MAPS)]).with_sides_rotated(2, seed)
    rules = usual_rules(mode)
    entrants = tuple(Entrant(level, level, Path()) for level in bots)
    result = play(Fixture(seed, entrants, game_map, rules, seed, 10, (lives, 0)))
    arena = result.recording.start()
    lead = dict.fromkeys(MODES["arcade"].pickups, 0)
    while result.recording.has_more(arena):
        for event in result.recording.advance(arena):
            if event.what == "took" and event.item in lead:
                lead[event.item] += -1 if event.player else 1
    winner = result.outcome.winner
    return 0.5 if winner is None else 1 - winner, lead


def measure() -> Iterator[Figure]:
    with Pool() as pool:
        for lives in range(3):
            games = pool.map(_game, [(n, "duel", ("easy", "normal"), lives) for n in range(GAMES)])
            yield Figure(f"easy with {lives} lives v normal, %", 100 * mean(g[0] for g in games))
        games = pool.map(_game, [(n, "arcade", ("normal", "normal"), 0) for n in range(GAMES)])
    for name in MODES["arcade"].pickups:
        scores = [score if lead[name] > 0 else 1 - score for score, lead in games if lead[name]]
        share = 100 * mean(scores)
        title = f"Took more {name} ({len(scores)} games), score %"
        yield Figure(title, share, target="under 85", met=share < 85)
