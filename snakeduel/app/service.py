"""Something that shares the main loop's wait with the keyboard: bots, the network, sound."""

from collections.abc import Container, Sequence

from snakeduel.ui.view import View


class Service:
    def readers(self) -> Sequence[int]:
        return ()

    def writers(self) -> Sequence[int]:
        return ()

    def timeout(self) -> float | None:
        return None

    def receive(self, readable: Container[int]) -> bool:
        """Called after each wait, before a tick that was put off. True asks for a new frame."""
        return False

    def follow(self, view: View) -> None:
        """Called after each frame, while the board still lists its changes."""

    def close(self) -> None:
        """The game is ending."""
