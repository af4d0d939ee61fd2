"""What a match is played with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from snakeduel.arena.grid import GameMap
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import Rules
from snakeduel.match.inputs import WaitingInputs
from snakeduel.match.recap import Recap
from snakeduel.match.scoring import Rounds, Scoring
from snakeduel.match.seat import Seat
from snakeduel.match.venue import LOCAL, Venue

ONE_ROUND = Rounds(1)


class Cup(NamedTuple):
    """A cup's own copy of its rules and first map, so later changes to settings cannot alter it."""

    rules: Mapping[str, Rules]  # of each game that it may deal
    first_mode: str
    first_map: GameMap
    offered: tuple[tuple[str, str], ...] = ()  # the game and map of each card of its past hands


@dataclass(frozen=True)
class MatchConfig:
    """The settings of a match, fixed before its first round."""

    rules: Rules  # of the first round
    seats: tuple[Seat, ...]
    seed: int = 0  # of the first round; each round adds 1
    scoring: Scoring = ONE_ROUND
    strict: bool = False  # there is no grace, and the direction locks remember no second turn
    map_choice: str = ""  # a map's name or path, or random, daily, shuffle or fit
    venue: Venue = LOCAL
    cup: Cup | None = None  # each later round has another mode and map, which the loser picks
    had_handicap: bool = False  # in an earlier round of a saved match
    waiting: tuple[Seat, ...] = ()  # the people who take the losers' seats afterwards


class SavedMatch(NamedTuple):
    """A match part of the way through. The seats of its `config` have their wins so far."""

    config: MatchConfig
    round: int
    recording: Recording
    inputs: Sequence[WaitingInputs]  # for each seat
    recaps: Sequence[Recap] = ()  # of the latest rounds
    is_kept: bool = False  # it was saved on purpose, so the limit on saves never removes it
    score: str = ""  # for the list of saves to show
    identity: str = ""  # the same in every save of one match, so that it is scored only once
    damage: str = ""  # what could not be read, although the match can go on


class SaveFile(NamedTuple):
    """Where a match is saved. The other fields are as in SavedMatch."""

    key: str = ""
    is_kept: bool = False
    identity: str = ""
