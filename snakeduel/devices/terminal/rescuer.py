"""Gives the terminal back if the game is killed outright, as by `kill -9`.

A tiny process waits on a pipe. However the game dies, the pipe closes, and the process writes the
last line that it was sent. Without that, the kitty keyboard protocol would leave Enter dead.
"""

import os
import signal
from contextlib import suppress

_SCRIPT = 'while IFS= read -r line; do last=$line; done; printf %s "$last"'


class Rescuer:
    """The process, and what it will write."""

    def __init__(self) -> None:
        self._pipe: int | None = None
        self._process = 0
        self._sequence = ""

    def promise(self, sequence: str) -> None:
        """Have this written if the game dies before `dismiss`. It must have no line break."""
        if sequence != self._sequence:
            self._sequence = sequence
            with suppress(OSError):  # the game can do without
                self._pipe = self._pipe or self._start()
                os.write(self._pipe, f"{sequence}\n".encode())

    def _start(self) -> int:
        reader, writer = os.pipe()
        try:
            # In a process group of its own, so that killing the whole job spares it.
            self._process = os.posix_spawn(
                "/bin/sh",
                ["sh", "-c", _SCRIPT],
                {},
                file_actions=[(os.POSIX_SPAWN_DUP2, reader, 0)],
                setpgroup=0,
                setsigmask=[signal.SIGHUP, signal.SIGTTOU],
            )
        finally:
            os.close(reader)
        return writer

    def dismiss(self) -> None:
        if self._pipe is not None:
            with suppress(OSError):
                os.kill(self._process, signal.SIGKILL)
                os.waitpid(self._process, 0)
            os.close(self._pipe)
        self._pipe, self._sequence = None, ""
