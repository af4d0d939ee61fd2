"""How even catch-up makes a long run of rounds between two unequal people."""

from collections.abc import Iterator
from multiprocessing import Pool
from statistics import median

from benchmarks.figure import Figure
from benchmarks.people import CASUAL, CHILD, EXPERT, Skill, play_round
from snakeduel import load_map
from snakeduel.lineup.match_setup import usual_rules
from snakeduel.match.config import MatchConfig
from snakeduel.match.help import FIRST_OFFER
from snakeduel.match.match import Match
from snakeduel.match.scoring import Rounds
from snakeduel.match.seat import Seat

ROUNDS = 90
PAIRS = {
    "child v casual": (CHILD, CASUAL, 40),
    "casual v expert": (CASUAL, EXPERT, 40),
    "child v expert": (CHILD, EXPERT, 30),
}


def _run(mode: str, weaker: Skill, stronger: Skill) -> tuple[float, float]:
    """Return the weaker player's score, where a draw is half, and the median round's seconds."""
    seats, game_map = (Seat("Weaker", catch_up=FIRST_OFFER), Seat("Stronger")), load_map("arena")
    config = MatchConfig(usual_rules(mode), seats, scoring=Rounds(99), catch_up=True)
    match = Match.start(config, game_map)
    for _ in range(ROUNDS):
        play_round(match, (weaker, stronger))
        match.next_round()
    score = 50 + 50 * (match.seats[0].wins - match.seats[1].wins) / ROUNDS
    return score, median(recap.clock_ms for recap in match.recaps) / 1000


def measure() -> Iterator[Figure]:
    runs = [(mode, name) for mode in ("duel", "brawl") for name in PAIRS]
    with Pool() as pool:
        results = pool.starmap(_run, [(mode, *PAIRS[name][:2]) for mode, name in runs], 1)
    for (mode, name), (score, seconds) in zip(runs, results, strict=True):
        yield Figure.within(f"{mode}, {name}: weaker's score, %", score, PAIRS[name][2], 60)
        yield Figure.within("  median round, s", seconds, 0, 60)
