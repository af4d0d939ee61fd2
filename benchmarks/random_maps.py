"""How long two casual players last in `duel` on the maps that `random` gives."""

from collections.abc import Iterator
from multiprocessing import Pool
from statistics import mean, median

from benchmarks.figure import Figure
from benchmarks.people import CASUAL, one_round
from snakeduel.arena.grid import GameMap
from snakeduel.evening.match_setup import usual_rules
from snakeduel.mapmaking.generator import DEFAULT_SIZE, generate
from snakeduel.mapmaking.surprise import SHARES, random_map
from snakeduel.match.config import MatchConfig
from snakeduel.match.seat import Seat

MAPS = 30
MAPS_OF_A_STYLE = 5
ROUNDS = 7


def _median_round(game_map: GameMap) -> float:
    seats = Seat("One"), Seat("Other")
    configs = (MatchConfig(usual_rules("duel"), seats, seed) for seed in range(ROUNDS))
    return median(one_round(config, game_map, (CASUAL, CASUAL))[1] for config in configs)


def measure() -> Iterator[Figure]:
    with Pool() as pool:
        for style in SHARES:
            maps = [generate(style, *DEFAULT_SIZE, 2, seed) for seed in range(MAPS_OF_A_STYLE)]
            yield Figure(f"{style}: median round, s", median(pool.map(_median_round, maps)))
        rounds = pool.map(
            _median_round, [random_map(*DEFAULT_SIZE, 2, 100 + n) for n in range(MAPS)]
        )
    good = 100 * mean(10 <= seconds <= 45 for seconds in rounds)
    yield Figure.within("Maps with a median round of 10 to 45 s, %", good, 90, 100)
