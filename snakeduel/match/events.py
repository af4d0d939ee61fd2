"""What a match and its rounds report."""

from dataclasses import dataclass

from snakeduel.arena.arena import Arena
from snakeduel.arena.events import Event
from snakeduel.arena.recording import Recording
from snakeduel.match.config import SaveFile


@dataclass(frozen=True)
class MatchStarted:
    """A match has started or been continued from `save`. It replaces any open match."""

    save: SaveFile | None = None


@dataclass(frozen=True)
class RoundStarted:
    """A round is set up, or resumed, and waits for its countdown."""

    recording: Recording


@dataclass(frozen=True)
class Counted:
    """The countdown has reached a whole second. At 0 the snakes are off."""

    seconds: int


@dataclass(frozen=True)
class Stepped:
    """The snakes have moved."""

    events: list[Event]


@dataclass(frozen=True)
class SeatHandedOver:
    """A newcomer has the seat. Whoever had it before earned these points."""

    seat: int
    earlier_name: str
    points: int


@dataclass(frozen=True)
class Reseated:
    """A seat changed before a round's first move: a bot took it, or its guest left or came back."""

    seat: int


@dataclass(frozen=True)
class RoundEnded:
    """A round has its outcome. Neither the recording nor the arena will change again."""

    recording: Recording
    arena: Arena


@dataclass(frozen=True)
class MatchEnded:
    """A match has its result. It reports this once, and never changes afterwards."""


@dataclass(frozen=True)
class MatchLeft:
    """The players have gone back to the menus, whether or not the match had ended."""


MatchEvent = (
    MatchStarted
    | RoundStarted
    | Counted
    | Stepped
    | SeatHandedOver
    | Reseated
    | RoundEnded
    | MatchEnded
    | MatchLeft
)
