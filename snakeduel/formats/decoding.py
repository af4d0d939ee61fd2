"""Bytes as people's editors save them, read as plain lines of text."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_EAST_ASIAN = ("cp932", "gb18030", "cp950", "cp949")
_LINE_END = re.compile("\r*\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]|\x1a\\Z")


def decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    start = data[:400]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) // 4:  # UTF-16 without a mark
        return data.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    # Legacy encodings cannot be told apart in general, but full-width walls give these away.
    for encoding in _EAST_ASIAN:
        if "＃＃＃".encode(encoding) in data:
            return data.decode(encoding, errors="replace")
    return data.decode("cp1252", errors="replace")


def lines_of(content: str | bytes) -> list[str]:
    text = decode(content) if isinstance(content, bytes) else content
    return _LINE_END.split(_INVISIBLE.sub("", text))
