"""Reading any grid by a legend, and the legend to offer when a file is refused or doubted."""

import shlex
import unicodedata
from collections import Counter
from dataclasses import replace
from itertools import dropwhile, groupby
from typing import NamedTuple

from snakeduel.arena.grid import PLAYER_DIGITS, GameMap
from snakeduel.formats.maps.header import Header
from snakeduel.formats.maps.native import map_from_rows
from snakeduel.formats.maps.source import MAX_LINES, MapError, SourceLine, check_size
from snakeduel.text import counted, listed

ALWAYS_FLOOR = ". "
MOST_MARKS = 12  # a file with more kinds of character is not a grid
LEAST_ROWS = 3  # for a block of lines to count as a grid of its own


class Legend(NamedTuple):
    """How to read a grid. Without `wall`, what is left of the file is read as usual."""

    wall: str = ""
    floor: str = ""
    skip: int = 0

    @property
    def flags(self) -> str:
        words = ["--skip", str(self.skip)] if self.skip else []
        for flag, marks in (("--wall", self.wall), ("--floor", self.floor)):
            if marks:  # a value that starts with a dash would look like a flag
                words += [f"{flag}={marks}"] if marks.startswith("-") else [flag, marks]
        return shlex.join(words)

    @property
    def in_words(self) -> str:
        floor = f" and {', '.join(self.floor)} as floor" if self.floor else ""
        return f"with {', '.join(self.wall)} as wall{floor}"


def after_skipping(lines: list[SourceLine], legend: Legend) -> list[SourceLine]:
    kept = [line for line in lines if line.number > legend.skip]
    if not any(line.text.strip() for line in kept):
        raise MapError(f"nothing is left after skipping {counted(legend.skip, 'line')}")
    return kept


def read_by_legend(lines: list[SourceLine], legend: Legend) -> GameMap:
    """Every line from the first row to the last is a row, and every character is a cell."""
    wall, floor = (unicodedata.normalize("NFKC", marks) for marks in legend[:2])
    if both := set(wall) & set(floor):
        raise MapError(f"the legend has {min(both)!r} as both wall and floor")
    rows = _rows(after_skipping(lines, legend))
    check_size(rows)
    cells = {mark: mark for mark in PLAYER_DIGITS} | dict.fromkeys(ALWAYS_FLOOR + floor, ".")
    cells |= dict.fromkeys(wall, "#")
    for y, (number, text) in enumerate(rows):
        if unknown := [x for x, mark in enumerate(text) if mark not in cells]:
            cause = f"{text[unknown[0]]!r} is not in the legend: add it to --wall or --floor"
            raise MapError(cause, number, unknown[0] + 1, cell=(unknown[0], y))
    width = max(len(row.text) for row in rows)
    drawn = [
        SourceLine(n, "".join(map(cells.__getitem__, text)) or "." * width) for n, text in rows
    ]
    return replace(map_from_rows(Header(), drawn), read_as=f"a grid, by {legend.flags}")


def _rows(lines: list[SourceLine]) -> list[SourceLine]:
    width = max(len(line.text.rstrip()) for line in lines)
    numbers = [n for n, text in lines if text.strip() or len(text) >= width]
    texts = dict(lines)
    last = min(numbers[-1], numbers[0] + MAX_LINES)
    rows = [SourceLine(n, texts.get(n, "")) for n in range(numbers[0], last + 1)]
    if len({len(row.text) for row in rows}) == 1:
        return rows
    return [SourceLine(number, text.rstrip()) for number, text in rows]  # spaces left by an editor


def marks_in(lines: list[SourceLine], skip: int) -> str:
    """Return the characters that a legend must explain, the commonest first."""
    counts = Counter("".join(text.rstrip() for number, text in lines if number > skip))
    is_spawn = {mark: counts[mark] == 1 for mark in PLAYER_DIGITS}
    return "".join(
        m for m, _ in counts.most_common() if m not in ALWAYS_FLOOR and not is_spawn.get(m)
    )


def legend_to_offer(lines: list[SourceLine]) -> Legend | None:
    """The one rule: a mark that alone forms the border is wall, and any other mark is floor."""
    filled = [SourceLine(number, text.rstrip()) for number, text in lines if text.strip()]
    rows = list(dropwhile(lambda row: len(row.text) != len(filled[-1].text), filled))
    texts = [row.text for row in rows]
    if len(rows) < LEAST_ROWS or len({*map(len, texts)}) > 1:
        return None
    skip = rows[0].number - 1 if rows != filled else 0
    border = {*texts[0], *texts[-1]} | {t[n] for t in texts for n in (0, -1)}
    inside = Counter("".join(text[1:-1] for text in texts[1:-1])).most_common(1)
    marks, wall = marks_in(lines, skip), "".join(border - {*ALWAYS_FLOOR})
    # A mark that fills most of the inside too is an open floor, with no border at all.
    if len(wall) != 1 or not inside or inside[0][0] == wall or not census(lines, skip):
        return None
    legend = Legend(wall, marks.replace(wall, ""), skip)
    try:
        read_by_legend(lines, legend)
    except MapError:
        return None
    return legend


def census(lines: list[SourceLine], skip: int = 0) -> str:
    """Return a grid's marks with their counts, or "" if the file does not look like a grid."""
    texts, marks = [text for number, text in lines if number > skip], marks_in(lines, skip)
    if len(texts) < 2 or len(marks) > MOST_MARKS or not marks.isprintable():
        return ""
    return ", ".join(f"{mark} ×{sum(text.count(mark) for text in texts)}" for mark in marks)


def more_than_one_grid(lines: list[SourceLine]) -> MapError | None:
    """Return an error if the file has separate blocks of rows that each have a wall on top."""
    starts = []
    filled = [SourceLine(number, text.rstrip()) for number, text in lines if text.strip()]
    # Within a run of adjacent lines, a line's number less its index stays the same.
    runs = groupby(
        enumerate(filled), key=lambda pair: (pair[1].number - pair[0], len(pair[1].text))
    )
    for _, run in runs:
        rows = [row for _, row in run]
        # A title may happen to be as wide as its grid.
        tops = [row for row in rows[:2] if len({*row.text, *rows[-1].text} - {" "}) == 1]
        if len(rows) >= LEAST_ROWS and tops:
            starts.append(tops[0].number)
    if len(starts) < 2:
        return None
    places = listed([str(number) for number in starts[:4]])
    cause = (
        f"there is more than one grid, starting at lines {places}: put each in a file of its own"
    )
    return MapError(cause, starts[1])
