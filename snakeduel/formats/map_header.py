"""Telling a map's header, title and comments from its grid, and reading the header."""

import re
from dataclasses import dataclass, field

from snakeduel.arena.grid import BY_LETTER, BY_WORD, MAX_SIDE, Direction
from snakeduel.formats.map_source import MapError, SourceLine, label

KEYS = ("name", "author", "edges", "facing")
MAX_NOTES = 1000

_ENTRY = re.compile(r"\s*([^\W\d][\w-]{0,40})\s*[:=]\s*(.*)")
_WORD = re.compile(r"[A-Za-z]{2}|[^\W\d_a-zA-Z]|^[A-Za-z] ?\d+$")
_FRAMED = re.compile(r"[#.]\S*[#.]|[#.][^ #].*[#.]")
_CELLS = re.compile(r"[#.1-8A-Za-z]+")
_RULER = re.compile(r"[-=_*~]{3,}|```\w*")
_FACINGS = BY_WORD | {letter.lower(): direction for letter, direction in BY_LETTER.items()}


@dataclass
class Header:
    """All that a map's file has besides its grid."""

    entries: dict[str, tuple[SourceLine, int]] = field(default_factory=dict)  # line, value's offset
    title: str = ""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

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
    has_name = any(entry and entry[1].lower() == "name" for entry in entries)
    for index, line in enumerate(lines):
        text = line.text.strip()
        if not text or _RULER.fullmatch(text):
            continue
        if text.startswith(";"):
            header.notes.append(text)
        elif entry := _ENTRY.fullmatch(line.text):
            key = entry[1].lower()
            if key == "title" and not has_name and "name" not in header.entries:
                key = "name"  # beside a name, before or after it, a title is just a note
            _add_entry(header, line, key, entry.start(2))
        elif not rows and _is_prose(text, lines, index):
            _add_prose(header, line)
        else:
            cells, semicolon, comment = line.text.partition(";")
            rows.append(SourceLine(line.number, cells.rstrip()))
            if semicolon:
                header.notes.append(semicolon + comment.rstrip())
        if len(header.notes) > MAX_NOTES:
            raise MapError(f"more than the limit of {MAX_NOTES} comment lines", line.number)
    return header, rows


def _is_prose(text: str, lines: list[SourceLine], index: int) -> bool:
    if not _WORD.search(text) or _FRAMED.fullmatch(text):
        return False
    if not _CELLS.fullmatch(text):
        return True
    # Portals side by side look like a word, but each has its twin in the rows of that width.
    following = (line.text.strip() for line in lines[index : index + MAX_SIDE])
    grid = "".join(row for row in following if len(row) == len(text) and _CELLS.fullmatch(row))
    paired = all(grid.count(letter) == 2 for letter in set(text) if letter.isalpha())
    return not (paired and len(grid) > len(text))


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
        if key in ("edges", "facing") and ";" in line.text:
            header.notes.append(line.text[line.text.index(";") :].rstrip())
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
