"""The one place where a file's bytes become text, however an editor saved them."""

from __future__ import annotations

import re
from math import inf
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp932", "cp950", "utf_16_le", "utf_16_be"]
_ASCII_BASED = [name for name in ENCODINGS if not name.startswith(("utf_16", "utf_32"))]
_LIKELY = 0.2  # charset_normalizer's default limit for `chaos`, its measure of garbled text
SAVE_AS_UTF_8 = "save it as UTF-8"

NOT_TEXT = f"it is not text in an encoding that snakeduel reads: {SAVE_AS_UTF_8}"
_BEFORE_COMMENT = re.compile(rb"""(?![ \t]*+;)(?:[^#"']|"[^"]*+"|'[^']*+'|["'])*+|""")
_UNDECODED = re.compile("[\udc80-\udcff]")
_LINE_END = re.compile("(?<!\r)\r*+\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]|\x1a\\Z")


class Decoded(NamedTuple):
    """Text and its encoding. `text.encode(encoding, "surrogateescape")` gives the bytes again."""

    text: str
    encoding: str


def decode(data: bytes, has_comments: bool = False) -> Decoded:
    """A byte that does not fit the encoding is kept as a surrogate, which `is_garbled` finds."""
    evidence, encoding = data, "utf_8"
    if has_comments and b"\0" not in data:
        # The game has written UTF-8 values into files whose comments were in a code page.
        values = (_BEFORE_COMMENT.findall(line)[0] for line in data.splitlines())
        evidence = b"\n".join(value for value in values if not value.isascii())
    if not evidence.isascii() or b"\0" in evidence:  # the library takes 30 ms to import
        from charset_normalizer import from_bytes

        candidates = ENCODINGS if b"\0" in evidence else _ASCII_BASED
        if readings := from_bytes(evidence, cp_isolation=candidates, threshold=inf):
            encoding = min(readings, key=_doubt).encoding
    if encoding in ("utf_16", "utf_32"):  # name the byte order, so that writing keeps it
        encoding += "_le" if data.startswith(b"\xff") else "_be"
    return Decoded(data.decode(encoding, "surrogateescape"), encoding)


def is_garbled(text: str) -> bool:
    return bool(_UNDECODED.search(text))


def _doubt(reading: CharsetMatch) -> tuple[float, int]:
    """Return a sort key that puts the likely readings first, in the order of ENCODINGS.

    Maps and names are not prose. The library's own `best()` takes the UTF-8 names in the sample
    two-encodings.toml for a code page.
    """
    is_utf_8 = reading.encoding == "utf_8" and b"\0" not in reading.raw
    return 0 if is_utf_8 else max(_LIKELY, reading.chaos), ENCODINGS.index(reading.encoding)


def lines_of(text: str) -> list[str]:
    return _LINE_END.split(_INVISIBLE.sub("", text))
