"""Grids that people drew for other games: walls of one other character, or ones and zeros."""

import re
from collections import Counter
from dataclasses import replace

from snakeduel.arena.grid import GameMap
from snakeduel.formats.maps.header import Header, split_header
from snakeduel.formats.maps.native import map_from_rows
from snakeduel.formats.maps.source import MapError, SourceLine

FEWEST_WALLS = 3  # one or two such marks are more likely a typo or a portal
_WALL_MARKS = re.compile("[Xx*=+%@▀-▟■▪◼⬛]")
_BOX_LINES = re.compile("[─-╿]")
_NUMBERS = re.compile(r"""[\d\s,;|."'\[\]{}]*""")
_NO_CONTENT = re.compile(r"\s*+(```\w*|\"?sep=.\"?)?\s*")  # Excel may name its separator
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}


def plain_grid(lines: list[SourceLine]) -> GameMap | None:
    """Parse lines that are not in our format as a plain grid. Return None if they are not one."""
    filled = [line for line in lines if not _NO_CONTENT.fullmatch(line.text)]
    numeric = [n for n, line in enumerate(filled) if _is_row_of_numbers(line.text)]
    if len(numeric) >= 2 and len(numeric) > (len(filled) - numeric[0]) / 2:
        return _ones_and_zeros(filled[: numeric[0]], filled[numeric[0] :])
    header, rows = split_header(lines)
    if not (walls := _wall_characters(rows)):
        return None
    table = str.maketrans(dict.fromkeys(walls, "#"))
    game_map = map_from_rows(header, [SourceLine(n, text.translate(table)) for n, text in rows])
    return replace(game_map, read_as=f"a plain grid, with {' '.join(sorted(walls))} for walls")


def _wall_characters(rows: list[SourceLine]) -> set[str]:
    """Return the characters that draw the walls: box lines, or the commonest wall-like mark.

    Any other mark is left for the parser to refuse.
    """
    counts = Counter("".join(row.text for row in rows))
    if "#" in counts:
        return set()
    walls = set(filter(_BOX_LINES.fullmatch, counts))
    if "-" in counts and "|" in counts:
        walls |= {"-", "|", "+"} & counts.keys()
    if marks := [mark for mark in counts if _WALL_MARKS.fullmatch(mark) and mark not in walls]:
        mark = max(marks, key=counts.__getitem__)
        if not walls or not mark.isascii():
            walls |= {m for m in (mark, mark.swapcase()) if counts[m] not in (0, 2) or m == mark}
    return walls if sum(counts[mark] for mark in walls) >= FEWEST_WALLS else set()


def _is_row_of_numbers(text: str) -> bool:
    has_floor_dots = re.search(r"(?<!\d)\.|\.(?!0)", text)
    fields = re.split("[,;\t]", text.replace('"', ""))
    if len(fields) > 2 and sum(field.strip() in ("0", "1") for field in fields) > len(fields) / 2:
        return True  # a row with a bad cell must not be mistaken for a title
    return bool(_NUMBERS.fullmatch(text) and re.search("[01,;]", text) and not has_floor_dots)


def _ones_and_zeros(above: list[SourceLine], lines: list[SourceLine]) -> GameMap:
    texts = "".join(line.text.strip() for line in lines)
    separator = next((mark for mark in _SEPARATORS if mark in texts), "")
    # A spreadsheet pads a title with separators.
    header, rows = split_header(
        [SourceLine(n, text.rstrip(",; \t").strip('"')) for n, text in above]
    )
    if rows:
        raise MapError("this is neither a title nor a row of 0 and 1", rows[0].number)
    rows = [_cells(line, separator, y) for y, line in enumerate(lines)]
    if any("." in row.text for row in rows):
        rows = _without_empty_cells(header, rows)
    rows = [SourceLine(number, text.replace(" ", ".")) for number, text in rows]
    if uneven := [row for row in rows if len(row.text) != len(rows[0].text)]:
        cause = f"the row has {len(uneven[0].text)} cells, and the first has {len(rows[0].text)}"
        raise MapError(cause, uneven[0].number)
    for number, text in above:
        if len(text.strip()) == len(lines[0].text.strip()):
            header.warnings.append(f"line {number} is taken for a title, not a row")
    parted = f", between {_SEPARATORS[separator]}" if separator else ""
    return replace(map_from_rows(header, rows), read_as=f"a grid of 0 and 1{parted}; 1 is wall")


def _cells(line: SourceLine, separator: str, y: int) -> SourceLine:
    """Convert a row of 0 and 1 to our own marks, with a space for an empty field."""
    text = re.sub(r"""["'\[\]{}]""", " ", line.text)
    pattern = r"\S+" if separator == " " else r"\S"
    if separator not in ("", " "):
        pattern = rf"(?:^|(?<=[{separator}]))[^{separator}]*"
    cells = ""
    for field in re.finditer(pattern, text):
        value = re.sub(r"(?<=\d)[.,]0+$", "", field[0].strip())
        if value not in ("", "0", "1"):
            column = field.start() + len(field[0]) - len(field[0].lstrip()) + 1
            cause = f"{value[:10]!r} is neither 0, for floor, nor 1, for wall"
            raise MapError(cause, line.number, column, cell=(len(cells), y), floor="0")
        cells += {"": " ", "0": ".", "1": "#"}[value]
    return SourceLine(line.number, cells)


def _without_empty_cells(header: Header, rows: list[SourceLine]) -> list[SourceLine]:
    """Drop empty rows and outer columns. Floor is written as 0, so they are spreadsheet padding."""
    filled = [SourceLine(number, text.rstrip()) for number, text in rows if text.strip()]
    for number, text in rows:
        if not text.strip() and filled[0].number < number < filled[-1].number:
            header.warnings.append(
                f"line {number}: an empty row is skipped; for a row of floor, write zeros"
            )
    margin = min(len(text) - len(text.lstrip()) for _, text in filled)
    return [SourceLine(number, text[margin:]) for number, text in filled]
