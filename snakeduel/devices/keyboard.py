"""The terminal's keyboard: reading it a key at a time, and restoring its modes afterwards."""

from __future__ import annotations

import errno
import locale
import os
import re
import select
import signal
import termios
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from snakeduel.devices.display import Alert, Display, Input
from snakeduel.devices.key_decoder import SEQUENCE_DELAY, KeyDecoder
from snakeduel.devices.key_names import Answer, Heard, KeyNames
from snakeduel.devices.rescuer import Rescuer
from snakeduel.devices.terminfo import describe_terminal
from snakeduel.errors import UserError
from snakeduel.input.keys import SAVE, SHORTCUTS, UNDO, Key
from snakeduel.input.repeats import RepeatGuesser

if TYPE_CHECKING:
    from blessed import Terminal

STDIN = 0
_IFLAG = 0
_LFLAG = 3
_CC = 6
# What Ctrl-Z and Ctrl-S do while the view does not take shortcuts. Under the kitty protocol the
# kernel does not see these keys, so the game has to act on them itself.
_AS_IN_A_TERMINAL: dict[str, Heard] = {UNDO: signal.SIGTSTP, SAVE: Alert.LOOKED_AWAY}
_CURSOR_ANSWER = re.compile(rb"\x1b\[\d+;\d+R")


class Keyboard:
    """Standard input, in the mode that gives each key at once."""

    def __init__(self, term: Terminal) -> None:
        if not os.isatty(STDIN):
            raise UserError("there is no terminal to read keys from: run it in a terminal")
        self._decoder = KeyDecoder(
            KeyNames(term).meaning_of, locale.getpreferredencoding(), _escape_delay()
        )
        self._saved: list[Any] | None = None
        self._deadline: float | None = None
        self._takes_shortcuts = False
        self.rescuer = Rescuer()

    def open(self) -> None:
        _wait_for_foreground()
        self.rescuer.promise("")
        self._saved = self._saved or termios.tcgetattr(STDIN)
        modes = termios.tcgetattr(STDIN)
        modes[_LFLAG] &= ~(termios.ICANON | termios.ECHO | termios.IEXTEN)
        # Without NOFLSH, Ctrl-C would cut the last frame off in the middle of a sequence.
        modes[_LFLAG] |= termios.ISIG | termios.NOFLSH
        modes[_CC][termios.VMIN] = 1
        modes[_CC][termios.VTIME] = 0
        termios.tcsetattr(STDIN, termios.TCSANOW, modes)

    def take_shortcuts(self, is_wanted: bool) -> None:
        """Choose whether Ctrl-Z and Ctrl-S arrive as keys.

        If they do not, the kernel handles them as usual, by suspending the game or stopping output.
        """
        if is_wanted == self._takes_shortcuts or not self._saved:
            return
        self._takes_shortcuts = is_wanted
        with suppress(termios.error, OSError):  # it may have hung up
            modes = termios.tcgetattr(STDIN)
            if is_wanted:
                modes[_IFLAG] &= ~termios.IXON
                modes[_CC][termios.VSUSP] = os.fpathconf(STDIN, "PC_VDISABLE")
            else:
                modes[_IFLAG] |= self._saved[_IFLAG] & termios.IXON
                modes[_CC][termios.VSUSP] = self._saved[_CC][termios.VSUSP]
            termios.tcsetattr(STDIN, termios.TCSANOW, modes)

    def undo_ctrl_s(self) -> None:
        with suppress(termios.error):
            modes = termios.tcgetattr(STDIN)
            modes[_IFLAG] &= ~termios.IXON
            termios.tcsetattr(STDIN, termios.TCSANOW, modes)

    def close(self) -> None:
        saved, self._saved = self._saved, None
        self._takes_shortcuts = False
        if saved:
            with suppress(termios.error):  # a terminal that hung up needs no restoring
                termios.tcflush(STDIN, termios.TCIFLUSH)  # steering keys must not reach the shell
                termios.tcsetattr(STDIN, termios.TCSANOW, saved)
        self.rescuer.dismiss()

    def skip_to_cursor_answer(self, seconds: float) -> int:
        """Discard input until the terminal reports its cursor's position, or the time is up.

        Return the number of such reports that arrived.
        """
        deadline = time.monotonic() + seconds
        skipped = self._decoder.take_unfinished()
        with suppress(OSError):  # it may have hung up
            while not _CURSOR_ANSWER.search(skipped) and (left := deadline - time.monotonic()) > 0:
                if select.select([STDIN], (), (), left)[0]:
                    if not (data := os.read(STDIN, 4096)):
                        break
                    skipped = skipped[-32:] + data
        self._deadline = None
        return len(_CURSOR_ANSWER.findall(skipped))

    @property
    def timeout(self) -> float | None:
        return self._deadline and max(0.0, self._deadline - time.monotonic())

    def read(self) -> list[Input | Answer]:
        decoder = self._decoder
        if select.select([STDIN], (), (), 0)[0]:
            try:
                data = os.read(STDIN, 4096)
            except BlockingIOError:
                return []
            except OSError:
                data = b""
            if not data:
                return [Alert.CLOSED]
            was_in_vain = decoder.is_waiting_in_vain
            heard = decoder.feed(data)
            if was_in_vain and decoder.is_waiting_in_vain and self.timeout == 0:
                decoder.give_up()
            elif was_in_vain and decoder.is_waiting_in_vain and not heard:
                return []
        elif self.timeout == 0:
            heard = decoder.give_up()
        else:
            return []
        self._deadline = None if decoder.patience is None else time.monotonic() + decoder.patience
        if not self._takes_shortcuts:
            heard = [*_without_shortcuts(heard)]
        for number in heard:
            if isinstance(number, signal.Signals):
                os.killpg(os.getpgrp(), number)  # the whole job, as the kernel would
        return [event for event in heard if not isinstance(event, signal.Signals)]


def _without_shortcuts(heard: list[Heard]) -> Iterator[Heard]:
    for event in heard:
        if not isinstance(event, Key) or event.name not in SHORTCUTS:
            yield event
        elif event.name in _AS_IN_A_TERMINAL and not event.is_repeat:
            yield _AS_IN_A_TERMINAL[event.name]


def _escape_delay() -> float:
    """Return the seconds to wait before a lone Esc counts as the Esc key.

    $ESCDELAY sets this in milliseconds, as it does for curses.
    """
    text = os.environ.get("ESCDELAY", "")
    return int(text) / 1000 if text.isdecimal() and len(text) <= 5 else SEQUENCE_DELAY


class KeyboardDisplay(Display):
    """A display whose keys come from the terminal."""

    readers = (STDIN,)

    def __init__(self) -> None:
        self._term = describe_terminal()
        self._keyboard = Keyboard(self._term)
        self._repeats = RepeatGuesser()

    def read(self) -> list[Input]:
        inputs: list[Input] = []
        for event in self._keyboard.read():
            if isinstance(event, Answer):
                inputs += self._answered(event.sequence)
            elif isinstance(event, Key) and not self._is_told_of_repeats:
                inputs.append(self._repeats.judged(event, time.monotonic()))
            else:
                inputs.append(event)
        return inputs

    @property
    def _is_told_of_repeats(self) -> bool:
        return False

    def _answered(self, sequence: str) -> list[Input]:
        return []

    @property
    def timeout(self) -> float | None:
        return self._keyboard.timeout


def _wait_for_foreground() -> None:
    """If the game is a background job, stop here until it is brought to the foreground.

    Otherwise it would save the shell's terminal modes as the ones to restore.
    """
    try:
        termios.tcdrain(STDIN)
    except termios.error as error:
        if error.args[0] == errno.EINTR:
            raise InterruptedError from None
        raise UserError("the terminal has been closed or disconnected") from None
