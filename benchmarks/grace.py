"""What grace does for two casual players in `duel`."""

from collections.abc import Iterator
from multiprocessing import Pool
from statistics import mean, median

from benchmarks.figure import Figure
from benchmarks.people import CASUAL, one_round
from snakeduel import load_map
from snakeduel.evening.match_setup import usual_rules
from snakeduel.match.config import MatchConfig
from snakeduel.match.seat import Seat

ROUNDS = 120


def _round(seed: int, strict: bool) -> tuple[bool, float]:
    config = MatchConfig(usual_rules("duel"), (Seat("One"), Seat("Other")), seed, strict=strict)
    return one_round(config, load_map("arena"), (CASUAL, CASUAL))


def measure() -> Iterator[Figure]:
    with Pool() as pool:
        usual, strict = (
            pool.starmap(_round, [(seed, strict) for seed in range(ROUNDS)]) for strict in (0, 1)
        )
    late = [100 * mean(was_late for was_late, _ in rounds) for rounds in (usual, strict)]
    yield Figure("Rounds ended by a late key, %", *late, "with --strict")
    seconds = [median(seconds for _, seconds in rounds) for rounds in (usual, strict)]
    yield Figure("Median round, s", *seconds, "with --strict")
