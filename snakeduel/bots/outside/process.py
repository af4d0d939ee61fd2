"""A bot's process, behind pipes that never block and never hold more than a stated amount."""

import os
import select
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from snakeduel.bots.outside.log import BotLog
from snakeduel.errors import UserError, reason
from snakeduel.text import label

LONGEST_LINE = 64 * 1024
LONGEST_WAIT_SECONDS = 0.02


class BotFailure(UserError):
    """The bot cannot go on. The message is worded to follow the bot's name."""


class BotStopped(BotFailure):
    """The bot has closed its output, as it does when it exits."""


@cache
def _cleanup_process(_owner: int) -> "subprocess.Popen[bytes]":
    """Return the cleanup process for this process ID. A forked worker needs one of its own.

    The worker may die while its parent lives on.
    """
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

    def __init__(self, command: list[str], log: BotLog) -> None:
        # We keep the bot's end of its input too, to see whether it has read what was sent.
        self._input, self.writer = os.pipe()
        try:
            _cleanup_process(os.getpid())
            # In a session of its own it cannot reach the terminal, and its children die with it.
            pipe = subprocess.PIPE
            self._child = subprocess.Popen(
                command, stdin=self._input, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            os.close(self._input)
            os.close(self.writer)
            raise BotFailure(f"could not start {label(command[0])}: {reason(error)}") from None
        _tell_cleanup(self._child.pid)
        self._pipes = [p for p in (self._child.stdout, self._child.stderr) if p]
        self.reader, self._errors = (pipe.fileno() for pipe in self._pipes)
        for descriptor in (self.writer, self.reader, self._errors):
            os.set_blocking(descriptor, False)
        self._log = log
        self.unsent = b""
        self._partial_line = b""

    def send(self, data: bytes = b"") -> None:
        """Write as much as the pipe will take. Call it again when `writer` is ready."""
        self.unsent += data
        with suppress(BlockingIOError):
            self.unsent = self.unsent[os.write(self.writer, self.unsent) :]

    @property
    def has_unread_input(self) -> bool:
        return bool(self.unsent or select.select([self._input], (), (), 0)[0])

    def wait(self, seconds: float) -> None:
        """Wait for output or for room to write. It returns early, so that stderr is drained too."""
        writers = [self.writer] if self.unsent else []
        select.select([self.reader], writers, (), min(seconds, LONGEST_WAIT_SECONDS))

    def lines(self) -> list[bytes]:
        self.copy_log()
        try:
            data = os.read(self.reader, LONGEST_LINE)
        except BlockingIOError:
            return []
        if not data:
            raise BotStopped("stopped running")
        *lines, self._partial_line = (self._partial_line + data).split(b"\n")
        if len(self._partial_line) >= LONGEST_LINE:
            raise BotFailure("flooded its output")
        return lines

    def copy_log(self) -> None:
        with suppress(OSError):
            self._log.add_stderr(os.read(self._errors, LONGEST_LINE))

    def kill(self, grace_seconds: float = 0) -> int:
        """Kill the process group, and return the bot's exit status (negative for a signal)."""
        os.close(self.writer)
        os.close(self._input)
        if grace_seconds:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(grace_seconds)
        with suppress(OSError):
            os.killpg(self._child.pid, signal.SIGKILL)
        status = self._child.wait()
        _tell_cleanup(self._child.pid)
        self.copy_log()
        self._log.end_stderr()
        for pipe in self._pipes:
            pipe.close()
        return status
