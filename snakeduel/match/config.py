"""What a match is played with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Direction
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import Rules
from snakeduel.arena.snake import Death
from snakeduel.match.kind import Venue

HUMAN = "human"
REMOTE = "remote"
MOST_WINS = 99
MOST_HANDICAP = 3
CATCH_UP_GAP = 2
SEEDS = 10**15  # too many for a bot to find the seed by brute force from the food that it sees


@dataclass(frozen=True)
class Seat:
    """One player's place in a match."""

    name: str
    spec: str = HUMAN  # HUMAN, REMOTE, or a bot
    wins: int = 0  # rounds won
    present: bool = True
    earlier_points: int = 0  # from other matches; they count towards a party level
    lives: int = 0  # spare lives in each round

    @property
    def is_bot(self) -> bool:
        return self.spec not in (HUMAN, REMOTE)


@dataclass(frozen=True)
class MatchConfig:
    """The settings of a match, fixed before its first round."""

    rules: Rules
    seats: tuple[Seat, ...]
    seed: int = 0  # of the first round; each round adds 1
    wins_needed: int = 1
    strict: bool = False  # the direction locks remember no second turn
    map_choice: str = ""  # a map's name or path, or random, shuffle or fit
    difficulty: str = ""  # names the table that a solo score goes in
    venue: Venue = Venue.LOCAL
    catch_up: bool = False  # whoever trails by CATCH_UP_GAP rounds has one more spare life

    def spare_lives(self, seats: Sequence[Seat]) -> list[int]:
        """Return each seat's spare lives for the next round, or an empty list if nobody has any."""
        behind = max(seat.wins for seat in seats) - CATCH_UP_GAP
        lives = [seat.lives + (self.catch_up and seat.wins <= behind) for seat in seats]
        return lives if any(lives) and self.rules.takes_handicaps else []


class Recap(NamedTuple):
    """How one round went."""

    winner: int | None
    clock_ms: int
    deaths: Mapping[int, Death] = {}  # the deaths that ended the round, by seat
    names: Sequence[str] = ()  # the names at the time, set only if a seat has since changed hands

    @classmethod
    def of(cls, arena: Arena) -> "Recap":
        winner = arena.outcome.winner if arena.outcome else None
        last_out = [s for s in arena.snakes if not s.returning and s.since == arena.tick]
        return cls(winner, arena.clock_ms, {s.index: s.death for s in last_out if s.death})


class SavedMatch(NamedTuple):
    """A match part of the way through. The seats of its `config` have their wins so far."""

    config: MatchConfig
    round: int
    recording: Recording
    turns: list[list[Direction]]  # waiting in each seat's direction lock
    recaps: Sequence[Recap] = ()  # of the latest rounds
    is_kept: bool = False  # it was saved on purpose, so no later save replaces it
    points: Sequence[int] = ()  # for the list of saves to show, in a match without rounds
    # The queue for a seat; None if the save has no such field.
    waiting: Sequence[Seat] | None = None
    identity: str = ""  # the same in every save of one match, so that it is scored only once


class SaveFile(NamedTuple):
    """Where a match is saved. The other fields are as in SavedMatch."""

    key: str = ""
    is_kept: bool = False
    identity: str = ""
