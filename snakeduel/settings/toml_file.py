"""A TOML file as people type it, read and changed one statement at a time.

A statement that is not valid TOML is still read if its mistake is a common one, such as curly
quotes or `mode: duel`. A bad statement never affects the others. A change rewrites only the lines
of its own statement, and all other lines keep their bytes.
"""

import re
import tomllib
import unicodedata
from collections.abc import Container, Mapping
from contextlib import suppress
from textwrap import indent
from typing import Any, NamedTuple

from snakeduel.formats.decoding import (
    NOT_TEXT,
    Decoded,
    as_utf_8,
    is_garbled,
    lines_of,
    readings_of,
)
from snakeduel.formats.documents import FormatError
from snakeduel.text import printable

LONGEST_STATEMENT = 40  # lines

_WHOLE_LINE = re.compile(r"[^\r\n]*+(?:(?<!\r)\r*+\n|\r)|[^\r\n]+")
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

    @classmethod
    def read(cls, data: bytes) -> "TomlFile":
        """Read a file as UTF-8. If that gives complaints, use a guessed encoding if it reads more.

        UTF-8 is tried first even if some bytes do not fit it, because earlier releases wrote UTF-8
        values into files whose comments were in a code page.
        """
        file = cls(as_utf_8(data))
        if not file.complaints:
            return file
        return max(file, cls(readings_of(data)[0]), key=lambda reading: len(reading.values))

    def __init__(self, decoded: Decoded) -> None:
        self.guess = decoded.guess
        self.complaints: list[str] = []
        self._statements: dict[str, Statement] = {}  # by key, as `_plain_key` spells it
        self._first_fault = ""
        text, self._encoding = decoded
        self._mark = "\ufeff" if text.startswith("\ufeff") else ""
        self._raw_lines = _WHOLE_LINE.findall(text.removeprefix(self._mark))
        self._lines = ["\n".join(lines_of(line.rstrip("\r\n"))) for line in self._raw_lines]
        self._top_level_end = len(self._lines)
        number = 0
        while number < self._top_level_end:
            number = self._read_statement(number)

    @property
    def values(self) -> dict[str, Any]:
        return {key: statement.value for key, statement in self._statements.items()}

    def _read_statement(self, start: int) -> int:
        """Read the statement that starts on this line, and return the line after it."""
        if not self._lines[start].strip():
            return start + 1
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
            self._complain(start, f"{_plain_key(entry[1])[:40]} is not valid TOML", "the default")
        else:
            self._complain(start, "this is not valid TOML")
        return limit

    def _complain(self, line: int, cause: str, used_instead: str = "") -> None:
        fault = f"line {line + 1}: {cause}"
        self._first_fault = self._first_fault or fault
        self.complaints.append(f"{fault}; using {used_instead}" if used_instead else fault)

    def _furthest_end(self, start: int) -> int:
        """Return the line before which a value must end: the next entry, or the length limit."""
        most = min(len(self._lines), start + LONGEST_STATEMENT)
        entries = (number for number in range(start + 1, most) if _ENTRY.match(self._lines[number]))
        return next(entries, most)

    def _add(self, statement: Statement) -> None:
        key = _plain_key(statement.key)
        if statement.text.lstrip().startswith("["):  # the rest of the file belongs to tables
            self._top_level_end = statement.start
        if _is_garbled(statement.value):
            self._complain(statement.start, NOT_TEXT)
        elif key in self._statements and self._statements[key].key == statement.key:
            self._complain(statement.start, f"{printable(key)[:40]} is given again", "the first")
        else:
            self._statements[key] = statement

    def with_values(self, changes: Mapping[str, object], kept_as_comments: Container[str]) -> bytes:
        """Return the file's bytes with these values set.

        For each key in `kept_as_comments`, the old statement stays above the new one as a comment.
        Raise FormatError if the file has lines that could not be read.
        """
        import tomlkit

        if self.complaints:
            raise FormatError(self._first_fault)
        raw_lines = list(self._raw_lines)
        added = []
        for key, value in changes.items():
            if isinstance(value, list):  # so that a list of tables stays on its one line
                value, entries = tomlkit.array(), value
                value.extend(entries)
            if old := self._statements.get(key):
                if old.start >= self._top_level_end:
                    raise FormatError(f"line {old.start + 1}: {key} is a table, not a value")
                document = tomlkit.parse(old.text)
                document[old.key] = value
                text = tomlkit.dumps(document)
                if key in kept_as_comments:
                    text = indent(old.text, "# ") + "\n" + text
                emptied = [""] * (old.end - old.start - 1)
                raw_lines[old.start : old.end] = [self._as_line(text), *emptied]
            else:
                added.append(self._as_line(tomlkit.dumps({key: value})))
        before = raw_lines[: self._top_level_end]
        after = raw_lines[self._top_level_end :]
        top = "".join(before)
        if added and top and not top.endswith(("\n", "\r")):
            top += self._as_line("")
        return "".join([self._mark, top, *added, *after]).encode(self._encoding, "surrogateescape")

    def _as_line(self, text: str) -> str:
        """Return a statement with this file's line ends, and only characters that it can hold.

        If the file's encoding was guessed, a character that is already in the file is written with
        the same bytes, and any other that is not ASCII is escaped. So a wrong guess does no damage.
        """
        if self.guess:
            guessed = set("".join(self._raw_lines))
            text = "".join(c if c.isascii() or c in guessed else f"\\U{ord(c):08X}" for c in text)
        text = text.rstrip("\n") + "\n"
        is_from_windows = self._raw_lines and self._raw_lines[0].endswith("\r\n")
        return text.replace("\n", "\r\n") if is_from_windows else text


def _is_garbled(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_is_garbled, value.values() if isinstance(value, dict) else value))
    return is_garbled(str(value))


def _plain_key(key: str) -> str:
    return re.sub("[- ]", "_", key.strip().lower())


def _mended(line: str) -> str:
    """Return a line with its common mistakes corrected, so that TOML can read it.

    The mistakes are curly quotes, other kinds of comment, a colon for `=`, and words without
    quotes.
    """
    line = unicodedata.normalize("NFKC", line).translate(_STRAIGHT_QUOTES)
    if line.lstrip().startswith((";", "//", "```")):
        return f"#{line}"
    if not (entry := _ENTRY.fullmatch(line)):
        return line
    key = entry[1]
    value = entry[2].strip()
    comment = entry[3] or ""
    if _BARE_WORDS.fullmatch(value) and not _PLAIN_VALUE.fullmatch(value):
        return f'{key} = "{value}" {comment}'.rstrip()
    return f"{key} = {line[entry.start(2) :]}"
