"""Finding the grids in another game's file, without knowing what their characters mean."""

import re
from collections.abc import Callable
from typing import NamedTuple

from snakeduel.formats.maps.source import SourceLine

LEAST_SIDE = 3  # fewer rows or columns than this are not a grid
_NUMBERS = re.compile(r"[\s,;]*+\d[\d\s,;]*+")
_WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]{2}")  # three letters, but not a wall such as XXX
_ENTRY = re.compile(rf"\s*+{_WORD.pattern}\w*+ ?[:=] ?\w")  # such as "snake: 5"
_LIST_OF_NUMBERS = re.compile(r"\s*+\d++(?: \d++)++\s*+")


class Grid(NamedTuple):
    """Adjacent lines of a file, with one character for each cell."""

    rows: list[SourceLine]

    @property
    def width(self) -> int:
        return max(len(row.text) for row in self.rows)

    @property
    def place(self) -> str:
        first, last = self.rows[0].number, self.rows[-1].number
        return f"{self.width}x{len(self.rows)} at lines {first} to {last}"

    def leaves_out(self, lines: list[SourceLine]) -> bool:
        first, last = self.rows[0].number, self.rows[-1].number
        return any(text.strip() for number, text in lines if not first <= number <= last)


def grids_in(lines: list[SourceLine]) -> list[Grid]:
    """Return the largest block of lines that have one width, and any others drawn like it.

    A block takes in the lines beside it that are drawn like it too, since the rows of a Sokoban
    level, for example, end at their last wall.
    """
    lines = [line for line in lines if not _ENTRY.match(line.text)]
    blocks = [_without_captions(block) for block in _runs(lines, _have_one_width)]
    drawn = [block for block in blocks if len(block) >= LEAST_SIDE or not _is_caption(block[0])]
    largest = max(drawn, key=_size, default=[])
    marks = {mark for row in largest for mark in row.text.strip()}
    width = max((len(row.text.rstrip()) for row in largest), default=0)
    rows: list[SourceLine] = []
    for block in blocks:
        alike = [row for row in block if _is_drawn_with(marks, row, width, len(block))]
        rows += block if block is largest or (alike and len(block) >= LEAST_SIDE) else alike
    runs = [without_padding(run) for run in _runs(rows) if any(row.text.strip() for row in run)]
    grids = [Grid(cells) for run in runs if len(run) >= LEAST_SIDE and (cells := _cells(run))]
    return [grid for grid in grids if min(grid.width, len(grid.rows)) >= LEAST_SIDE]


def without_padding(lines: list[SourceLine]) -> list[SourceLine]:
    """Drop the blank lines around some rows, and the spaces that an editor left after them."""
    width = max(len(line.text.rstrip()) for line in lines)
    kept = [index for index, (_, text) in enumerate(lines) if text.strip() or len(text) >= width]
    rows = lines[kept[0] : kept[-1] + 1]
    if len({len(row.text) for row in rows}) == 1:
        return rows
    return [SourceLine(number, text.rstrip()) for number, text in rows]


def _runs(
    lines: list[SourceLine], belong_together: Callable[[str, str], bool] = lambda *_: True
) -> list[list[SourceLine]]:
    runs: list[list[SourceLine]] = []
    for line in lines:
        last = runs[-1][-1] if runs else None
        if last and last.number + 1 == line.number and belong_together(last.text, line.text):
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _have_one_width(one: str, other: str) -> bool:
    return len(one) == len(other) or len(one.rstrip()) == len(other.rstrip())


def _size(block: list[SourceLine]) -> tuple[bool, int]:
    """Return the key by which the largest block is chosen.

    A block with enough rows to be a grid comes first, so that one long line does not outweigh a
    small grid.
    """
    return len(block) >= LEAST_SIDE, sum(len(row.text.strip()) for row in block)


def _is_caption(line: SourceLine) -> bool:
    return bool(_WORD.search(line.text) or _NUMBERS.fullmatch(line.text))


def _without_captions(block: list[SourceLine]) -> list[SourceLine]:
    """Return a block without any title or size line that happens to be as wide as its grid.

    Such a line is recognised by having other characters than the rows have.
    """
    inside = {mark for row in block[1:-1] for mark in row.text}

    def is_row(line: SourceLine) -> bool:
        if _NUMBERS.fullmatch(line.text):
            return line.text.isdecimal() or 2 * len(set(line.text) - inside) < len(set(line.text))
        return not _WORD.search(line.text) or _is_drawn_with(inside, line, 0, 0)

    return [line for line in block if is_row(line)] if len(block) > LEAST_SIDE else block


def _is_drawn_with(marks: set[str], line: SourceLine, width: int, block_height: int) -> bool:
    ink = "".join(line.text.split())
    is_wide = 2 * len(line.text) > width
    if not ink:
        return is_wide  # a row of floor may have lost some of its spaces
    if _NUMBERS.fullmatch(line.text):  # it could be a size or a count
        return set(line.text.strip()) <= marks and (is_wide or block_height >= LEAST_SIDE)
    return {ink[0], ink[-1]} <= marks or 2 * sum(mark in marks for mark in ink) > len(ink)


def _cells(rows: list[SourceLine]) -> list[SourceLine]:
    """Return the rows with one character for each cell, so that `1,0,2` becomes `102`.

    Blank columns at the end are dropped. If the cells are numbers of several digits, this is not a
    grid that can be read, and no rows are returned.
    """
    width = max(len(row.text.rstrip()) for row in rows)
    rows = [SourceLine(number, text[:width]) for number, text in rows]
    for separator in ",;\t ":
        if all(set(row.text[1::2]) == {separator} for row in rows):
            return [SourceLine(number, text[::2]) for number, text in rows]
        table = [row.text.strip(f" {separator}").split(separator) for row in rows]
        fields = [field.strip() for row in table for field in row]
        if min(map(len, table)) >= LEAST_SIDE and len({*map(len, table)}) == 1 and all(fields):
            if max(map(len, fields)) == 1:
                return [
                    SourceLine(n, "".join(text.replace(separator, "").split())) for n, text in rows
                ]
            if any(map(str.isdecimal, fields)):
                return []
    return [] if all(_LIST_OF_NUMBERS.fullmatch(row.text) for row in rows) else rows
