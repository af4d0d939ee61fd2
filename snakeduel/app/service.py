"""The base class of the services that the main loop runs alongside the screens."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from snakeduel.match.events import MatchEvent
    from snakeduel.match.match import Match
    from snakeduel.ui.machine import Machine


class Service:
    """Something that follows a match and may do I/O, such as the records, bots, sound or network.

    A service receives match events, and may give the loop descriptors and a timeout to wait on.
    """

    def follow(self, match: Match, event: MatchEvent) -> None:
        """Handle a match event. This runs on the main thread, before the frame that shows it."""

    def readers(self) -> Sequence[int]:
        return ()

    def writers(self) -> Sequence[int]:
        return ()

    def timeout(self) -> float | None:
        return None

    def receive(self, readable: Container[int]) -> bool:
        """Handle the descriptors that are readable, and return whether a new frame is needed.

        The loop calls this after each wait, before it runs any tick that was put off.
        """
        return False

    def frame_drawn(self, machine: Machine) -> None:
        """Called after each frame, while the board still lists its changes."""

    def close(self) -> None:
        """Called when the game exits."""
