"""The ways to score a match. The screens and records call a Scoring, and never test its class.

A scoring is a value, and a save stores its fields. What it has credited so far is in `Seat.wins`.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol, Self

from snakeduel.arena.arena import Arena
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import Rules, player_level
from snakeduel.arena.snake import Snake
from snakeduel.match.adjusting import stored_steps
from snakeduel.match.limits import MOST_WINS
from snakeduel.match.recap import Recap
from snakeduel.match.result import Player, Points, Result, RoundWin, SoloScore, Win
from snakeduel.match.seat import Seat, Side, leaders_of, sides_of
from snakeduel.text import counted

MOST_PIPS = 5


class Measure(NamedTuple):
    """Something that is counted for each player."""

    label: str
    digits: int  # columns kept for the value, so that a line does not shift as it grows


LENGTH = Measure("length", 3)
LEVEL = Measure("level", 2)
SCORE = Measure("score", 5)
POINTS = Measure("points", 4)
HEALTH = Measure("health", 3)
Figures = tuple[tuple[Measure, int], ...]


class MatchFacts(Protocol):
    """What a scoring sees of a match."""

    seats: list[Seat]
    arena: Arena
    recording: Recording
    had_handicap: bool
    recaps: list[Recap]

    @property
    def adjusts(self) -> bool: ...

    @property
    def is_cup(self) -> bool: ...

    @property
    def away(self) -> Collection[int]: ...

    def lot(self, seat: int) -> float: ...


@dataclass(frozen=True)
class Scoring(ABC):
    """How a match is won, what is shown of the score, and what the match adds to the records.

    Unless a subclass says otherwise, a match is one round, and the arena's winners win it.
    """

    is_solitary: ClassVar[bool] = False  # there is one player, who has nobody to beat
    is_endless: ClassVar[bool] = False  # it goes on until the players stop, and anyone may drop in
    target_label: ClassVar[str] = ""  # the set-up's name for the `rounds` setting, if that applies

    @classmethod
    def chosen(cls, target: int, difficulty: str) -> Self:
        """Return the scoring that the settings `rounds` and `difficulty` ask for."""
        return cls()

    @staticmethod
    def figures(arena: Arena, snake: Snake, earlier_points: int) -> Figures:
        """Return what is shown of a player during a round, the most important first."""
        length = LENGTH, len(snake.body)
        return ((HEALTH, snake.health), length) if arena.rules.health else (length,)

    def losers_now(self, arena: Arena) -> Collection[int] | None:
        """To end a running round at once, return the seats that have lost it."""
        return None

    def credit(self, arena: Arena) -> Sequence[int]:
        """Return what each seat gains from a finished round."""
        winners = arena.outcome.winners if arena.outcome else ()
        return [int(snake.index in winners) for snake in arena.snakes]

    def winners(self, match: MatchFacts) -> tuple[int, ...] | None:
        """Return who has won the match, which is nobody in a draw, or None if it goes on."""
        return match.arena.outcome.winners if match.arena.outcome else None

    def scores(self, match: MatchFacts) -> list[int]:
        """Return each seat's score in the match, by which the seats are ranked."""
        return [snake.points for snake in match.arena.snakes]

    def standings(self, match: MatchFacts) -> list[int]:
        """Return the seats, best first. Whoever has forfeited is last."""
        scores = self.scores(match)
        snakes = match.arena.snakes
        return sorted(range(len(scores)), key=lambda seat: (snakes[seat].forfeited, -scores[seat]))

    def at_match_point(self, match: MatchFacts) -> list[int]:
        return []

    def tally(self, seat: Seat) -> str:
        """Return what shows beside a player's name, if anything does."""
        return ""

    def score_in_words(self, match: MatchFacts) -> str:
        return f"{'-'.join(map(str, self.scores(match)))} points"

    def round_name(self, number: int) -> str:
        """Return what to call a round, if there can be more than one."""
        return ""

    def verdict(self, arena: Arena) -> str:
        """Return how a round ended, if naming its winner would not say."""
        return ""

    def aim(self) -> str:
        """Return the words for what wins the match, or "" if the mode's summary says so."""
        return ""

    def progress(self, arena: Arena) -> str:
        """Return how near the players are to winning, for the footer of a running round."""
        return ""

    def rivals(self, match: MatchFacts) -> list[Side]:
        """Return the sides whose head-to-head records this match will change."""
        return []

    def outclassed(self, match: MatchFacts) -> int | None:
        """Return the seat that has lost a one-sided match, if it was one."""
        return None

    def result(self, match: MatchFacts) -> Result:
        """Return what a finished match adds to the scores."""
        players = [Player(seat.name, seat.is_bot) for seat in match.seats if seat.name]
        return self._with_rows(Result(players), match)

    @abstractmethod
    def _with_rows(self, result: Result, match: MatchFacts) -> Result: ...


@dataclass(frozen=True)
class Rounds(Scoring):
    """The first to win so many rounds takes the match."""

    wins_needed: int
    target_label = "Rounds"

    @classmethod
    def chosen(cls, target: int, difficulty: str) -> Self:
        return cls(target)

    def __post_init__(self) -> None:
        if not 1 <= self.wins_needed <= MOST_WINS:
            raise ValueError(f"wins_needed must be from 1 to {MOST_WINS}")

    def winners(self, match: MatchFacts) -> tuple[int, ...] | None:
        scores = self.scores(match)
        leaders = [seat for seat, score in enumerate(scores) if score == max(scores)]
        is_shared = len({match.arena.snakes[seat].team for seat in leaders}) > 1
        is_won = match.arena.outcome and max(scores) >= self.wins_needed and not is_shared
        return tuple(leaders) if is_won else None

    def scores(self, match: MatchFacts) -> list[int]:
        return [seat.wins for seat in match.seats]

    def standings(self, match: MatchFacts) -> list[int]:
        scores = self.scores(match)
        snakes = match.arena.snakes
        return sorted(range(len(scores)), key=lambda seat: (-scores[seat], snakes[seat].team))

    def at_match_point(self, match: MatchFacts) -> list[int]:
        return [
            n for n, score in enumerate(self.scores(match)) if 0 < score == self.wins_needed - 1
        ]

    def tally(self, seat: Seat) -> str:
        if self.wins_needed > MOST_PIPS:
            return f"{seat.wins}/{self.wins_needed}"
        return "●" * seat.wins + "○" * (self.wins_needed - seat.wins)

    def score_in_words(self, match: MatchFacts) -> str:
        return "-".join(str(self.scores(match)[leader]) for leader in sides_of(match.seats))

    def round_name(self, number: int) -> str:
        return f"Round {number}"

    def aim(self) -> str:
        return f"first to {counted(self.wins_needed, 'win')}"

    def rivals(self, match: MatchFacts) -> list[Side]:
        broken = {leaders_of(match.seats)[seat] for seat in match.away}
        return [side for leader, side in sides_of(match.seats).items() if leader not in broken]

    def _with_rows(self, result: Result, match: MatchFacts) -> Result:
        rivals = self.rivals(match)
        sides = sides_of(match.seats)
        winners = [sides[seat] for seat in self.winners(match) or () if seat in sides]
        losers = [side for side in rivals if side not in winners]
        steps = {side: match.seats[leader].handicap.step for leader, side in sides.items()}
        wins = [
            Win(
                won,
                lost,
                match.had_handicap,
                (steps[won] - steps[lost]) * match.had_handicap,
                match.is_cup,
            )
            for won in winners
            if won in rivals
            for lost in losers
        ]
        rounds = [win for recap in match.recaps for win in _round_wins(recap, match.seats, rivals)]
        handicaps = stored_steps(match.seats) if match.adjusts else ()
        return result._replace(wins=wins, handicaps=handicaps, rounds=rounds)

    def outclassed(self, match: MatchFacts) -> int | None:
        scores = self.scores(match)
        last = min(range(len(scores)), key=lambda seat: (scores[seat], match.lot(seat)))
        gap = max(scores) - scores[last]
        return last if gap >= 2 and 3 * scores[last] < max(scores) else None


def _round_wins(recap: Recap, seats: Sequence[Seat], rivals: Collection[Side]) -> list[RoundWin]:
    """Return a row for the round's winner against each rival side.

    A side is left out if one of its players was away in that round.
    """
    leaders = leaders_of(seats)
    broken = {leader for seat, leader in enumerate(leaders) if seat in recap.away}
    sides = {n: side for n, side in sides_of(seats).items() if side in rivals and n not in broken}
    if recap.winner is None or leaders[recap.winner] not in sides:
        return []
    winner = sides.pop(leaders[recap.winner])
    return [
        RoundWin(winner, loser, recap.mode, recap.map, _way_out(recap, leaders, leader))
        for leader, loser in sides.items()
    ]


def _way_out(recap: Recap, leaders: Sequence[int], side: int) -> str:
    """Return how the last snake of a side went out."""
    ways = [fall.way for seat, fall in recap.deaths.items() if leaders[seat] == side]
    return ways[-1] if ways else ""


@dataclass(frozen=True)
class Party(Scoring):
    """An endless match. The most points win when the players stop, and points also earn levels."""

    is_endless = True

    @staticmethod
    def figures(arena: Arena, snake: Snake, earlier_points: int) -> Figures:
        return (POINTS, snake.points), (LEVEL, player_level(snake.points + earlier_points))

    def _with_rows(self, result: Result, match: MatchFacts) -> Result:
        earned = zip(match.seats, self.scores(match), strict=True)
        points = [Points(seat.name, score) for seat, score in earned if score and not seat.is_bot]
        return result._replace(points=points)


@dataclass(frozen=True)
class Solo(Scoring):
    """One snake's points go into a top ten."""

    difficulty: str  # names the table
    is_solitary = True

    @classmethod
    def chosen(cls, target: int, difficulty: str) -> Self:
        return cls(difficulty)

    @staticmethod
    def figures(arena: Arena, snake: Snake, earlier_points: int) -> Figures:
        level = arena.rules.speed_level(snake.points)
        return (SCORE, snake.points), (LEVEL, level), (LENGTH, len(snake.body))

    def _with_rows(self, result: Result, match: MatchFacts) -> Result:
        arena = match.arena
        snake = match.arena.snakes[0]
        figures = snake.points, len(snake.body), arena.clock_ms
        row = SoloScore(arena.map.name, self.difficulty, match.seats[0].name, *figures)
        return result._replace(solo=[row] if snake.points and not match.had_handicap else [])


# The scorings that a saved match can have, by the name that the save stores.
SCORINGS: dict[str, type[Scoring]] = {"rounds": Rounds, "party": Party, "solo": Solo}


def usual_scoring(rules: Rules) -> type[Scoring]:
    """Return the way in which a mode is scored, outside the Gauntlet."""
    return Solo if rules.solitary else Party if rules.endless else Rounds
