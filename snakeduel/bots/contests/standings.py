"""From the results of games to the table of a contest."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple

from snakeduel.arena.outcome import Outcome
from snakeduel.arena.recording import turns_by_seat
from snakeduel.bots.contests.entrants import Entrant
from snakeduel.bots.contests.ratings import Rating, rate
from snakeduel.bots.contests.referee import GameResult
from snakeduel.match.falls import Fall


class Showing(NamedTuple):
    """One entrant's part in a game."""

    entrant: Entrant
    death: Fall | None
    forfeited: bool
    missed_moves: int
    trouble: str
    dashes: list[int]  # the turns on which it asked to dash


class Game(NamedTuple):
    """The parts of a game's result that the standings need."""

    number: int
    sides: list[Showing]
    map: str
    seed: int
    ticks: int
    outcome: Outcome
    # A hash that is equal for games that differ only by rotating or mirroring the board.
    course: bytes
    replay: str | None = None

    @classmethod
    def of(cls, result: GameResult) -> "Game":
        fixture = result.fixture
        recording = result.recording
        missed = [len(recording.missed.get(seat, ())) for seat in range(len(fixture.entrants))]
        dashes = turns_by_seat(recording.dashes, len(fixture.entrants))
        forfeits = [snake.forfeited for snake in result.snakes]
        facts = fixture.entrants, result.deaths, forfeits, missed, result.troubles, dashes
        return cls(
            fixture.number,
            list(map(Showing, *facts)),
            fixture.map.name,
            fixture.seed,
            recording.ticks,
            result.outcome,
            _course(result),
        )

    @property
    def winner(self) -> Entrant | None:
        return None if self.outcome.winner is None else self.sides[self.outcome.winner].entrant

    @property
    def has_bot_failure(self) -> bool:
        return any(side.missed_moves or side.forfeited for side in self.sides)


def _course(result: GameResult) -> bytes:
    """Hash the winner, the map and each entrant's turns. Mirror images get the same hash."""
    winner = result.outcome.winner
    readings = []
    for clockwise in (b"URDL", b"ULDR"):
        sides = []
        for seat, entrant in enumerate(result.fixture.entrants):
            ways = [clockwise.index(letter) for letter in result.recording.moves[seat].upper()]
            turns = [(after - before) % 4 for before, after in pairwise(ways)]
            sides.append((entrant.name, seat == winner, turns))
        readings.append(sorted(sides))
    return sha256(repr((result.fixture.map.name, min(readings))).encode()).digest()


def distinct(games: Sequence[Game]) -> list[Game]:
    return list({game.course: game for game in games}.values())


class Tally(NamedTuple):
    """One entrant's results in some games."""

    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, entrant: Entrant, games: Sequence[Game]) -> "Tally":
        winners = [game.winner for game in games]
        wins = winners.count(entrant)
        draws = winners.count(None)
        return cls(wins, draws, len(games) - wins - draws)


class Standing(NamedTuple):
    """One entrant's row of the table."""

    entrant: Entrant
    rating: Rating
    tally: Tally
    against: dict[Entrant, Tally]
    distinct_games: int
    games_with_failures: int  # in which either side missed a move or forfeited
    missed_moves: int
    trouble: str


def standings(entrants: Sequence[Entrant], games: Sequence[Game]) -> list[Standing]:
    """Return the table, best first. A repeated game counts in the tallies but not the ratings."""
    points = {one: dict.fromkeys(entrants, 0.0) for one in entrants}
    for game in distinct(games):
        for one, other in (game.sides, game.sides[::-1]):
            earned = 0.5 if game.winner is None else game.winner == one.entrant
            points[one.entrant][other.entrant] += earned
    ratings = rate([list(row.values()) for row in points.values()])
    table = [_standing(*pair, games) for pair in zip(entrants, ratings, strict=True)]
    return sorted(table, key=lambda standing: -standing.rating.value)


def _standing(entrant: Entrant, rating: Rating, games: Sequence[Game]) -> Standing:
    played = []
    sides = []
    by_rival: dict[Entrant, list[Game]] = {}
    for game in games:
        for side, rival in (game.sides, game.sides[::-1]):
            if side.entrant == entrant:
                played.append(game)
                sides.append(side)
                by_rival.setdefault(rival.entrant, []).append(game)
    return Standing(
        entrant,
        rating,
        Tally.of(entrant, played),
        {rival: Tally.of(entrant, shared) for rival, shared in by_rival.items()},
        len(distinct(played)),
        sum(game.has_bot_failure for game in played),
        sum(side.missed_moves for side in sides),
        next((side.trouble for side in sides if side.trouble), ""),
    )
