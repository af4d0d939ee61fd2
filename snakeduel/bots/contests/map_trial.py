"""Having bots play a map, to see whether its spawns are fair and its rounds short."""

import os
from collections import Counter
from contextlib import closing
from math import ceil, sqrt
from pathlib import Path
from statistics import mean, median, pstdev

from snakeduel.arena.grid import Cell, GameMap
from snakeduel.arena.rules import Rules
from snakeduel.bots.contests.entrants import Entrant
from snakeduel.bots.contests.referee import Fixture, GameResult
from snakeduel.bots.contests.workers import play_all, with_progress_bar
from snakeduel.errors import UserError
from snakeduel.evening.match_setup import usual_rules
from snakeduel.formats.maps.native import grid_rows
from snakeduel.mapmaking.spawns import with_spawns
from snakeduel.text import counted

RULES = usual_rules("duel"), usual_rules("brawl")
FAIR = 42, 58
LONGEST_MEDIAN = 45
HEAT = "-+*@"  # for more and more deaths


class MapTrial:
    """The games of one mode on one map."""

    def __init__(self, game_map: GameMap, rules: Rules) -> None:
        self._map = game_map
        self._rules = rules
        self._scores: list[list[float]] = [[] for _ in game_map.spawns]
        self._seconds: list[float] = []
        self._deaths: Counter[Cell] = Counter()

    def add(self, result: GameResult) -> None:
        """Count a finished round. A snake scores the share of its rivals that it outlasted."""
        ticks = result.recording.ticks
        lasted = [ticks + 1 if snake.alive else snake.since for snake in result.snakes]
        for scores, own in zip(self._scores, lasted, strict=True):
            beaten = sum(own > other for other in lasted) + (lasted.count(own) - 1) / 2
            scores.append(100 * beaten / (len(lasted) - 1))
        self._seconds.append(result.clock_ms / 1000)
        self._deaths.update(snake.came_from for snake in result.snakes if snake.death)

    def as_json(self) -> dict[str, object]:
        return {
            "mode": self._rules.name,
            "games": len(self._seconds),
            "scores": [round(mean(scores), 1) for scores in self._scores],
            "median_seconds": median(self._seconds),
            "deaths": [[*cell, count] for cell, count in sorted(self._deaths.items())],
        }

    def __str__(self) -> str:
        games = len(self._seconds)
        seconds = median(self._seconds)
        scores = [round(mean(each)) for each in self._scores]
        # A win and a loss are added, or a few games that all went one way would look certain.
        spread = max(pstdev([*each, 0, 100]) for each in self._scores)
        margin = ceil(1.96 * spread / sqrt(games))
        shown = ", ".join(f"{score}%" for score in scores)
        lines = [
            f"{self._rules.name}, {counted(games, 'game')} between normal bots",
            f"{'scores:':10}{shown} by spawn, each ± {margin}%",
            f"{'round:':10}{seconds:.0f} s at the median",
        ]
        for number, score in enumerate(scores, 1):
            if not FAIR[0] <= score <= FAIR[1]:
                advice = ", which may be chance: try more --games" * (abs(score - 50) <= margin + 3)
                lines.append(
                    f"{'warning:':10}spawn {number} is outside {FAIR[0]} to {FAIR[1]}%{advice}"
                )
        if seconds >= LONGEST_MEDIAN:
            lines.append(f"{'warning:':10}rounds are long, and most wait for the walls to close")
        return "\n".join(
            [*lines, f"{'deaths:':10}from few to many: {' '.join(HEAT)}", *self._picture()]
        )

    def _picture(self) -> list[str]:
        grid = [list(row.replace(".", " ")) for row in grid_rows(self._map)]
        most = max(self._deaths.values(), default=1)
        for (x, y), count in self._deaths.items():
            grid[y][x] = HEAT[ceil(len(HEAT) * count / most) - 1]
        return ["".join(row).rstrip() for row in grid]


def try_map(game_map: GameMap, games: int, jobs: int) -> list[MapTrial]:
    """Play each mode with a snake on every spawn."""
    game_map = with_spawns(game_map, 2)
    seats = len(game_map.spawns)
    bots = tuple(Entrant(f"Bot {n + 1}", "normal", Path(os.devnull)) for n in range(seats))
    trials = {rules: MapTrial(game_map, rules) for rules in RULES}
    fixtures = (
        Fixture(seed, bots, game_map, rules, seed, 10, (0,) * seats)
        for rules in RULES
        for seed in range(games)
    )
    with closing(with_progress_bar(play_all(fixtures, jobs), games * len(RULES))) as results:
        for result in results:
            if isinstance(result, Fixture):
                raise UserError("a game's process died twice, so the map was not played in full")
            trials[result.fixture.rules].add(result)
    return list(trials.values())
