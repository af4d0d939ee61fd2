"""Other games' levels: nsnake, GNOME Nibbles and the 2010 Tron contest."""

import re
from collections.abc import Callable
from string import ascii_uppercase

from snakeduel.arena.grid import MAX_PLAYERS, MAX_SIDE, Cell, Direction, GameMap, Portal
from snakeduel.formats.maps.source import MapError, SourceLine, StrayCharacter, check_size
from snakeduel.text import label

_TRON_SIZE = re.compile(r"\s*(\d{1,9})\s+(\d{1,9})\s*")
_NIBBLES_WALLS = "┃━┗┛┏┓┻┣┫┳╋bcdefghijkl"
_NIBBLES_FACINGS = (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT)
_NIBBLES_SPAWNS = dict(zip("▲◀▼▶mnop", _NIBBLES_FACINGS * 2, strict=True))


def foreign_reader(
    lines: list[SourceLine], suffix: str
) -> Callable[[list[SourceLine]], GameMap] | None:
    texts = [text for line in lines if (text := line.text.strip())]
    words = {text.lower() for text in texts if len(text) <= len("start")}
    if suffix == ".nsnake" or {"start", "end"} <= words:
        return _nsnake
    size = _TRON_SIZE.fullmatch(texts[0])
    if size and max(map(int, size.groups())) > 2:
        return _tron
    no_marks = not any(re.search("[#1-8:;]", text) for text in texts)
    if suffix == ".gnl" or (no_marks and any(re.search("[▲◀▼▶]", text) for text in texts)):
        return _nibbles
    return _nibbles if no_marks and (len(texts[0]), len(texts)) == (92, 66) else None


def is_a_broken_tron_map(lines: list[SourceLine]) -> bool:
    """Return whether a file has only Tron's cells, under a size that is right about its width."""
    first, *rows = (text for line in lines if (text := line.text.rstrip()))
    if not (size := _TRON_SIZE.fullmatch(first)) or not rows:
        return False
    return len(rows[0]) in map(int, size.groups()) and set("".join(rows)) <= set("# 12")


def _find(rows: list[SourceLine], characters: str) -> list[Cell]:
    return [
        (x, y)
        for y, row in enumerate(rows)
        for x, character in enumerate(row.text)
        if character in characters
    ]


def _nsnake(lines: list[SourceLine]) -> GameMap:
    lines = [SourceLine(number, text.strip()) for number, text in lines if text.strip()]
    words = [line.text.lower() for line in lines]
    if "start" not in words:
        raise MapError("an nsnake level needs a line 'start' before its grid", lines[0].number)
    start = words.index("start")
    if "end" not in words[start:]:
        raise MapError("the level is cut short: there is no line 'end'", lines[-1].number)
    rows = lines[start + 1 : words.index("end", start)]
    if not rows:
        raise MapError("there is no grid between 'start' and 'end'", lines[start].number)
    check_size(rows)
    pairs = (line.text.partition("=") for line in lines[:start])
    header = {key.strip().lower(): label(value) for key, _, value in pairs}
    spawns = _find(rows, "@")[:MAX_PLAYERS]
    return GameMap(
        max(len(row.text) for row in rows),
        len(rows),
        frozenset(_find(rows, "#")),
        tuple(spawns),
        (Direction.RIGHT,) * len(spawns),
        name=header.get("name", ""),
        author=header.get("author", ""),
        notes=tuple(f"; {header[key]}" for key in ("comment", "date") if header.get(key)),
        read_as="an nsnake level",
    )


def _tron(lines: list[SourceLine]) -> GameMap:
    first, *rest = lines[next(i for i, line in enumerate(lines) if line.text.strip()) :]
    width, height = map(int, first.text.split())
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        cause = f"the size is {width}x{height}; the limit is {MAX_SIDE}x{MAX_SIDE}"
        raise MapError(cause, first.number)
    rows = [SourceLine(number, text.rstrip()) for number, text in rest if text.strip()]
    if len(rows) == width and max(len(row.text) for row in rows) == height:
        width, height = height, width  # some games give the rows first
    if len(rows) < height and rest and rest[-1].number >= first.number + height:
        # Some rows are all floor, which is nothing but spaces.
        texts = dict(rows)
        rows = [
            SourceLine(n, texts.get(n, "")) for n in range(first.number + 1, rest[-1].number + 1)
        ]
        while len(rows) > height and not rows[-1].text:
            rows.pop()
    if len(rows) != height:
        cause = f"the first line promises {height} rows, but there are {len(rows)}"
        raise MapError(cause, lines[-1].number)
    for y, (number, text) in enumerate(rows):
        if len(text) > width:
            raise MapError(f"the row is wider than the promised {width}", number, width + 1)
        if wrong := re.search("[^# 12]", text):
            cause = f"{wrong[0]!r} is not a Tron cell: use #, a space, 1 or 2"
            x = wrong.start()
            raise StrayCharacter(cause, number, x + 1, cell=(x, y), floor=" ")
    spawns = []
    for mark in "12":
        found = _find(rows, mark)
        if len(found) > 1:
            x, y = found[1]
            raise MapError(
                f"spawn {mark} appears more than once", rows[y].number, x + 1, cell=(x, y)
            )
        spawns += found
    walls = frozenset(_find(rows, "#"))
    return GameMap(width, height, walls, tuple(spawns), wrap=False, read_as="a Tron contest map")


def _nibbles(lines: list[SourceLine]) -> GameMap:
    rows = [SourceLine(number, text.strip()) for number, text in lines if text.strip()]
    check_size(rows)
    width = len(rows[0].text)
    for number, text in rows:
        if wrong := re.search(f"[^.+a-pr-zQ-Z▲◀▼▶{_NIBBLES_WALLS}]", text):
            raise MapError(f"{wrong[0]!r} is not a Nibbles cell", number, wrong.start() + 1)
        if len(text) != width:
            raise MapError(f"the row has {len(text)} cells, not {width}", number, len(text))
    spawns = _find(rows, "".join(_NIBBLES_SPAWNS))[:MAX_PLAYERS]
    portals, warnings = _nibbles_warps(rows)
    return GameMap(
        width,
        len(rows),
        frozenset(_find(rows, _NIBBLES_WALLS)),
        tuple(spawns),
        tuple(_NIBBLES_SPAWNS[rows[y].text[x]] for x, y in spawns),
        portals,
        warnings=warnings,
        read_as="a GNOME Nibbles level",
    )


def _nibbles_warps(rows: list[SourceLine]) -> tuple[tuple[Portal, ...], tuple[str, ...]]:
    pairs = []
    warnings = []
    for letter in "QRSTUVWXYZ":
        if not any(letter in row.text for row in rows):
            continue
        entrances = _find(rows, letter)
        exits = _find(rows, letter.lower())
        if len(entrances) == 2:
            # A warp is 2x2. Portals on its diagonal catch every straight line through it.
            corners = [(x - 1, y - 1) for x, y in entrances]
            pairs.append(entrances)
            if all(min(x, y) >= 0 and rows[y].text[x] in "+.a" for x, y in corners):
                pairs.append(corners)
        elif len(entrances) == len(exits) == 1:
            pairs.append(sorted(entrances + exits, key=lambda cell: cell[::-1]))
            warnings.append(f"one-way warp {letter} becomes a two-way portal")
        else:
            warnings.append(f"random warp {letter} has no fixed exit, and is left out")
    portals = (Portal(ascii_uppercase[index], *pair) for index, pair in enumerate(pairs))
    return tuple(portals), tuple(warnings)
