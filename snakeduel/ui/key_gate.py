"""Which keys reach the top screen. No screen guards itself against late, held or pasted keys.

1. A steering key always passes, at once.
2. A screen that has just appeared takes no choosing key until it has been seen. One that a fresh
   press in a menu asked for counts as seen at once, so a quick typist never waits.
3. A key that is held down repeats only if it moves a cursor or types, and only on the screen where
   it was pressed.
4. A burst of text in a menu is a paste, since some terminals do not mark one.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from snakeduel.input.keys import PASTE, Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.input.repeats import QUICKEST_FINGER
from snakeduel.ui.screen import Screen

BURST_CHARACTERS = 4  # nobody types this many different characters, each within BURST_GAP
BURST_GAP = 0.015  # seconds
PASTE_GAP = 0.1  # seconds of silence that end a paste, which may arrive in parts
LONGEST_PASTE = 1_000_000  # characters


def _pasted_text(event: Key | Pointer) -> str:
    """Return what a key stands for in a paste, or "" if it cannot be part of one."""
    if not isinstance(event, Key) or event.name == PASTE:
        return ""
    return " " if event.name in ("enter", "tab") else event.text


class KeyGate:
    """Decides which keys and clicks reach the top screen.

    They go in by `offer`, and come out of `admitted`. A key that may be a repeat, or part of a
    paste, waits for a moment in between.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._waiting: deque[Key | Pointer] = deque()
        self._offered_at = clock()
        self._due_at: float | None = None  # when the waiting keys are to be judged again
        self._quick_text = ""  # the latest characters, while each closely followed the last
        self._screen: Screen | None = None
        self._page: object = None
        self._is_menu = True
        self._appeared_at = clock()
        self.is_seen = True
        self._follows_a_menu = True
        self._pressed: set[str] = set()  # the names of the keys that this page has been given

    def show(self, screen: Screen, page: object, by_a_press: bool) -> None:
        """Take note of what is in sight now. A new page counts as a screen that has appeared."""
        if screen is not self._screen or page != self._page:
            self._screen = screen
            self._page = page
            self._appeared_at = self._clock()
            self._follows_a_menu = self._is_menu
            was_asked_for = by_a_press and self._is_menu and not screen.is_for_a_rival
            self.is_seen = was_asked_for and screen.is_ready
            self._pressed.clear()
        self._is_menu = screen.is_menu
        self.is_seen = self.is_seen or self.is_seen_by_all

    @property
    def _seconds_in_sight(self) -> float:
        return self._clock() - self._appeared_at

    @property
    def is_seen_by_all(self) -> bool:
        """Whether someone who did not ask for this page, such as a guest, has had time for it."""
        screen = self._screen
        return bool(screen and screen.is_ready and self._seconds_in_sight >= screen.seconds_to_see)

    @property
    def timeout(self) -> float | None:
        """Seconds until a waiting key is due or the page is seen, if either is to come."""
        if self._due_at is not None:
            return max(0.0, self._due_at - self._clock())
        if self._screen and self._screen.is_ready and not self.is_seen:
            return max(0.0, self._screen.seconds_to_see - self._seconds_in_sight)
        return None

    def offer(self, events: Iterable[Key | Pointer]) -> None:
        """Take the keys and clicks that have arrived together."""
        if not (events := list(events)):
            return
        if self._clock() - self._offered_at > BURST_GAP and not self._waiting:
            self._quick_text = ""
        self._offered_at = self._clock()
        self._waiting += events

    def admitted(self) -> Iterator[Key | Pointer]:
        """Yield what passes. Call `show` after each, since the next is judged by the new screen."""
        self._due_at = None
        while self._waiting and (screen := self._screen):
            burst = self._burst(screen)
            if wait := self._wait_for_more(screen, burst):
                self._due_at = self._offered_at + wait
                if self._clock() < self._due_at:
                    return
                self._due_at = None
            if burst:
                yield self._take_paste(screen, burst)
            elif self._passes(screen, event := self._waiting.popleft()):
                yield event

    def _burst(self, screen: Screen) -> int:
        """Return how many of the waiting keys are a paste."""
        if not screen.is_menu:
            return 0
        texts = list(takewhile(bool, map(_pasted_text, self._waiting)))
        different = {*self._quick_text, *texts} - {" "}
        return len(texts) if len(different) >= BURST_CHARACTERS else 0

    def _wait_for_more(self, screen: Screen, burst: int) -> float:
        """Return for how long after the latest key another one could change what these mean."""
        if burst:
            return PASTE_GAP if burst == len(self._waiting) < LONGEST_PASTE else 0
        first = self._waiting[0]
        is_in_doubt = len(self._waiting) == 1 and self._may_be_held(screen, first)
        return QUICKEST_FINGER if is_in_doubt else 0

    def _take_paste(self, screen: Screen, burst: int) -> Key:
        keys = [self._waiting.popleft() for _ in range(burst)]
        if screen.takes_text and isinstance(last := keys[-1], Key) and last.name == "enter":
            self._waiting.appendleft(last)  # a slow link bunches a typed answer with its Enter
        text = self._quick_text + "".join(map(_pasted_text, keys))
        self._quick_text = ""
        return Key(PASTE, text.strip())

    def _steers(self, screen: Screen, key: Key) -> bool:
        return screen.is_ready and not screen.is_menu and screen.is_for_steering(key)

    def _may_repeat(self, screen: Screen, key: Key) -> bool:
        return self._steers(screen, key) or (key.name in self._pressed and screen.only_moves(key))

    def _may_be_held(self, screen: Screen, event: Key | Pointer) -> bool:
        """Return whether this key may be held down, on a screen where it must not repeat.

        The gate then waits. The key is a repeat if another follows at once, and a press if not.
        """
        if not isinstance(event, Key):
            return False
        return event.may_be_repeat and not self._may_repeat(screen, event)

    def _passes(self, screen: Screen, event: Key | Pointer) -> bool:
        if isinstance(event, Pointer):
            return self.is_seen or event.action is not Action.PRESS
        if self._steers(screen, event):
            return True
        following = self._waiting[0] if self._waiting else None
        is_followed_by_a_repeat = isinstance(following, Key) and following.is_repeat
        if event.is_repeat or (event.may_be_repeat and is_followed_by_a_repeat):
            return self._may_repeat(screen, event)
        if screen.is_menu and not screen.takes_text:
            self._quick_text += _pasted_text(event)
        # Straight after play, a key that would move the cursor is a late steering key.
        moves_early = self._follows_a_menu and screen.is_ready and screen.only_moves(event)
        is_no_choice = moves_early or screen.only_holds(event) or screen.is_for_muting(event)
        if not (self.is_seen or is_no_choice):
            return False
        self._pressed.add(event.name)
        return True
