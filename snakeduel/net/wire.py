"""The limits on the size and rate of messages, and the greeting that is sent unencrypted."""

import json
from contextlib import suppress

from snakeduel.formats.documents import FormatError

VERSION = 4
LONGEST_FROM_GUEST = 1024
LONGEST_FROM_HOST = 16 * 1024 * 1024  # a whole board of the largest size
MESSAGES_A_SECOND = 200  # from one guest
SAVED_SECONDS = 10


def greeting(version: int = VERSION, kind: str = "hello", **fields: str) -> bytes:
    """Return the first line of a connection. Every version can read it, so it must never change."""
    message = {"type": kind, "protocol": "snakeduel", "version": version, **fields}
    return json.dumps(message).encode() + b"\n"


def version_in(line: bytes) -> int | None:
    """Return the version that a greeting names, or None if the line is no greeting."""
    with suppress(ValueError, RecursionError):
        match json.loads(line):
            case {"protocol": "snakeduel", "version": int(version)}:
                return version
    return None


def upgrade_advice(guests_version: int, hosts_version: int) -> str:
    if guests_version < hosts_version:
        return "the host has a newer snakeduel: upgrade yours to join"
    return "the host has an older snakeduel: ask them to upgrade it"


class LineSplitter:
    """Cuts a stream of bytes into lines of a limited length."""

    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._partial = bytearray()

    def feed(self, data: bytes) -> list[bytes]:
        """Return the lines that these bytes complete."""
        *lines, rest = data.split(b"\n")
        if lines:
            lines[0] = bytes(self._partial) + lines[0]
            self._partial.clear()
        self._partial += rest
        if any(len(line) > self._longest for line in (*lines, self._partial)):
            raise FormatError(f"a message is longer than the limit of {self._longest} bytes")
        return lines


class RateLimit:
    """A token bucket. It allows bursts, since a host that was suspended reads a backlog."""

    def __init__(self, rate: float) -> None:
        self._rate = self._left = rate
        self._at: float | None = None

    def spend(self, now: float) -> bool:
        earned = 0 if self._at is None else (now - self._at) * self._rate
        self._left = min(SAVED_SECONDS * self._rate, self._left + earned)
        self._at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
