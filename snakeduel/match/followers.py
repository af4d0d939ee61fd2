"""How a match's events reach the records, the bots, the sound and the network host.

Most events arise in the SIGALRM handler, where no I/O is allowed. So they wait in a queue until
the main thread delivers them, which it does before it draws a frame or handles a key.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from snakeduel.match.events import MatchEvent
    from snakeduel.match.match import Match


class Follower(Protocol):
    """Something that acts on a match's events."""

    def follow(self, match: Match, event: MatchEvent) -> None: ...


class EventQueue:
    """Holds events until the main thread can hand them to the followers."""

    def __init__(self, followers: Sequence[Follower]) -> None:
        self._followers = followers
        self._waiting: deque[tuple[Match, MatchEvent]] = deque()

    def publish(self, match: Match, event: MatchEvent) -> None:
        self._waiting.append((match, event))

    def deliver(self) -> None:
        while self._waiting:
            match, event = self._waiting.popleft()
            for follower in self._followers:
                follower.follow(match, event)
