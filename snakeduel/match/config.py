"""What a match is played with."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from snakeduel.arena.grid import Direction
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import Rules

HUMAN = "human"
REMOTE = "remote"


@dataclass(frozen=True)
class Seat:
    """One player's place in a match."""

    name: str
    spec: str = HUMAN  # HUMAN, REMOTE, or a bot
    wins: int = 0  # of rounds
    present: bool = True
    earlier_points: int = 0  # from other matches; they count towards a party level

    @property
    def is_bot(self) -> bool:
        return self.spec not in (HUMAN, REMOTE)


class Venue(Enum):
    """Where a match is played, which decides what is kept of it."""

    LOCAL = auto()
    TRIAL = auto()  # of a map in the editor: never saved or scored
    NETWORK = auto()  # never saved, since the guests would be missing


@dataclass(frozen=True)
class MatchConfig:
    """What is settled before the first round."""

    rules: Rules
    seats: tuple[Seat, ...]
    seed: int = 0  # of the first round; each round adds 1
    wins_needed: int = 1
    strict: bool = False  # the direction locks remember no second turn
    map_choice: str = ""  # a map's name or path, or random, shuffle or fit
    difficulty: str = ""  # names the table that a solo score goes in
    venue: Venue = Venue.LOCAL


class SavedMatch(NamedTuple):
    """A match part of the way through. The seats of its `config` have their wins so far."""

    config: MatchConfig
    round: int
    recording: Recording
    turns: list[list[Direction]]  # waiting in each seat's direction lock
