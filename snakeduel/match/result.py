"""What a finished match adds to the scores."""

from collections.abc import Sequence
from typing import NamedTuple

from snakeduel.match.seat import Side


class Player(NamedTuple):
    """A name that has played."""

    name: str
    is_bot: bool = False


class Win(NamedTuple):
    """One match between two sides, in a head-to-head record."""

    winner: Side
    loser: Side
    with_handicap: bool = False
    lead_in_steps: int = 0  # how far the winner's handicap was above the loser's, at the end
    is_cup: bool = False


class RoundWin(NamedTuple):
    """One round that a side has won against another, in a head-to-head record."""

    winner: Side
    loser: Side
    mode: str
    map: str
    way: str  # a Fall's `way`, or "" if the loser did not go out


class HandicapStep(NamedTuple):
    """Where a handicap that adjusts itself stands for one side, when this group plays."""

    group: frozenset[Side]
    side: Side
    step: int


class Points(NamedTuple):
    """Points towards a party level."""

    name: str
    points: int


class SoloScore(NamedTuple):
    """One row of a solo top ten."""

    map: str
    difficulty: str
    name: str
    score: int
    length: int
    play_ms: int
    date: str = ""
    board: str = ""  # tells maps of one name apart; empty for a bundled or a random one


class StageRecord(NamedTuple):
    """What a person or a pair has done on one stage of the Gauntlet."""

    one: str
    other: str  # empty for someone alone
    stage: str
    stars: int
    play_ms: int


class Result(NamedTuple):
    """The rows to add. Each name in them is one of `players`."""

    players: Sequence[Player]
    wins: Sequence[Win] = ()
    points: Sequence[Points] = ()
    solo: Sequence[SoloScore] = ()
    stages: Sequence[StageRecord] = ()
    handicaps: Sequence[HandicapStep] = ()
    rounds: Sequence[RoundWin] = ()
    identity: str = ""  # of the match, so that it is stored only once
