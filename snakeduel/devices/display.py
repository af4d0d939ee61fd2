"""What the main loop needs from a display."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto

from snakeduel.input.keys import Key
from snakeduel.input.pointer import Pointer
from snakeduel.settings.table import Settings
from snakeduel.view.view import DisplaySize, View


class Alert(Enum):
    """Input that is not a key."""

    LOOKED_AWAY = auto()  # something such as a resize took the player's eye, so pause
    FOCUS_LOST = auto()
    CHANGED = auto()  # the display wants drawing again, and nothing more
    CLOSED = auto()


Input = Key | Pointer | Alert


class Display(ABC):
    """Somewhere to draw, and the keys that come with it."""

    size = DisplaySize()
    readers: Sequence[int] = ()  # readable when there is input
    writers: Sequence[int] = ()
    signals: Sequence[int] = ()  # the signals that the loop should pass to `signalled`
    _copied = ""

    @abstractmethod
    def open(self) -> None:
        """Take over the screen and the keyboard.

        This is called again when the game resumes after Ctrl-Z, or if it raises InterruptedError.
        """

    @abstractmethod
    def close(self) -> None:
        """Put everything back as it was. Safe at any time, and more than once."""

    @abstractmethod
    def read(self) -> Sequence[Input]:
        """Return the input that is waiting, without blocking."""

    @abstractmethod
    def draw(self, view: View, settings: Settings) -> None:
        """Show the view. The board's changes are those since the previous call."""

    @abstractmethod
    def ring(self) -> None:
        """Ring the bell, if there is one."""

    def newly_copied(self, view: View) -> str:
        """Return the view's text for the clipboard if it is new since the last call, or else ""."""
        before, self._copied = self._copied, view.clipboard
        return "" if view.clipboard == before else view.clipboard

    def signalled(self, number: int) -> Sequence[Input]:
        return ()

    def input_waiting(self) -> bool:
        """Whether there is input that `readers` would not show."""
        return False

    def flush(self) -> None:  # noqa: B027 (most displays write at once)
        """Write as much of the last frame as can go without waiting."""

    @property
    def has_pending_output(self) -> bool:
        """Whether some of the last frame is still unwritten. Then `writers` says when to flush."""
        return False

    @property
    def is_stalled(self) -> bool:
        """Whether the display has stopped taking output. Taking a frame in parts is not a stall."""
        return False

    @property
    def timeout(self) -> float | None:
        """Seconds after which to read again, even if nothing has happened."""
        return None

    @property
    def animating(self) -> bool:
        """Whether the display needs another frame although the view has not changed."""
        return False
