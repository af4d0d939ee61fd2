"""The *.map format, which docs/maps.md describes."""

import re
from itertools import repeat
from string import ascii_letters

from snakeduel.arena.grid import DOOR_SECONDS, PLAYER_DIGITS, Cell, GameMap, Portal
from snakeduel.formats.maps.header import Header, split_header
from snakeduel.formats.maps.source import (
    MapError,
    SourceLine,
    StrayCharacter,
    check_size,
    reading,
    with_guess,
)
from snakeduel.mapmaking.spawns import with_facing
from snakeduel.text import counted, printable

_WALLS = re.compile("#+")
_NEITHER_WALL_NOR_FLOOR = re.compile("[^#. ·。]")


def parse_map(text: str | bytes, source: str = "") -> GameMap:
    """Return the map that this text describes, in the format of docs/maps.md.

    `#` is a wall, `.` is floor, and each digit is the spawn on which that player starts. Header
    lines such as `name: Corridor` may come before the grid. Bytes are decoded first.

    >>> from snakeduel import MapError, parse_map
    >>> game_map = parse_map('''
    ... name: Corridor
    ... #######
    ... #1...2#
    ... #######''')
    >>> game_map.name, game_map.width, game_map.height
    ('Corridor', 7, 3)

    A text that is not a valid map raises MapError. `source` is the file name for that error to
    show:

    >>> try:
    ...     parse_map("#1.?.2#", "mine.map")
    ... except MapError as error:
    ...     print(error)
    mine.map: line 1, column 4: '?' is not a cell...
    """
    with reading(text, source) as lines:
        game_map = map_from_lines(lines)
        if not game_map.spawns:
            first_row = split_header(lines)[1][0].number
            cause = "the grid has no spawn: mark where the snakes start with 1 and 2"
            raise MapError(cause, first_row)
        return with_guess(game_map, text, source)


def map_from_lines(lines: list[SourceLine]) -> GameMap:
    """Parse the lines as a map in our format. The result may have no spawns."""
    header, rows = split_header(lines)
    if not rows:
        cause = "there is no grid: a map's rows are drawn with # . [ ] 1-8 and letters"
        is_a_header = header.entries or header.notes
        raise MapError(
            "there is no grid after the header" if is_a_header else cause, lines[-1].number
        )
    return map_from_rows(header, rows)


def map_from_rows(header: Header, rows: list[SourceLine]) -> GameMap:
    rows, margin = _without_margin(rows)
    check_size(rows, margin)

    def error(cause: str, cell: Cell, kind: type[MapError] = MapError) -> MapError:
        return kind(cause, rows[cell[1]].number, margin + cell[0] + 1, cell=cell)

    ground: dict[str, set[Cell]] = {mark: set() for mark in "#[]"}
    marks: dict[str, list[Cell]] = {}
    for y, row in enumerate(rows):
        for run in _WALLS.finditer(row.text):
            ground["#"].update(zip(range(*run.span()), repeat(y)))
        for found in _NEITHER_WALL_NOR_FLOOR.finditer(row.text):
            x = found.start()
            character = found[0]
            if character in ground:
                ground[character].add((x, y))
            elif character in PLAYER_DIGITS or character in ascii_letters:
                marks.setdefault(character, []).append((x, y))
            elif character == "\t":
                raise error("a tab could be any number of cells: use . or spaces", (x, y))
            else:
                cause = f"{character!r} is not a cell: use # . [ ] 1-8 or a letter"
                raise error(cause, (x, y), StrayCharacter)

    spawns: list[Cell] = []
    portals = []
    for mark, cells in sorted(marks.items()):
        if mark not in PLAYER_DIGITS:
            if len(cells) != 2:
                times = len(cells) + sum(line.text.count(mark) for line in header.doubted_titles)
                cause = f"portal {mark} appears {counted(times, 'time')}, not exactly twice"
                if len(cells) > 3:
                    cause += " (a wall is #)"
                raise error(cause, cells[:3][-1])
            portals.append(Portal(mark, *cells))
        elif len(cells) > 1:
            raise error(f"spawn {mark} appears more than once", cells[1])
        elif (
            rows[cells[0][1]].text.isdecimal() and not cells[0][1] and int(mark) != len(spawns) + 1
        ):
            raise error("this line is a number, and not a row of the grid", cells[0])
        elif int(mark) != len(spawns) + 1:
            raise error(f"there is a spawn {mark} but no spawn {len(spawns) + 1}", cells[0])
        else:
            spawns.append(cells[0])

    width = max(len(row.text) for row in rows)
    door_seconds = header.door_seconds()
    scenery = header.scenery()
    name = header.text("name") or header.title
    notes = [printable(note) for note in header.notes if note != f"; {name}" or not header.title]
    return with_facing(
        GameMap(
            width,
            len(rows),
            frozenset(ground["#"]),
            tuple(spawns),
            header.facing(len(spawns)) if spawns else (),
            tuple(portals),
            header.wrap(),
            name,
            header.text("author"),
            tuple(notes),
            (*header.warnings, *_shape_warnings(rows, width)),
            shut_doors=frozenset(ground["["]),
            open_doors=frozenset(ground["]"]),
            door_seconds=door_seconds,
            scenery=scenery,
        )
    )


def _without_margin(rows: list[SourceLine]) -> tuple[list[SourceLine], int]:
    indents = [row.text[: len(row.text) - len(row.text.lstrip(" \t"))] for row in rows]
    if len(set(indents)) > 1 and any("\t" in indent for indent in indents):
        # Editors swap a tab for four or eight spaces. Any other mixture is refused as a tab.
        for size in (4, 8):
            if len({len(indent.expandtabs(size)) for indent in indents}) == 1:
                return [SourceLine(number, text.lstrip(" \t")) for number, text in rows], 0
    shared = min(indents, key=len)
    while not all(indent.startswith(shared) for indent in indents):
        shared = shared[: len(shared) // 2]
    return [SourceLine(number, text[len(shared) :]) for number, text in rows], len(shared)


def _shape_warnings(rows: list[SourceLine], width: int) -> list[str]:
    """Warn where padding or uneven indentation leaves a gap in a wall."""
    warnings = []
    right_wall = any(row.text[width - 1 :] == "#" for row in rows)
    short = [row for row in rows if len(row.text) < width and (right_wall or row.text[-1] == "#")]
    if short:
        others = f" (and {counted(len(short) - 1, 'more row')})" if len(short) > 1 else ""
        warnings.append(
            f"line {short[0].number}{others}: a short row is padded with floor, "
            "which opens the wall on the right"
        )
    if re.fullmatch(r"\d+", rows[0].text) and 2 * len(rows[0].text) < width:
        warnings.append(
            f"line {rows[0].number} is read as a row with a spawn in it: remove the line if it is "
            "a count"
        )
    if all(row.text.lstrip().startswith("#") for row in rows):
        indented = [row for row in rows if row.text[0] == " "]
        if indented:
            warnings.append(
                f"line {indented[0].number}: the row starts with a space, which opens the wall"
            )
    return warnings


def grid_rows(game_map: GameMap) -> list[str]:
    grid = [["."] * game_map.width for _ in range(game_map.height)]
    marks = dict.fromkeys(game_map.walls, "#")
    marks |= dict.fromkeys(game_map.shut_doors, "[") | dict.fromkeys(game_map.open_doors, "]")
    marks.update(zip(game_map.spawns, PLAYER_DIGITS, strict=False))
    for letter, one, other in game_map.portals:
        marks[one] = marks[other] = letter
    for (x, y), mark in marks.items():
        grid[y][x] = mark
    return ["".join(row) for row in grid]


def format_map(game_map: GameMap) -> str:
    game_map = game_map.without_guess()
    entries = {
        "name": game_map.name,
        "author": game_map.author,
        "edges": "wrap" if game_map.wrap else "solid",
        "facing": " ".join(direction.word for direction in game_map.facing),
        "doors": game_map.door_seconds
        if game_map.doors or game_map.door_seconds != DOOR_SECONDS
        else "",
        "scenery": game_map.scenery,
    }
    header = [f"{key}: {value}" for key, value in entries.items() if value]
    return "\n".join([*game_map.notes, *header, "", *grid_rows(game_map), ""])
