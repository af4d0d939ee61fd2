"""The terminal's keyboard: taking it a key at a time, and giving it back as it was."""

import errno
import locale
import os
import select
import termios
import time
from contextlib import suppress
from typing import Any

from snakeduel.devices.display import Alert, Display, Input
from snakeduel.devices.key_decoder import KeyDecoder
from snakeduel.errors import UserError

STDIN = 0
_IFLAG, _LFLAG, _CC = 0, 3, 6


class Keyboard:
    """Standard input, in the mode that gives each key at once."""

    def __init__(self) -> None:
        if not os.isatty(STDIN):
            raise UserError("there is no terminal to read keys from: run it in a terminal")
        self._decoder = KeyDecoder(locale.getpreferredencoding())
        self._saved: list[Any] | None = None
        self._deadline: float | None = None

    def open(self) -> None:
        _wait_for_foreground()
        self._saved = self._saved or termios.tcgetattr(STDIN)
        modes = termios.tcgetattr(STDIN)
        modes[_LFLAG] &= ~(termios.ICANON | termios.ECHO | termios.IEXTEN)
        # Without NOFLSH, Ctrl-C would cut the last frame off in the middle of a sequence.
        modes[_LFLAG] |= termios.ISIG | termios.NOFLSH
        modes[_CC][termios.VMIN], modes[_CC][termios.VTIME] = 1, 0
        termios.tcsetattr(STDIN, termios.TCSANOW, modes)

    def undo_ctrl_s(self) -> None:
        with suppress(termios.error):
            modes = termios.tcgetattr(STDIN)
            modes[_IFLAG] &= ~termios.IXON
            termios.tcsetattr(STDIN, termios.TCSANOW, modes)

    def close(self) -> None:
        saved, self._saved = self._saved, None
        if saved:
            with suppress(termios.error):  # a terminal that hung up needs no restoring
                termios.tcflush(STDIN, termios.TCIFLUSH)  # steering keys must not reach the shell
                termios.tcsetattr(STDIN, termios.TCSANOW, saved)

    @property
    def timeout(self) -> float | None:
        return self._deadline and max(0.0, self._deadline - time.monotonic())

    def read(self) -> list[Input]:
        if not select.select([STDIN], (), (), 0)[0]:
            if self.timeout != 0:
                return []
            self._deadline = None
            return [*self._decoder.give_up()]
        try:
            data = os.read(STDIN, 4096)
        except BlockingIOError:
            return []
        except OSError:
            data = b""
        if not data:
            return [Alert.CLOSED]
        was_waiting = self._decoder.patience
        keys = self._decoder.feed(data)
        patience = self._decoder.patience
        # Keys that keep coming must not keep an endless sequence open.
        if keys or patience != was_waiting:
            self._deadline = patience and time.monotonic() + patience
        return [*keys]


class KeyboardDisplay(Display):
    """A display whose keys come from the terminal."""

    readers = (STDIN,)

    def __init__(self) -> None:
        self._keyboard = Keyboard()

    def read(self) -> list[Input]:
        return self._keyboard.read()

    @property
    def timeout(self) -> float | None:
        return self._keyboard.timeout


def _wait_for_foreground() -> None:
    """A job in the background stops here, before it can mistake the shell's modes for its own."""
    try:
        termios.tcdrain(STDIN)
    except termios.error as error:
        if error.args[0] == errno.EINTR:
            raise InterruptedError from None
        raise UserError("the terminal has gone") from None
