"""What every screen is, and what it can ask the state machine for."""

from abc import ABC, abstractmethod
from enum import Enum, auto

from snakeduel.ui.keys import Key
from snakeduel.ui.session import Session
from snakeduel.ui.view import View


class Go(Enum):
    """Where each of these leads from each screen is in the table in machine.py."""

    BACK = auto()
    QUIT = auto()
    START = auto()
    CONTINUE = auto()
    SETUP = auto()
    HOST = auto()
    JOIN = auto()
    MAPS = auto()
    EDIT = auto()
    SETTINGS = auto()
    SCORES = auto()
    REPLAYS = auto()
    WATCH = auto()
    HELP = auto()
    PLAY = auto()
    PAUSE = auto()
    RESUME = auto()
    ROUND_OVER = auto()
    MATCH_OVER = auto()


class Screen(ABC):
    shows_notices = True  # in a box; a screen in motion leaves them for later

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def takes_text(self) -> bool:
        """Whether letters are being typed, and so are not shortcuts."""
        return False

    @property
    def period(self) -> int | None:
        """Milliseconds between ticks, or None to sleep until a key."""
        return None

    def shown(self) -> Go | None:
        """Called on arrival, and on return from a screen that this one opened."""
        return None

    def tick(self, elapsed_ms: int) -> Go | None:
        """Called from the signal handler, so it does no I/O."""
        return None

    def interrupted(self) -> Go | None:
        """The player may have looked away: a resize, Ctrl-Z, another console or window."""
        return None

    def closing(self) -> str:
        """The game is ending with this screen open. Save what it holds, and say where."""
        return ""

    @abstractmethod
    def key(self, key: Key) -> Go | None: ...

    @abstractmethod
    def view(self) -> View: ...
