"""Telling a map's header, title and comments from its grid, and reading the header."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from snakeduel.arena.grid import (
    BY_LETTER,
    BY_WORD,
    DOOR_SECONDS,
    MAX_SIDE,
    MOST_DOOR_SECONDS,
    SCENERIES,
    Direction,
)
from snakeduel.formats.maps.source import MapError, SourceLine
from snakeduel.text import label

KEYS = ("name", "author", "edges", "facing", "doors", "scenery")
MAX_NOTES = 1000

_ENTRY = re.compile(r"\s*([^\W\d][\w-]{0,40})\s*[:=]\s*(.*)")
_WORD = re.compile(r"[A-Za-z]{2}|[^\W\d_a-zA-Z]|^[A-Za-z] ?\d+$")
_FRAMED = re.compile(r"[#.]\S*[#.]|[#.][^ #].*[#.]")
_CELLS = re.compile(r"[#.1-8A-Za-z\[\]]+")
_RULER = re.compile(r"[-=_*~]{3,}")
_FENCE = re.compile(r"```\w*")
_ONE_LETTER_WALL = re.compile(r"[ .1-8]*([Xx])(?:[ .1-8]*\1)+[ .1-8]*", re.IGNORECASE)
_FACINGS = BY_WORD | {letter.lower(): direction for letter, direction in BY_LETTER.items()}


@dataclass
class Header:
    """All that a map's file has besides its grid."""

    entries: dict[str, tuple[SourceLine, int]] = field(default_factory=dict)  # (line, value offset)
    title: str = ""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Lines that were read as a title, but could be rows of the grid.
    doubted_titles: list[SourceLine] = field(default_factory=list)

    def text(self, key: str) -> str:
        if key not in self.entries:
            return ""
        line, offset = self.entries[key]
        return label(line.text[offset:])

    def error(self, key: str, cause: str, skip: int = 0) -> MapError:
        line, offset = self.entries[key]
        return MapError(cause, line.number, offset + skip + 1)

    def wrap(self) -> bool:
        value = self.text("edges").partition(";")[0].strip(" \"'").lower() or "wrap"
        if value not in ("wrap", "solid"):
            raise self.error("edges", f"edges must be wrap or solid, not {value!r}")
        return value == "wrap"

    # Older maps may use these two keys for anything, so a wrong value is only a warning.

    def door_seconds(self) -> int:
        value = self.text("doors").partition(";")[0].strip(" \"'")
        found = re.fullmatch(r"(\d{1,3})(?:\.0+)? ?(?:s|secs?|seconds?)?", value.lower())
        if found and 1 <= int(found[1]) <= MOST_DOOR_SECONDS:
            return int(found[1])
        if value:
            self._ignore("doors", f"it takes whole seconds from 1 to {MOST_DOOR_SECONDS}")
        return DOOR_SECONDS

    def scenery(self) -> str:
        value = self.text("scenery").partition(";")[0].strip(" \"'").lower()
        if value in (*SCENERIES, "", "plain"):
            return value.removeprefix("plain")
        self._ignore("scenery", f"it takes {', '.join(SCENERIES)}")
        return ""

    def _ignore(self, key: str, why: str) -> None:
        line = self.entries[key][0]
        self.notes.append(f"; {line.text.strip()}")
        self.warnings.append(f"line {line.number}: {key} {self.text(key)!r} is ignored: {why}")

    def facing(self, spawns: int) -> tuple[Direction, ...]:
        words = list(re.finditer(r"[^\s,\"']+", self.text("facing").partition(";")[0]))
        for word in words:
            if word[0].lower() not in _FACINGS:
                cause = f"facing takes up, down, left or right, not {word[0]!r}"
                raise self.error("facing", cause, word.start())
        if words and len(words) != spawns:
            cause = f"facing needs one direction for each of {spawns} spawns, not {len(words)}"
            raise self.error("facing", cause)
        return tuple(_FACINGS[word[0].lower()] for word in words)


def split_header(lines: list[SourceLine]) -> tuple[Header, list[SourceLine]]:
    """Return the header and the lines left over, which are the grid."""
    header = Header()
    rows: list[SourceLine] = []
    entries = (_ENTRY.fullmatch(line.text) for line in lines)
    rulers: list[SourceLine] = []
    prose: list[SourceLine] = []
    has_name = any(entry and entry[1].lower() == "name" for entry in entries)
    for index, line in enumerate(lines):
        text = line.text.strip()
        if not text or _FENCE.fullmatch(text):
            continue
        if _RULER.fullmatch(text):
            rulers.append(SourceLine(line.number, line.text.rstrip()))
        elif text.startswith(";"):
            header.notes.append(text)
        elif entry := _ENTRY.fullmatch(line.text):
            key = entry[1].lower()
            if key == "title" and not has_name and "name" not in header.entries:
                key = "name"  # the title serves as the name only if the file has no name anywhere
            _add_entry(header, line, key, entry.start(2))
        elif not rows and _is_prose(text, lines, index):
            _add_prose(header, line)
            prose.append(line)
        else:
            cells, semicolon, comment = line.text.partition(";")
            rows.append(SourceLine(line.number, cells.rstrip()))
            if semicolon:
                header.notes.append(semicolon + comment.rstrip())
        if len(header.notes) > MAX_NOTES:
            raise MapError(f"more than the limit of {MAX_NOTES} comment lines", line.number)
    if rows:
        header.doubted_titles = _doubted_titles(prose, rows)
        for doubted in header.doubted_titles:
            header.warnings.append(f"line {doubted.number} is taken for a title, not a row")
        rows = sorted(rows + _rulers_that_are_rows(header, rulers, rows, lines))
        rows = sorted(rows + _rows_of_spaces(header, rows, lines))
    return header, rows


def _doubted_titles(prose: list[SourceLine], rows: list[SourceLine]) -> list[SourceLine]:
    widths = {len(row.text.strip()) for row in rows}

    def could_be_a_row(text: str) -> bool:
        letters = set(filter(str.isalpha, text))
        looks_drawn = "#" in text or "." in text or len(letters) <= 2
        is_as_wide = len(text) in widths or (len(set(text)) == 1 and len(text) > max(widths))
        return is_as_wide and " " not in text and looks_drawn

    return [line for line in prose if could_be_a_row(line.text.strip())]


def _rows_of_spaces(
    header: Header, rows: list[SourceLine], lines: list[SourceLine]
) -> list[SourceLine]:
    """Return the lines of nothing but spaces that are rows of floor in the grid.

    This applies only to a grid whose floor is spaces. Other blank lines in it get a warning.
    """
    if any("." in row.text for row in rows):
        return []
    first = rows[0].number
    last = rows[-1].number
    width = max(len(row.text) for row in rows)
    wide = [n for n, text in lines if len(text) >= width and not text.strip(" ")]
    # A row that is all floor may have lost some of its spaces.
    inside = [
        n for n, text in lines if first < n < last and 2 * len(text) > width and not text.strip(" ")
    ]
    written = {*inside, *(number for number, text in lines if text.strip())}
    skipped = [number for number in range(first, last) if number not in written]
    is_double_spaced = len(rows) > 2 and all(b[0] - a[0] == 2 for a, b in pairwise(rows))
    is_walled_round = is_double_spaced and all(row.text.lstrip()[0] == "#" for row in rows)
    lost = [] if is_walled_round else skipped
    lost += [number for number in wide if number in (first - 1, last + 1)]
    if lost:
        others = f" (and {len(lost) - 1} more)" if lost[1:] else ""
        header.warnings.append(
            f"line {min(lost)}{others}: a blank row is skipped; for a row of floor, write dots"
        )
    margin = min(len(row.text) - len(row.text.lstrip(" ")) for row in rows)
    return [SourceLine(number, " " * margin + "." * (width - margin)) for number in inside]


def _rulers_that_are_rows(
    header: Header, rulers: list[SourceLine], rows: list[SourceLine], lines: list[SourceLine]
) -> list[SourceLine]:
    """Return the rulers, which are lines such as =====, that are really rows of the grid.

    A ruler is a row if it lies within the grid, or is a wall at the grid's edge.
    """
    widths = [len(row.text.strip()) for row in rows]
    has_own_walls = any("#" in row.text for row in rows)
    ruled = {ruler.number for ruler in rulers}
    written = [line.number for line in lines if line.text.strip() and line.number not in ruled]
    last_words = max((number for number in written if number < rows[0].number), default=0)
    under_words = [ruler for ruler in rulers if last_words and ruler.number <= last_words + 1]
    # A header warning may mean that a row such as a== was mistaken for an unknown key.
    is_header_doubtful = bool(header.warnings)
    found = []
    doubted = []
    for ruler in rulers:
        is_as_wide = len(ruler.text.strip()) in widths
        if rows[0].number < ruler.number < rows[-1].number:
            found.append(ruler)
        elif ruler in under_words:
            continue
        elif not has_own_walls and (is_as_wide or _is_drawn_with(ruler, rows)):
            found.append(ruler)
        elif 2 * len(ruler.text.strip()) >= max(widths):
            doubted.append(ruler)
    # A ruler right under a title is an underline, unless the grid uses the same character.
    for ruler in under_words:
        is_beside = last_words < ruler.number and len(ruler.text.strip()) in widths
        if is_beside and not has_own_walls and _is_drawn_with(ruler, rows + found):
            found.append(ruler)
        elif is_header_doubtful and len(ruler.text.strip()) in widths:
            doubted.append(ruler)
    header.warnings += [f"line {r.number} is taken for a dividing line, not a row" for r in doubted]
    return found


def _is_drawn_with(ruler: SourceLine, rows: list[SourceLine]) -> bool:
    return any(ruler.text.strip()[0] in row.text for row in rows)


def _is_prose(text: str, lines: list[SourceLine], index: int) -> bool:
    if not _WORD.search(text) or _FRAMED.fullmatch(text):
        return False
    if _ONE_LETTER_WALL.fullmatch(text) and _is_top_wall(lines[index : index + MAX_SIDE]):
        return False
    if not _CELLS.fullmatch(text):
        return True
    # Portals side by side look like a word. They are told apart by each letter appearing exactly
    # twice in the rows of that width.
    following = (line.text.strip() for line in lines[index : index + MAX_SIDE])
    grid = "".join(row for row in following if len(row) == len(text) and _CELLS.fullmatch(row))
    paired = all(grid.count(letter) == 2 for letter in set(text) if letter.isalpha())
    return not (paired and len(grid) > len(text))


def _is_top_wall(lines: list[SourceLine]) -> bool:
    """Return whether a first line such as XXX is the top wall rather than a name.

    It is a wall if a later row has three or more Xs, or is as wide, with or without its spaces.
    """
    top = lines[0].text
    rest = [line.text for line in lines[1:] if not _ENTRY.fullmatch(line.text)]
    return any(
        len(row) == len(top) or len(row.strip()) == len(top.strip()) or row.lower().count("x") > 2
        for row in rest
    )


def _add_entry(header: Header, line: SourceLine, key: str, offset: int) -> None:
    if key not in KEYS:
        from difflib import get_close_matches

        # A misspelt rule would change the game without anyone noticing.
        if close := get_close_matches(key, ("edges", "facing"), 1, 0.75):
            raise MapError(f"unknown key {key!r}; did you mean {close[0]!r}?", line.number)
        header.notes.append(line.text.strip())
        header.warnings.append(f"line {line.number}: unknown key {key!r} is ignored")
    elif key not in header.entries:
        header.entries[key] = line, offset
        if key not in ("name", "author") and ";" in line.text:
            header.notes.append(line.text[line.text.index(";") :].rstrip())
    elif key in ("doors", "scenery"):
        header.notes.append(f"; {line.text.strip()}")
        header.warnings.append(f"line {line.number}: {key} is given again, and is ignored")
    elif header.text(key).lower() != label(line.text[offset:]).lower():
        first = header.entries[key][0].number
        raise MapError(f"{key} is given again, differently from line {first}", line.number)


def _add_prose(header: Header, line: SourceLine) -> None:
    text = line.text.strip()
    first_word = text.split()[0].lower()
    if first_word in ("edges", "facing") and len(text.split()) > 1:
        column = line.text.lower().index(first_word) + len(first_word) + 1
        raise MapError(f"expected ':' after {first_word}", line.number, column)
    header.title = header.title or label(text.strip("#=*-[]/ "))
    header.notes.append(f"; {text}")
