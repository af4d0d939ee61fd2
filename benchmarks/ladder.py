"""Each bot of the ladder against the one below, on maps that it was not tuned on."""

import os
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import mean

from benchmarks.figure import Figure
from snakeduel import load_map
from snakeduel.arena.rules import Rules
from snakeduel.bots.contests.entrants import Entrant
from snakeduel.bots.contests.map_trial import RULES
from snakeduel.bots.contests.schedule import Contest, fixtures
from snakeduel.bots.contests.workers import play_all
from snakeduel.formats.specs import LADDER

GAMES = 200
MOVE_MS = 10
MAPS = ("bullseye", "corridors", "drawbridge", "turnstile", "hourglass")


def score(better: str, worse: str, rules: Rules) -> float:
    entrants = [Entrant(spec, spec, Path(os.devnull)) for spec in (better, worse)]
    contest = Contest(entrants, rules, GAMES, 1, MOVE_MS)
    maps = [*map(load_map, MAPS)]
    points = []
    for result in play_all(fixtures(contest, lambda leg: maps[leg % len(maps)]), os.cpu_count()):
        winner = result.outcome.winner
        points.append(0.5 if winner is None else result.fixture.entrants[winner].spec == better)
    return 100 * mean(points)


def measure() -> Iterator[Figure]:
    for worse, better in pairwise(LADDER):
        for rules in RULES:
            name = f"{better} v {worse} in {rules.name}, score %"
            yield Figure.within(name, score(better, worse, rules), 60, 80)
