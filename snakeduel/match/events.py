"""What a MatchRunner reports, and how that reaches those who follow it.

Most events arise in the SIGALRM handler, where no I/O is allowed. So they wait in a queue until
the main thread delivers them, which it does before it draws a frame or handles a key.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from snakeduel.arena.arena import Arena
from snakeduel.arena.events import Event
from snakeduel.arena.recording import Recording

if TYPE_CHECKING:
    from snakeduel.match.runner import MatchRunner


class MatchStarted(NamedTuple):
    """A match is new, or continued from the save with this key. It replaces any other."""

    runner: MatchRunner
    save_key: str = ""
    save_is_kept: bool = False


class RoundStarted(NamedTuple):
    """A round is set up, or resumed, and waits for its countdown."""

    runner: MatchRunner
    recording: Recording


class Counted(NamedTuple):
    """The countdown has reached a whole second. At 0 the snakes are off."""

    runner: MatchRunner
    seconds: int


class Stepped(NamedTuple):
    """The snakes have moved."""

    runner: MatchRunner
    events: list[Event]


class SeatHandedOver(NamedTuple):
    """A newcomer has the seat. Whoever had it before earned these points."""

    runner: MatchRunner
    seat: int
    earlier_name: str
    points: int


class Reseated(NamedTuple):
    """Before a round's first move, a bot has taken a guest's seat, or the guest left or took it."""

    runner: MatchRunner
    seat: int


class RoundEnded(NamedTuple):
    """A round has its outcome. Neither the recording nor the arena will change again."""

    runner: MatchRunner
    recording: Recording
    arena: Arena


class MatchEnded(NamedTuple):
    """A match has its result. A runner reports this once, and never changes afterwards."""

    runner: MatchRunner


class MatchLeft(NamedTuple):
    """The players have gone back to the menus, whether or not the match had ended."""

    runner: MatchRunner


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


class Follower(Protocol):
    """Something that acts on a match's events: records, bots, sound or the network host."""

    def follow(self, event: MatchEvent) -> None: ...


class EventQueue:
    """Holds events until the main thread can hand them to the followers."""

    def __init__(self, followers: Sequence[Follower]) -> None:
        self._followers = followers
        self._waiting: deque[MatchEvent] = deque()

    def publish(self, event: MatchEvent) -> None:
        self._waiting.append(event)

    def deliver(self) -> None:
        while self._waiting:
            event = self._waiting.popleft()
            for follower in self._followers:
                follower.follow(event)
