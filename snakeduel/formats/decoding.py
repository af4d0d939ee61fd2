"""Bytes as people's editors save them, read as plain lines of text."""

from __future__ import annotations

import re
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from snakeduel.errors import UserError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp932", "cp950", "utf_16_le", "utf_16_be"]
_LIKELY = 0.2  # the library's own limit, on its scale of how garbled a text looks
SAVE_AS_UTF_8 = "save it as UTF-8"

_LINE_END = re.compile("\r*\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]|\x1a\\Z")


class EncodingError(UserError):
    """The bytes are in none of the encodings that we read."""


class Decoded(NamedTuple):
    """Text, and the encoding that it was in."""

    text: str
    encoding: str


def decode(data: bytes) -> Decoded:
    if data.isascii() and b"\0" not in data:  # a library of thousands is read at every search
        return Decoded(data.decode(), "utf_8")
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf)
    if not readings:
        raise EncodingError(f"it is not text in an encoding that snakeduel reads: {SAVE_AS_UTF_8}")
    reading = min(readings, key=_doubt)
    return Decoded(str(reading), reading.encoding)


def _doubt(reading: CharsetMatch) -> tuple[float, int]:
    """Maps and names are not prose, so the library's own ranking garbles some: prefer our order."""
    is_utf_8 = reading.encoding == "utf_8" and b"\0" not in reading.raw
    return 0 if is_utf_8 else max(_LIKELY, reading.chaos), ENCODINGS.index(reading.encoding)


def lines_of(text: str) -> list[str]:
    return _LINE_END.split(_INVISIBLE.sub("", text))
