"""The main thread: block until a key or a tick, pass it to the screens, and draw."""

from __future__ import annotations

import os
import select
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from snakeduel.app.ticker import Ticker
from snakeduel.devices.display import Alert, Display, Input

if TYPE_CHECKING:
    from snakeduel.app.service import Service
    from snakeduel.input.keys import Key
    from snakeduel.input.pointer import Pointer
    from snakeduel.ui.machine import Machine

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


class Loop:
    """Runs the screens on a display until none is left, and restores all that it changed."""

    def __init__(self, machine: Machine, display: Display, services: Sequence[Service]) -> None:
        self._machine = machine
        self._display = display
        self._services = services
        self._context = machine.context
        self._ticker = Ticker(self._tick, self._must_wait)
        self._signals: list[int] = []
        self._readers: list[int] = []
        self._stale = True  # the screens have changed since the last frame
        self._has_ticked = False  # a tick has run, and `after_tick` has not yet followed
        self.ended_by: int | None = None  # the number of the signal that ended the game

    def run(self, after_first_frame: Callable[[], None]) -> None:
        with self._catching_signals() as wake_up, ExitStack() as ending:
            ending.callback(self._close_services)
            ending.callback(self._display.close)
            # Save while signals are still caught, so that a second one cannot interrupt the save.
            ending.callback(self._machine.close)
            ending.callback(self._ticker.run_at, None)
            self._open_display()
            self._draw()
            after_first_frame()
            while self._machine.stack:
                self._draw()
                self._respond(set(self._wait(wake_up)))
                self._draw()  # first, so that no key's frame waits for the work
                if self._machine.work_timeout == 0:
                    self._machine.work()
                    self._stale = True

    def _close_services(self) -> None:
        for service in self._services:
            service.close()

    def _tick(self, elapsed_ms: int) -> None:
        """Advance the top screen by one tick. This is all the work that the signal handler does."""
        self._machine.tick(elapsed_ms)
        self._has_ticked = True

    def _follow_tick(self) -> None:
        if self._has_ticked:
            self._has_ticked = False
            self._stale = True
            self._machine.after_tick()

    def _must_wait(self) -> bool:
        """Return whether a tick must wait, because input is unread or a frame is unwritten."""
        waiting = self._signals or select.select(self._readers, (), (), 0)[0]
        return bool(waiting) or self._display.has_pending_output or self._display.input_waiting()

    def _draw(self) -> None:
        if not self._machine.stack:
            return
        self._context.events.deliver()
        is_gliding = self._display.animating and not self._ticker.is_behind
        if (self._stale or is_gliding) and not self._is_writing():
            view = self._machine.view()
            self._display.draw(view, self._context.settings)
            if self._stale:
                for service in self._services:
                    service.frame_drawn(self._machine)
            if view.board:
                view.board.changes.clear()
            self._stale = False

    def _is_writing(self) -> bool:
        if not self._display.has_pending_output:
            return False
        self._display.flush()
        return self._display.has_pending_output

    def _keep_time(self) -> None:
        """Set the tick rate. A stalled terminal stops the ticks, so that no snake dies unseen."""
        machine = self._machine
        stalled = self._is_writing() and self._display.is_stalled
        owner = machine.screen if machine.stack else None
        self._ticker.run_at(None if stalled else machine.period, owner)

    def _wait(self, wake_up: int) -> list[int]:
        self._keep_time()
        writers = list(self._display.writers) if self._display.has_pending_output else []
        if self._stale and not writers:  # the last frame is written, and a new one is due
            return []
        self._readers = [*self._display.readers]
        timeouts = [0 if self._ticker.is_behind and not writers else self._display.timeout]
        timeouts += self._machine.gate.timeout, self._machine.work_timeout
        for service in self._services:
            self._readers += service.readers()
            writers += service.writers()
            timeouts.append(service.timeout())
        timeout = min([seconds for seconds in timeouts if seconds is not None], default=None)
        readable = self._ticker.wait([wake_up, *self._readers], writers, timeout)
        if self._has_ticked:  # the signal handler ran a tick, which must be drawn first
            self._follow_tick()
            self._draw()
        if wake_up in readable:
            os.read(wake_up, 256)
        return readable

    def _respond(self, readable: set[int]) -> None:
        while self._signals and self._machine.stack:
            self._take(self._signalled(self._signals.pop(0)))
        if not self._machine.stack:
            return
        display = self._display
        is_behind = self._ticker.is_behind
        if is_behind or display.timeout is not None or readable & {*display.readers}:
            self._take(display.read())
        if self._machine.gate.timeout == 0:
            self._press(())
            self._stale = True
        for service in [*self._services]:
            if self._machine.stack and service.receive(readable):
                self._machine.refresh()
                self._stale = True
        # Run only a tick that was put off before the keys were read. One that has been put off
        # since then waits for the next pass of the loop, which reads its keys first.
        if is_behind:
            self._keep_time()
            if not display.has_pending_output:
                self._ticker.catch_up()
                self._follow_tick()

    def _take(self, inputs: Iterable[Input]) -> None:
        keys: list[Key | Pointer] = []
        for event in inputs:
            self._context.size = self._display.size
            self._stale = True
            if isinstance(event, Alert):
                self._press(keys)
                keys = []
                self._heed(event)
            else:
                keys.append(event)
        self._press(keys)

    def _press(self, keys: Sequence[Key | Pointer]) -> None:
        for ticks_now in self._machine.take(keys):
            self._stale = True
            if ticks_now:
                self._ticker.tick_now()
                self._follow_tick()

    def _heed(self, alert: Alert) -> None:
        if alert is Alert.CLOSED:
            self._machine.close()
        elif alert is Alert.LOOKED_AWAY:
            self._machine.interrupt()
        elif alert is Alert.FOCUS_LOST:
            self._machine.lose_focus()

    def _signalled(self, number: int) -> Sequence[Input]:
        if number in ENDING_SIGNALS:
            self.ended_by = number
            return (Alert.CLOSED,)
        if number == signal.SIGTSTP:
            self._suspend()
        elif number == signal.SIGCONT:  # after SIGSTOP, the shell may have used the screen
            self._display.close()
            self._open_display()
        else:
            return self._display.signalled(number)
        return (Alert.LOOKED_AWAY,)

    def _suspend(self) -> None:
        """Handle Ctrl-Z: give the terminal back, and stop until `fg`.

        If no shell is there to resume the game, do nothing, since closing the display would throw
        waiting keys away.
        """
        if os.getpgrp() == os.getsid(0):  # as for an ssh guest, or under `xterm -e`
            return
        self._ticker.run_at(None)
        self._display.close()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, self._note)
        self._open_display()

    def _open_display(self) -> None:
        """Open the display. A background job waits here for `fg`, or until it is killed."""
        while not any(number in ENDING_SIGNALS for number in self._signals):
            with suppress(InterruptedError):
                self._display.open()
                break
        self._signals[:] = [number for number in self._signals if number != signal.SIGCONT]

    def _note(self, number: int, _frame: object) -> None:
        self._signals.append(number)

    @contextmanager
    def _catching_signals(self) -> Iterator[int]:
        """Yield a descriptor that becomes readable on any signal."""
        reader, writer = os.pipe()
        os.set_blocking(reader, False)
        os.set_blocking(writer, False)
        old_wake_up = signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
        noted = (*ENDING_SIGNALS, signal.SIGTSTP, signal.SIGCONT, *self._display.signals)
        handlers = {number: signal.signal(number, self._note) for number in noted}
        # This handler is never removed, because a late SIGALRM would otherwise kill the process.
        signal.signal(signal.SIGALRM, self._ticker.on_alarm)
        try:
            yield reader
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
            signal.set_wakeup_fd(old_wake_up)
            os.close(reader)
            os.close(writer)
