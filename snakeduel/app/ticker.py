"""The SIGALRM tick.

The handler advances the game and does no I/O. It acts only while the main thread is blocked waiting
for keys. At any other time, or if a key is waiting or a frame is half written, the tick is put off
until the main loop has dealt with that. So no turn misses its tick, no state is seen half changed,
and each tick is drawn before the next.

A plain flag holds the handler back. That is safe because Python runs handlers in the main thread,
whichever thread got the signal. A signal mask would not be safe, since it covers only one thread
and SDL starts others.
"""

import select
import signal
from collections.abc import Callable, Sequence


class Ticker:
    """Owns the interval timer, and decides when a tick may run."""

    def __init__(self, advance: Callable[[int], None], must_wait: Callable[[], bool]) -> None:
        self._advance = advance
        self._must_wait = must_wait
        self._period_ms: int | None = None
        self._owner: object = None
        self._held = True
        self._put_off = False

    def on_alarm(self, *_: object) -> None:
        if self._period_ms is None:
            return  # this signal was sent just before the timer was stopped
        held, self._held = self._held, True
        self._put_off = True
        if not held and not self._must_wait():
            self.catch_up()

    def wait(
        self, readers: Sequence[int], writers: Sequence[int], timeout: float | None
    ) -> list[int]:
        """Block until something is ready, and let the handler run meanwhile."""
        self._held = False
        try:
            return select.select(readers, writers, (), timeout)[0]
        finally:
            self._held = True

    @property
    def is_behind(self) -> bool:
        """Whether a tick has been put off, and waits for `catch_up`."""
        return self._put_off

    def catch_up(self) -> None:
        """Run the tick that was put off, if any. Several missed ticks still count as one."""
        if self._put_off and self._period_ms is not None:
            self._put_off = False
            self._advance(self._period_ms)

    def run_at(self, period_ms: int | None, owner: object = None) -> None:
        """Tick every `period_ms` milliseconds, or stop the timer if that is None.

        `owner` is the screen that gets the ticks. A new owner waits a whole period for its first
        tick. For the same owner, the time already waited still counts.
        """
        if owner is self._owner and period_ms == self._period_ms:
            return
        was_ms = self._period_ms
        same_owner = owner is self._owner
        self._owner = owner
        if period_ms is None:
            self._stop()
        elif same_owner and was_ms is not None:
            self._change_speed(was_ms, period_ms)
        else:
            self._stop()
            signal.setitimer(signal.ITIMER_REAL, period_ms / 1000, period_ms / 1000)
            self._period_ms = period_ms

    def _stop(self) -> None:
        """Stop the timer, and drop any tick that was put off or whose signal is on its way."""
        self._period_ms = None
        signal.setitimer(signal.ITIMER_REAL, 0)
        self._put_off = False

    def _change_speed(self, was_ms: int, period_ms: int) -> None:
        """Change the timer's period. The time already waited counts towards the next tick."""
        waited = was_ms / 1000 - signal.getitimer(signal.ITIMER_REAL)[0]
        first = max(0.001, period_ms / 1000 - waited)  # 0 would stop the timer
        signal.setitimer(signal.ITIMER_REAL, first, period_ms / 1000)
        self._period_ms = period_ms

    def tick_now(self) -> None:
        """Tick now, and start a new period."""
        if self._period_ms is not None:
            period = self._period_ms / 1000
            left = signal.setitimer(signal.ITIMER_REAL, period, period)[0]
            elapsed_ms = self._period_ms if self._put_off else round(1000 * (period - left))
            self._put_off = False
            self._advance(max(1, elapsed_ms))
