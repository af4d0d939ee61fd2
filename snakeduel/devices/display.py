"""What the main loop needs from a display."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto

from snakeduel.ui.keys import Key
from snakeduel.ui.view import DisplaySize, View


class Alert(Enum):
    LOOKED_AWAY = auto()  # so the game should pause
    CLOSED = auto()


Input = Key | Alert


class Display(ABC):
    size = DisplaySize()
    readers: Sequence[int] = ()  # readable when there is input
    signals: Sequence[int] = ()  # passed to `signalled`

    @abstractmethod
    def open(self) -> None:
        """Take over the screen and the keyboard. Called again after Ctrl-Z, or InterruptedError."""

    @abstractmethod
    def close(self) -> None:
        """Put everything back as it was. Safe at any time, and more than once."""

    @abstractmethod
    def read(self) -> Sequence[Input]:
        """Return the input that is waiting, without blocking."""

    @abstractmethod
    def draw(self, view: View, theme: str) -> None:
        """Show the view. The board's changes are those since the previous call."""

    @abstractmethod
    def ring(self) -> None:
        """Ring the bell, if there is one."""

    def signalled(self, number: int) -> Sequence[Input]:
        return ()

    def input_waiting(self) -> bool:
        """Whether there is input that `readers` would not show."""
        return False

    def clogged(self) -> Sequence[int]:
        """Write what is left of the last frame, and return the descriptors that refused."""
        return ()

    @property
    def timeout(self) -> float | None:
        """Seconds after which to read again, even if nothing has happened."""
        return None

    @property
    def animating(self) -> bool:
        """Whether it wants drawing again although the view has not changed."""
        return False
