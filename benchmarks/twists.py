"""Whether brawl and each of the cup's twists make a good round for people, which skill decides."""

from collections.abc import Iterator, Sequence
from multiprocessing import Pool
from statistics import mean, median
from typing import NamedTuple

from benchmarks.figure import Figure
from benchmarks.people import CASUAL, EXPERT, Skill, play_round
from snakeduel import load_map
from snakeduel.evening.twists import TWISTS, cup_games
from snakeduel.match.config import MatchConfig
from snakeduel.match.match import Match
from snakeduel.match.seat import Seat
from snakeduel.settings.table import Settings

BRAWL_ROUNDS = 300  # for each pair of players
TWIST_ROUNDS = 300  # with 100, a share of draws is out by up to seven points
MAPS = ("arena", "pillars", "crossroads", "wormholes", "islands")
GAMES = cup_games(Settings(), flags=())
SEATS = Seat("One"), Seat("Other")
SHORT_ROUND_SECONDS = 5


class Played(NamedTuple):
    score: float  # of the first player, with a half for a draw
    seconds: float
    uses: int
    dashes: int


def play(game: str, skills: Sequence[Skill], seed: int) -> Played:
    game_map = load_map(MAPS[seed % len(MAPS)]).with_sides_rotated(2, seed)
    match = Match.start(MatchConfig(GAMES[game], SEATS, seed), game_map)
    play_round(match, skills)
    winner = match.arena.outcome.winner
    return Played(
        score=0.5 if winner is None else 1 - winner,
        seconds=match.arena.clock_ms / 1000,
        uses=sum(map(len, match.recording.uses.values())),
        dashes=sum(map(len, match.recording.dashes.values())),
    )


def _score(rounds: list[Played]) -> float:
    return 100 * mean(played.score for played in rounds)


def _skill_figures(equal: list[Played], unequal: list[Played], least: int) -> Iterator[Figure]:
    yield Figure.within("  the expert's score, %", _score(unequal), least, 100)
    # This is the control: if an equal player met the target, it would say nothing of skill.
    control = _score(equal)
    yield Figure("  an equal player's, %", control, target=f"under {least}", met=control < least)


def _brawl_figures(equal: list[Played], unequal: list[Played]) -> Iterator[Figure]:
    yield Figure("brawl: median round, s", median(played.seconds for played in equal))
    short = 100 * mean(played.seconds <= SHORT_ROUND_SECONDS for played in equal)
    yield Figure.within(f"  ended within {SHORT_ROUND_SECONDS} s, %", short, 0, 10)
    yield Figure("  pickups used in a round", mean(played.uses for played in equal))
    yield Figure("  dashes in a round", mean(played.dashes for played in equal))
    yield from _skill_figures(equal, unequal, least=75)


def _twist_figures(name: str, equal: list[Played], unequal: list[Played]) -> Iterator[Figure]:
    seconds = median(played.seconds for played in equal)
    yield Figure.within(f"{name}: median round, s", seconds, 10, 40)
    drawn = 100 * mean(played.score == 0.5 for played in equal)
    yield Figure("  drawn, %", drawn, target="under 15", met=drawn < 15)
    yield from _skill_figures(equal, unequal, least=70)


def measure() -> Iterator[Figure]:
    with Pool() as pool:

        def against_casual(game: str, skill: Skill, rounds: int) -> list[Played]:
            return pool.starmap(play, [(game, (skill, CASUAL), seed) for seed in range(rounds)])

        equal = against_casual("brawl", CASUAL, BRAWL_ROUNDS)
        unequal = against_casual("brawl", EXPERT, BRAWL_ROUNDS)
        yield from _brawl_figures(equal, unequal)
        for name in TWISTS:
            equal = against_casual(name, CASUAL, TWIST_ROUNDS)
            unequal = against_casual(name, EXPERT, TWIST_ROUNDS)
            yield from _twist_figures(name, equal, unequal)
