"""Whether the handicap evens a match, and whether it still needs its player."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from multiprocessing import Pool
from statistics import mean, median

from benchmarks.figure import Figure
from benchmarks.people import CASUAL, CHILD, EXPERT, IDLE, MASHER, RAMMER, Skill, play_round
from snakeduel import load_map
from snakeduel.evening.match_setup import usual_rules
from snakeduel.match.config import MatchConfig
from snakeduel.match.handicap import FIRST_OFFER, STEPS, Handicap
from snakeduel.match.match import Match
from snakeduel.match.recap import Recap
from snakeduel.match.scoring import Rounds
from snakeduel.match.seat import Seat

MODES = "duel", "brawl"
ROUNDS = 100  # at each step
EVENINGS = 16
MATCHES = 5
SETTLING_MATCHES = 2
CONTROLS = {"no key": IDLE, "random keys": MASHER, "ramming": RAMMER}
PAIRS = {
    "child v casual": (CHILD, CASUAL),
    "casual v expert": (CASUAL, EXPERT),
    "child v expert": (CHILD, EXPERT),
}


def _seats(step: int, adjusts: bool = False) -> tuple[Seat, ...]:
    none = Handicap(adjusts=adjusts)
    return Seat("Weaker", handicap=none.at_step(step)), Seat("Stronger", handicap=none)


def _wins_at(mode: str, step: int, skill: Skill) -> float:
    """Return the share of rounds that this player wins against the casual one, in percent."""
    config = MatchConfig(usual_rules(mode), _seats(step), scoring=Rounds(99))
    match = Match.start(config, load_map("arena"))
    for _ in range(ROUNDS):
        play_round(match, (skill, CASUAL))
        match.next_round()
    return 100 * match.seats[0].wins / ROUNDS


def _evening(mode: str, pair: str, number: int) -> list[list[Recap]]:
    """Return the rounds of each match, from the first one after the offer."""
    config = MatchConfig(usual_rules(mode), _seats(FIRST_OFFER, adjusts=True), scoring=Rounds(3))
    matches = []
    for index in range(MATCHES):
        match = Match.start(replace(config, seed=1000 * number + 100 * index), load_map("arena"))
        play_round(match, PAIRS[pair])
        while not match.over:
            match.next_round()
            play_round(match, PAIRS[pair])
        matches.append(match.recaps)
        config = replace(config, seats=tuple(replace(seat, wins=0) for seat in match.seats))
    return matches


def _share(recaps: list[Recap]) -> float:
    """Return the weaker player's share of the rounds that someone won, in percent."""
    return 100 * mean(recap.winner == 0 for recap in recaps if recap.winner is not None)


def measure() -> Iterator[Figure]:
    with Pool() as pool:
        for mode, step in product(MODES, range(len(STEPS))):
            jobs = [(mode, step, skill) for skill in (CHILD, *CONTROLS.values())]
            child, *controls = pool.starmap(_wins_at, jobs, 1)
            for name, share in zip(CONTROLS, controls, strict=True):
                title = f"{mode}, step {step}, {name}: wins, %"
                is_met = share <= 15 and share < child
                yield Figure(title, share, child, "the child", "15, and fewer", is_met)
        for mode, pair in product(MODES, PAIRS):
            evenings = pool.starmap(_evening, [(mode, pair, n) for n in range(EVENINGS)], 1)
            settled = [match for evening in evenings for match in evening[SETTLING_MATCHES:]]
            rounds = [recap for match in settled for recap in match]
            third = [recap for evening in evenings for recap in evening[SETTLING_MATCHES]]
            yield Figure.within(f"{mode}, {pair}: rounds won, %", _share(rounds), 40, 60)
            yield Figure.within("  in the third match alone", _share(third), 40, 60)
            yield Figure("  matches won, %", _share([match[-1] for match in settled]))
            yield Figure.within(
                "  median round, s", median(r.clock_ms for r in rounds) / 1000, 0, 60
            )
