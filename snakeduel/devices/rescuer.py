"""Restores the terminal if the game is killed outright, as by `kill -9`.

A tiny shell process waits on a pipe. However the game dies, the pipe closes, and the process writes
to the terminal the last line that it was sent. Without that, the kitty keyboard protocol would stay
on, and Enter would not work in the shell.

The process then turns echo and line editing back on, since a shell such as dash does not. Other
shells set modes of their own, so it waits a moment, and acts only if the NOFLSH mode that the game
set is still on.
"""

import os
import signal
from contextlib import suppress

_PIPE = 9
_SCRIPT = f"""
trap '' HUP TTOU
while IFS= read -r line <&{_PIPE}; do last=$line; done
printf %s "$last"
sleep 0.1
exec 2>/dev/null
case $(stty -a) in *-noflsh*) ;; *) stty icanon echo iexten -noflsh ;; esac
"""


class Rescuer:
    """The rescuing process, and the escape sequence that it will write."""

    def __init__(self) -> None:
        self._pipe: int | None = None
        self._process = 0
        self._sequence: str | None = None

    def promise(self, sequence: str) -> None:
        """Have this sequence written if the game dies before `dismiss`. It must be one line."""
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
                file_actions=[(os.POSIX_SPAWN_DUP2, reader, _PIPE)],
                setpgroup=0,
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
        self._pipe = self._sequence = None
