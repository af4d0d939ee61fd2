"""A TOML file as people type it, read and changed one statement at a time.

A statement that TOML refuses is mended for reading, if its slip is a common one. That never affects
another statement, and a change rewrites only its own lines: all others keep their bytes.
"""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from snakeduel.formats.decoding import EncodingError, decode, lines_of
from snakeduel.formats.documents import FormatError
from snakeduel.text import printable

LONGEST_STATEMENT = 40  # lines

_ENTRY = re.compile(r"\s*([A-Za-z_-]+)\s*[=:]\s*([^#]*)(#.*)?")
_BARE_WORDS = re.compile(r"[\w./-][\w ./,%-]*")
_PLAIN_VALUE = re.compile(r"[1-9]\d*|true|false")
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')


class Statement(NamedTuple):
    """One `key = value`, on the lines from `start` up to `end`, counted from 0."""

    start: int
    end: int
    text: str  # valid TOML
    key: str  # as it is spelt
    value: Any


class TomlFile:
    """The top-level values of a file, with a complaint for each line that cannot be read."""

    def __init__(self, data: bytes) -> None:
        self.complaints: list[str] = []
        self._statements: dict[str, Statement] = {}  # by plain key
        self._mark, self._encoding, self._raw_lines = _split(data)
        self._lines = [self._text_of(number) for number in range(len(self._raw_lines))]
        self._top_level_end = len(self._lines)
        number = 0
        while number < self._top_level_end:
            number = self._read_statement(number)

    @property
    def values(self) -> dict[str, Any]:
        return {key: statement.value for key, statement in self._statements.items()}

    def _text_of(self, number: int) -> str:
        raw = self._raw_lines[number]
        if self._encoding:
            text = raw.decode(self._encoding)
        elif raw.lstrip().startswith(b"#"):
            text = ""
        else:
            try:
                text = decode(raw).text
            except EncodingError as error:
                self.complaints.append(f"line {number + 1}: {error}")
                text = ""
        return "\n".join(lines_of(text.rstrip("\r\n")))

    def _read_statement(self, start: int) -> int:
        """Return the line after it."""
        entry = _ENTRY.match(_mended(self._lines[start]))
        limit = self._furthest_end(start) if "=" in _mended(self._lines[start]) else start + 1
        for lines in (self._lines[start:limit], [_mended(x) for x in self._lines[start:limit]]):
            for count in range(1, len(lines) + 1):
                text = "\n".join(lines[:count])
                with suppress(ValueError, RecursionError):
                    for key, value in tomllib.loads(text).items():
                        self._add(Statement(start, start + count, text, key, value))
                    return start + count
        if entry:
            cause = f"{_plain_key(entry[1])[:40]} is not valid TOML; using the default"
        else:
            cause = "this is not valid TOML"
        self.complaints.append(f"line {start + 1}: {cause}")
        return limit

    def _furthest_end(self, start: int) -> int:
        """A value can run over several lines, but not into the next entry."""
        most = min(len(self._lines), start + LONGEST_STATEMENT)
        entries = (number for number in range(start + 1, most) if _ENTRY.match(self._lines[number]))
        return next(entries, most)

    def _add(self, statement: Statement) -> None:
        key = _plain_key(statement.key)
        if statement.text.lstrip().startswith("["):  # the rest of the file belongs to tables
            self._top_level_end = statement.start
        if key in self._statements and self._statements[key].key == statement.key:
            cause = f"{printable(key)[:40]} is given again; using the first"
            self.complaints.append(f"line {statement.start + 1}: {cause}")
        else:
            self._statements[key] = statement

    def with_values(self, changes: Mapping[str, object]) -> bytes:
        """Return the file with these values in it. One that was not read in full is refused."""
        import tomlkit

        if self.complaints:
            raise FormatError(self.complaints[0].partition("; using")[0])
        raw_lines, added = list(self._raw_lines), []
        for key, value in changes.items():
            if old := self._statements.get(key):
                if old.start >= self._top_level_end:
                    raise FormatError(f"line {old.start + 1}: {key} is a table, not a value")
                document = tomlkit.parse(old.text)
                document[old.key] = value
                emptied = [b""] * (old.end - old.start - 1)
                raw_lines[old.start : old.end] = [self._encoded(tomlkit.dumps(document)), *emptied]
            else:
                added.append(self._encoded(tomlkit.dumps({key: value})))
        before, after = raw_lines[: self._top_level_end], raw_lines[self._top_level_end :]
        top = b"".join(before)
        if added and top and not top.endswith((self._bytes("\n"), self._bytes("\r"))):
            top += self._encoded("")
        return b"".join([self._mark, top, *added, *after])

    def _encoded(self, text: str) -> bytes:
        """A statement, with the line ends and the encoding of this file."""
        if not self._encoding:  # escapes mean the same in any of them
            text = "".join(c if c.isascii() else f"\\U{ord(c):08X}" for c in text)
        windows = self._raw_lines and self._raw_lines[0].endswith(self._bytes("\r\n"))
        text = text.rstrip("\n") + "\n"
        return self._bytes(text.replace("\n", "\r\n") if windows else text)

    def _bytes(self, text: str) -> bytes:
        return text.encode(self._encoding or "ascii", errors="replace")


def _split(data: bytes) -> tuple[bytes, str, list[bytes]]:
    """Return any byte order mark, the encoding if it is Unicode, and the lines with their ends.

    Other files are decoded a line at a time, since one stray byte must not garble every name.
    """
    with suppress(EncodingError):
        text, encoding = decode(data)
        lines = re.findall(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text)
        for exact in ("utf_8", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"):
            body = text.encode(exact)
            # In UTF-16 and UTF-32 every `=` comes with a zero byte.
            is_plausible = exact == "utf_8" or b"\0" in body
            if exact.startswith(encoding) and is_plausible and data.endswith(body):
                return data.removesuffix(body), exact, [line.encode(exact) for line in lines]
    return b"", "", data.splitlines(keepends=True)


def _plain_key(key: str) -> str:
    return re.sub("[- ]", "_", key.strip().lower())


def _mended(line: str) -> str:
    """Forgive curly quotes, other kinds of comment, a colon for `=`, and words without quotes."""
    line = unicodedata.normalize("NFKC", line).translate(_STRAIGHT_QUOTES)
    if line.lstrip().startswith((";", "//", "```")):
        return f"#{line}"
    if not (entry := _ENTRY.fullmatch(line)):
        return line
    key, value, comment = entry[1], entry[2].strip(), entry[3] or ""
    if _BARE_WORDS.fullmatch(value) and not _PLAIN_VALUE.fullmatch(value):
        return f'{key} = "{value}" {comment}'.rstrip()
    return f"{key} = {line[entry.start(2) :]}"
