"""What every map format shares: numbered lines, limits, and errors that say where."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from snakeduel.arena.grid import MAX_SIDE, Cell, GameMap
from snakeduel.errors import UserError
from snakeduel.formats.decoding import NOT_TEXT, Decoded, is_garbled, lines_of, readings_of
from snakeduel.text import label, printable

MAX_MAP_BYTES = 2 * 1024 * 1024
MAX_LINES = 5000  # that are not blank
_NO_CELL = re.compile("[^\0-\x7f·。─-◿⬛]")  # no grid that we read has such a character


class MapError(UserError, ValueError):
    """The error for a map that cannot be read. It is a ValueError.

    `cause` says what is wrong. `line` and `column` say where, and count from 1.

    >>> from snakeduel import MapError, parse_map
    >>> try:
    ...     parse_map("#1.?.2#")
    ... except MapError as error:
    ...     print(error.line, error.column, error.cause)
    1 4 '?' is not a cell...

    If no one line is at fault, as in an empty file, `line` is 0:

    >>> try:
    ...     parse_map("")
    ... except MapError as error:
    ...     print(error.line)
    0
    """

    def __init__(
        self,
        cause: str,
        line: int = 0,
        column: int = 1,
        source: str = "",
        cell: Cell | None = None,
        floor: str = ".",
    ) -> None:
        super().__init__(cause, line, column, source)
        self.cause = cause
        self.line = line
        self.column = column
        self.source = source
        self.cell = cell  # the map cell at fault, if there is one
        self.floor = floor  # what this format has for an empty cell

    def __str__(self) -> str:
        place = f"line {self.line}, column {self.column}" if self.line else ""
        return printable(": ".join(filter(None, (self.source, place, self.cause))))


class StrayCharacter(MapError):
    """A character that the format does not allow, which may be repeated all over the grid."""


class SourceLine(NamedTuple):
    """A line of a file, with its number from 1."""

    number: int
    text: str


@lru_cache(maxsize=1)  # a map is decoded to read it, and again to word its warning
def decode_map(data: bytes) -> Decoded:
    """Decode a map file, choosing the encoding that turns the most lines into valid cells.

    A short name alone cannot tell code pages apart, but the characters of a grid often can.
    """

    def lines_with_no_cell(decoded: Decoded) -> int:
        lines = lines_of(unicodedata.normalize("NFKC", decoded.text))
        return sum(bool(_NO_CELL.search(line)) for line in lines)

    likeliest, *others = readings_of(data)
    return min(likeliest, *others, key=lines_with_no_cell) if others else likeliest


@contextmanager
def reading(content: str | bytes, source: str) -> Iterator[list[SourceLine]]:
    """Yield a map's numbered lines, and add the file's name to any MapError raised in the block."""
    guess = ""
    try:
        if len(content) > MAX_MAP_BYTES:
            raise MapError("the file is larger than the limit of 2 MiB")
        if isinstance(content, bytes):
            decoded = decode_map(content)
            content = decoded.text
            guess = decoded.guess
            if is_garbled(content) and not guess:
                raise MapError(NOT_TEXT)
        yield _numbered_lines(content)
    except MapError as error:
        cause = f"{error.cause} ({guess})" if guess else error.cause
        raise MapError(cause, error.line, error.column, source, error.cell) from None


def with_guess(game_map: GameMap, content: str | bytes, source: str) -> GameMap:
    """Return the map with a warning, if the encoding of its file had to be guessed."""
    guess = decode_map(content).guess if isinstance(content, bytes) else ""
    if not guess:
        return game_map
    certain_name = game_map.name if game_map.name.isascii() else label(PurePath(source).stem)
    warnings = guess, *game_map.warnings
    return replace(game_map, guess=guess, certain_name=certain_name, warnings=warnings)


def _numbered_lines(content: str) -> list[SourceLine]:
    """The lines that are not empty, with full-width characters and odd spaces made plain."""
    lines = []
    filled = 0
    for number, text in enumerate(lines_of(content), 1):
        if text:
            lines.append(SourceLine(number, unicodedata.normalize("NFKC", text)))
            filled += not text.isspace()
            if filled > MAX_LINES:
                cause = f"the file has over {MAX_LINES} lines; the limit is {MAX_SIDE} rows"
                raise MapError(cause, number)
    if not filled:
        raise MapError("the file is empty")
    for number, text in lines:
        if "\0" in text:
            raise MapError("this is not a text file", number, text.index("\0") + 1)
    return lines


def check_size(rows: list[SourceLine], margin: int = 0) -> None:
    if len(rows) > MAX_SIDE:
        cause = f"the grid has {len(rows)} rows; the limit is {MAX_SIDE}"
        raise MapError(cause, rows[MAX_SIDE].number)
    for number, text in rows:
        if len(text) > MAX_SIDE:
            cause = f"the row is {len(text)} cells wide; the limit is {MAX_SIDE}"
            raise MapError(cause, number, margin + MAX_SIDE + 1)
