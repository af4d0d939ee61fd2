"""Messages as lines of JSON, and the limits on them. docs/network.md has the protocol."""

import json

from snakeduel.formats.documents import Document, FormatError, member

PROTOCOL = "snakeduel"
VERSION = 1

LONGEST_FROM_GUEST = 1024
LONGEST_FROM_HOST = 8 * 1024 * 1024  # a whole board of the largest size
MESSAGES_A_SECOND = 200  # from one guest
SAVED_SECONDS = 10


def encode(kind: str, **fields: object) -> bytes:
    return json.dumps({"type": kind, **fields}, separators=(",", ":")).encode() + b"\n"


def greeting(kind: str, **fields: object) -> bytes:
    """Encode the first message in either direction, which names the protocol and its version."""
    return encode(kind, protocol=PROTOCOL, version=VERSION, **fields)


def check_greeting(message: Document, who: str) -> None:
    if message.get("protocol") != PROTOCOL:
        raise FormatError(f"the {who} does not speak snakeduel")
    if (version := member(message, "version", int)) != VERSION:
        raise FormatError(
            f"the {who} speaks version {version % 1000} of the protocol, not {VERSION}"
        )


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


def decode(line: bytes) -> Document:
    try:
        message = json.loads(line.decode())
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise FormatError("that is not a snakeduel message")
    return message


class RateLimit:
    """A token bucket. It allows bursts, since a host that was suspended reads a backlog."""

    def __init__(self, rate: float) -> None:
        self._rate = self._left = rate
        self._at: float | None = None

    def spend(self, now: float) -> bool:
        earned = 0 if self._at is None else (now - self._at) * self._rate
        self._left, self._at = min(SAVED_SECONDS * self._rate, self._left + earned), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
