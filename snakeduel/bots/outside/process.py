"""A bot's process, behind pipes that never block and never hold more than a stated amount."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from snakeduel.errors import UserError, reason

LONGEST_LINE = 64 * 1024
LARGEST_LOG = 1024 * 1024


class BotFailure(UserError):
    """The bot cannot go on. The message follows its name in a sentence."""


@cache
def _cleanup_process(_owner: int) -> "subprocess.Popen[bytes]":
    """One for each process that starts bots, since a forked worker may die alone."""
    script = Path(__file__).with_name("cleanup.py")
    return subprocess.Popen(
        [sys.executable, "-I", "-S", script],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def _tell_cleanup(group: int) -> None:
    if pipe := _cleanup_process(os.getpid()).stdin:
        with suppress(OSError):
            pipe.write(b"%d\n" % group)


class BotProcess:
    """A child process with its three pipes."""

    def __init__(self, command: list[str], log: Path) -> None:
        try:
            _cleanup_process(os.getpid())
            # In a session of its own it cannot reach the terminal, and its children die with it.
            pipe = subprocess.PIPE
            self._child = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise BotFailure(f"could not start {command[0]}: {reason(error)}") from None
        _tell_cleanup(self._child.pid)
        self._pipes = [p for p in (self._child.stdin, self._child.stdout, self._child.stderr) if p]
        self.writer, self.reader, self._errors = (pipe.fileno() for pipe in self._pipes)
        for descriptor in (self.writer, self.reader, self._errors):
            os.set_blocking(descriptor, False)
        self._log = log
        self.unsent = b""
        self._partial_line = b""

    def send(self, data: bytes = b"") -> None:
        """Write as much as the pipe will take. Call it again when `writer` is ready."""
        self.unsent += data
        try:
            self.unsent = self.unsent[os.write(self.writer, self.unsent) :]
        except BlockingIOError:
            pass
        except OSError:  # it has gone, and reading will say how
            self.unsent = b""

    def lines(self) -> list[bytes]:
        self.copy_log()
        try:
            data = os.read(self.reader, LONGEST_LINE)
        except BlockingIOError:
            return []
        if not data:
            raise BotFailure("stopped running")
        *lines, self._partial_line = (self._partial_line + data).split(b"\n")
        if len(self._partial_line) >= LONGEST_LINE:
            raise BotFailure("flooded its output")
        return lines

    def copy_log(self) -> None:
        """Move its stderr to the log, which starts again when it is full."""
        with suppress(OSError):
            if data := os.read(self._errors, LONGEST_LINE):
                self._log.parent.mkdir(parents=True, exist_ok=True)
                with self._log.open("ab") as log:
                    if log.tell() > LARGEST_LOG:
                        log.truncate(0)
                    log.write(data)

    def kill(self, grace_seconds: float = 0) -> int:
        """Return its exit status, which is negative for a signal."""
        with suppress(OSError):
            self._pipes[0].close()
        if grace_seconds:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(grace_seconds)
        with suppress(OSError):
            os.killpg(self._child.pid, signal.SIGKILL)
        status = self._child.wait()
        _tell_cleanup(self._child.pid)
        self.copy_log()
        for pipe in self._pipes[1:]:
            pipe.close()
        return status
