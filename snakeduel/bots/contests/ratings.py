"""Ratings on the Elo scale that best explain a set of results (the Bradley-Terry model)."""

from collections.abc import Sequence
from math import log, log10, sqrt
from typing import NamedTuple

AVERAGE = 1500
ROUNDS = 2000


class Rating(NamedTuple):
    """A bot's strength, and how uncertain that is."""

    value: int
    margin: int  # either way, at 95%


def rate(points: Sequence[Sequence[float]]) -> list[Rating]:
    """Return each bot's rating. points[a][b] is a's score against b, with a draw as a half."""
    bots = range(len(points))
    # Each pair is given one drawn game, which keeps the rating of an unbeaten bot finite.
    scored = [[points[a][b] + 0.5 if a != b else 0 for b in bots] for a in bots]
    games = [[scored[a][b] + scored[b][a] for b in bots] for a in bots]
    strengths = [1.0 for _ in bots]
    for _ in range(ROUNDS):
        for a in bots:
            strengths[a] = sum(scored[a]) / sum(
                games[a][b] / (strengths[a] + strengths[b]) for b in bots
            )
    middle = sum(map(log10, strengths)) / len(points)
    ratings = []
    for a, strength in enumerate(strengths):
        chances = [strength / (strength + other) for other in strengths]
        information = sum(games[a][b] * chances[b] * (1 - chances[b]) for b in bots)
        # The average is fixed, so a share of each bot's uncertainty belongs to the others.
        deviation = (1 - 1 / len(points)) * 400 / log(10) / sqrt(information)
        ratings.append(
            Rating(round(AVERAGE + 400 * (log10(strength) - middle)), round(1.96 * deviation))
        )
    return ratings
