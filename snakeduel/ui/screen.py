"""The base class of every screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from snakeduel.input.keys import Key
from snakeduel.input.pointer import Pointer
from snakeduel.ui.confirmation import Confirmation
from snakeduel.ui.context import Context
from snakeduel.ui.moves import Move
from snakeduel.view.view import View

CURSOR_KEYS = ("up", "down", "left", "right", "pageup", "pagedown")


class Screen(ABC):
    """One state of the machine. Keys and ticks go in; a View or a move comes out."""

    shows_notices = True  # False on a moving screen, which leaves the notices for later
    takes_shortcuts = False  # Ctrl-Z, Ctrl-Y and Ctrl-S come as keys, even under a question
    is_for_a_rival = False  # whoever asks for this screen is not the one who chooses on it

    def __init__(self, context: Context) -> None:
        self.context = context

    def confirm(self, question: str, act: Callable[[], Move | None], consequence: str = "") -> None:
        """Ask the question, and do `act` only if the answer is yes."""
        self.context.confirmation = Confirmation(question, act, consequence)

    @property
    def colours(self) -> tuple[int, ...]:
        """The players' colours, for every view of this screen."""
        return ()

    @property
    def takes_text(self) -> bool:
        """Whether letters are being typed, and so are not shortcuts."""
        return False

    @property
    def takes_paste(self) -> bool:
        return self.takes_text

    @property
    def period(self) -> int | None:
        """Milliseconds between ticks, or None to sleep until a key."""
        return None

    @property
    def in_motion(self) -> bool:
        return self.period is not None

    @property
    def pauses_without_focus(self) -> bool:
        return True

    @property
    def is_menu(self) -> bool:
        """Whether a key is a considered choice here. Where snakes move, it may be a reflex."""
        return True

    @property
    def page(self) -> object:
        """A value that changes whenever this screen shows something new by itself.

        The key gate treats each new value as a screen that has just appeared.
        """
        return None

    @property
    def is_ready(self) -> bool:
        """Whether this page has anything to choose yet."""
        return True

    @property
    def seconds_to_see(self) -> float:
        """How long this screen is in sight before it takes a key, unless it was asked for."""
        return 0.6

    def only_moves(self, key: Key) -> bool:
        """Whether a key moves a cursor or types, so that holding it down does no harm."""
        is_typing = self.takes_text and (bool(key.text) or key.name == "backspace")
        return is_typing or key.name in CURSOR_KEYS

    def is_for_muting(self, key: Key) -> bool:
        return key.name == "m" and not (self.takes_text or self.is_for_steering(key))

    def only_holds(self, key: Key) -> bool:
        """Whether a key only stops this screen from moving on by itself.

        Such a key passes even before the screen has been seen, since it must not come too late.
        """
        return False

    def is_for_steering(self, key: Key) -> bool:
        """Whether a key is one of a player's steering or action keys here.

        Such a key is never a command, whatever letter it types on this keyboard layout.
        """
        return False

    def shown(self) -> Move | None:
        """Called on arrival, and on return from a screen that this one opened."""
        return None

    def tick(self, elapsed_ms: int) -> None:  # noqa: B027 (a still screen has no ticks)
        """Advance whatever moves. This runs in the signal handler, so it must do no I/O."""

    def point(self, pointer: Pointer) -> Move | None:
        """Handle the mouse. This is called only if the last view drawn had `takes_mouse`.

        A key may have changed the screen's state since that view was drawn.
        """
        return None

    def after_tick(self) -> Move | None:
        """Called on the main thread after each tick, to make any move that the tick has led to."""
        return None

    @property
    def work_delay(self) -> float | None:
        """Seconds after which `work` is wanted, or None if there is none to do."""
        return None

    def work(self) -> Move | None:
        """Do a little reading or writing while no key is waiting. It should take milliseconds."""
        return None

    def interrupted(self) -> Move | None:
        """Called when the player may have looked away, so that the screen can pause.

        The causes are a resize, Ctrl-Z, a switch to another console, and a loss of focus.
        """
        return None

    def refreshed(self) -> Move | None:
        """A bot or the network has news, which may be that this screen is done."""
        return None

    def guest_view(self) -> View | None:
        """What network guests see, or None to leave that to the screen below."""
        return None

    def closing(self) -> str:
        """The game is ending with this screen open. Save what it holds, and say where."""
        return ""

    @abstractmethod
    def key(self, key: Key) -> Move | None: ...

    @abstractmethod
    def view(self) -> View: ...
