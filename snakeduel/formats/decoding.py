"""The one place where a file's bytes become text, however an editor saved them."""

import re
from typing import NamedTuple

WIDE_UNICODE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]  # only these have zero bytes
CODE_PAGES = ["cp1252", "cp1251", "cp932", "cp950"]
SAVE_AS_UTF_8 = "save it as UTF-8"

NOT_TEXT = f"it is not text in an encoding that snakeduel reads: {SAVE_AS_UTF_8}"
_UNDECODED = re.compile("[\udc80-\udcff]")
_LINE_END = re.compile("(?<!\r)\r*+\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]|\x1a\\Z")


class Decoded(NamedTuple):
    """Text and its encoding. `text.encode(encoding, "surrogateescape")` gives the bytes again."""

    text: str
    encoding: str

    @property
    def guess(self) -> str:
        """A sentence for the user if the file was not Unicode, or else ""."""
        if self.encoding.startswith("utf"):
            return ""
        return f"the encoding was guessed to be {self.encoding}: to avoid that, {SAVE_AS_UTF_8}"


def as_utf_8(data: bytes) -> Decoded:
    """Decode bytes as UTF-8. An invalid byte is kept as a surrogate, which `is_garbled` finds."""
    return Decoded(data.decode("utf_8", "surrogateescape"), "utf_8")


def readings_of(data: bytes) -> list[Decoded]:
    """Return each way to decode the bytes, the likeliest first. There is always at least one.

    The game itself writes UTF-8, so valid UTF-8 is read as that, and nothing is guessed.
    """
    is_wide = b"\0" in data
    if not is_wide and not is_garbled((as_ours := as_utf_8(data)).text):
        return [as_ours]
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=WIDE_UNICODE if is_wide else CODE_PAGES, threshold=10)
    encodings = [match.encoding for match in found] or ["utf_8" if is_wide else CODE_PAGES[0]]
    return [_decoded(data, encoding) for encoding in encodings]


def _decoded(data: bytes, encoding: str) -> Decoded:
    if encoding in ("utf_16", "utf_32"):  # name the byte order, so that writing keeps it
        encoding += "_le" if data.startswith(b"\xff") else "_be"
    return Decoded(data.decode(encoding, "surrogateescape"), encoding)


def is_garbled(text: str) -> bool:
    return bool(_UNDECODED.search(text))


def lines_of(text: str) -> list[str]:
    if text.isascii() and "\r" not in text:  # as in most files, where this is ten times as quick
        return text.removesuffix("\x1a").split("\n")
    return _LINE_END.split(_INVISIBLE.sub("", text))
