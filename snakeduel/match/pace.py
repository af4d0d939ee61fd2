"""When the snakes of one round next move: the countdown, grace, and the two ways to go faster.

A round goes round these phases, and is halted for good once it has an outcome:

    HALTED --count_down()--> COUNTDOWN --count()--> PLAYING --halt()--> HALTED
"""

from enum import Enum, auto
from math import ceil

from snakeduel.arena.arena import Arena

BOT_START_MS = 1500  # the longest that a countdown waits for the bots' first answers
BOT_POLL_MS = 25
HURRIED_POLL_MS = 1
LONGEST_GRACE_MS = 60


class Phase(Enum):
    """What a tick and a turn do at the moment."""

    HALTED = auto()  # nothing
    COUNTDOWN = auto()  # a tick counts, and a turn chooses the first move
    PLAYING = auto()


class Pace:
    """The phase of a round, and the time until its next tick. The Round itself moves the snakes."""

    def __init__(self, arena: Arena, bots: frozenset[int]) -> None:
        self._arena = arena
        self.phase = Phase.HALTED
        self.countdown_ms = 0
        self.held_ms = 0  # the length of a tick that is being held for a late key
        self.is_at_double_speed = False
        self.hurried_since: int | None = None  # the tick when skipping to the result began
        self.awaited_bots = set(bots)
        self._waited_ms = 0  # for them

    @property
    def step_ms(self) -> int:
        return self._arena.tick_ms // 2 if self.is_at_double_speed else self._arena.tick_ms

    @property
    def period(self) -> int | None:
        """Milliseconds until the next tick is wanted."""
        if self.phase is Phase.HALTED:
            return None
        if self.phase is Phase.COUNTDOWN:
            to_next_second = self.countdown_ms % 1000 or 1000
            return to_next_second if self.countdown_ms > 0 else BOT_POLL_MS
        if self.hurried_since is not None:
            return HURRIED_POLL_MS
        return min(LONGEST_GRACE_MS, self.step_ms // 2) if self.held_ms else self.step_ms

    @property
    def seconds_left(self) -> int:
        return max(0, ceil(self.countdown_ms / 1000))

    def halt(self) -> None:
        self.phase = Phase.HALTED
        self.held_ms = 0

    def count_down(self, milliseconds: int) -> None:
        self.phase = Phase.COUNTDOWN
        self.countdown_ms = milliseconds
        self._waited_ms = 0

    def count(self, elapsed_ms: int) -> None:
        self.countdown_ms -= elapsed_ms
        self._waited_ms += elapsed_ms
        if not self.seconds_left and (not self.awaited_bots or self._waited_ms >= BOT_START_MS):
            self.phase = Phase.PLAYING

    def hurry(self) -> None:
        """From now on, each tick waits only for the bots' answers."""
        if self.hurried_since is None:
            self.hurried_since = self._arena.tick
            self._waited_ms = 0

    def has_waited_for_bots(self, elapsed_ms: int) -> bool:
        """Return whether a hurried tick is due."""
        self._waited_ms += elapsed_ms
        is_thinking = any(self._arena.snakes[seat].alive for seat in self.awaited_bots)
        if is_thinking and self._waited_ms < self._arena.tick_ms:
            return False
        self._waited_ms = 0
        return True
