"""A part of the game that runs in a process of its own, and never outlives the game.

ssh and mDNS both need asyncio, which must not share a process with the tick. A helper reads one
line of JSON, its orders, from its standard input. It ends when that input closes, which happens
however the game ends.
"""

import json
import os
import select
import subprocess
import time
from collections.abc import Container, Sequence
from contextlib import suppress
from typing import Any

from snakeduel.app.service import Service
from snakeduel.children import python_command
from snakeduel.net.wire import LONGEST_FROM_HOST, LineSplitter

LEAVING_SECONDS = 2


class Helper(Service):
    """A running helper process. `latest` is the last line of JSON that it has printed."""

    def __init__(
        self, module: str, orders: dict[str, Any], descriptors: Sequence[int] = ()
    ) -> None:
        self._process = subprocess.Popen(
            python_command(module),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            pass_fds=descriptors,
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._input = self._process.stdin
        self._output = self._process.stdout
        unsent = json.dumps(orders).encode() + b"\n"
        with suppress(BrokenPipeError):  # a helper that has died is noticed when its output ends
            while unsent:  # the tick's signal can interrupt a long write
                unsent = unsent[self._input.write(unsent) :]
        self._lines = LineSplitter(LONGEST_FROM_HOST)
        self.latest: Any = None
        self.leaving_seconds: float = LEAVING_SECONDS

    @property
    def has_ended(self) -> bool:
        return self._output.closed

    def readers(self) -> list[int]:
        return [] if self.has_ended else [self._output.fileno()]

    def receive(self, readable: Container[int]) -> bool:
        if self.has_ended or self._output.fileno() not in readable:
            return False
        if not (data := os.read(self._output.fileno(), 65536)):
            self._output.close()
        for line in self._lines.feed(data):
            self.latest = json.loads(line)
        return True

    def wait(self, seconds: float) -> None:
        """Wait this long at most for the helper to print a whole line, or to end."""
        deadline = time.monotonic() + seconds
        before = self.latest
        while self.latest is before and (readers := self.readers()):
            left = max(0, deadline - time.monotonic())
            if not self.receive(select.select(readers, (), (), left)[0]):
                return

    def close(self) -> None:
        self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(self.leaving_seconds)
        self._process.kill()
        self._process.wait()
        self._output.close()
