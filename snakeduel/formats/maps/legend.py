"""Reading a grid by a legend, which says what its characters mean."""

import shlex
import unicodedata
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from snakeduel.arena.grid import PLAYER_DIGITS, Cell, GameMap
from snakeduel.formats.maps.grids import Grid
from snakeduel.formats.maps.header import Header
from snakeduel.formats.maps.native import map_from_rows
from snakeduel.formats.maps.source import MapError, SourceLine, check_size
from snakeduel.mapmaking.spawns import rooms_with, with_first_spawns


class Legend(NamedTuple):
    """How to read another game's grid, as given by --wall, --floor, --skip and --level.

    With neither `wall` nor `level`, the lines that are not skipped are read as any map file is.
    """

    wall: str = ""
    floor: str = ""
    skip: int = 0
    level: int = 0  # which of the file's grids, from 1

    @property
    def flags(self) -> str:
        words = ["--skip", str(self.skip)] if self.skip else []
        words += ["--level", str(self.level)] if self.level else []
        for flag, marks in (("--wall", self.wall), ("--floor", self.floor)):
            if marks:  # a value that starts with a dash would look like a flag
                words += [f"{flag}={marks}"] if marks.startswith("-") else [flag, marks]
        return shlex.join(words)

    def meanings(self) -> dict[str, str]:
        """Return the map format's character, # or a dot, for each character in the legend."""
        wall, floor = (unicodedata.normalize("NFKC", marks) for marks in (self.wall, self.floor))
        if both := set(wall) & set(floor):
            raise MapError(f"the legend has {min(both)!r} as both wall and floor")
        return dict.fromkeys(wall, "#") | dict.fromkeys(floor, ".")


def census(grid: Grid) -> dict[str, int]:
    """Return how often each character appears in the grid, the commonest first."""
    return dict(Counter("".join(row.text for row in grid.rows)).most_common())


def meanings_in(grid: Grid, legend: Legend) -> dict[str, str]:
    """Return the map format's character for each character of the grid whose meaning is known.

    A meaning is known if the legend gives it, or if it is certain, as # is always wall.
    """
    certain = {"#": "#", " ": "."}
    # Where spaces are the floor, dots may be food, or goals, or the void outside the walls.
    if not any(" " in row.text.strip() for row in grid.rows):
        certain["."] = "."
    digits = sorted(mark for row in grid.rows for mark in row.text if mark.isdecimal())
    if PLAYER_DIGITS.startswith("".join(digits)):
        certain |= {digit: digit for digit in digits}
    return certain | legend.meanings()


def unanswered(grid: Grid, legend: Legend) -> dict[str, int]:
    """Return the characters that could be wall or floor, with their counts."""
    meanings = meanings_in(grid, legend)
    return {mark: count for mark, count in census(grid).items() if mark not in meanings}


def drawn_with(meanings: dict[str, str], grid: Grid) -> GameMap:
    """Return the grid as a map, using `meanings` to turn its characters into the map format's."""
    check_size(grid.rows)
    for number, text in grid.rows:
        if unknown := [x for x, mark in enumerate(text) if mark not in meanings]:
            cause = f"{text[unknown[0]]!r} is not in the legend: add it to --wall or --floor"
            raise MapError(cause, number, unknown[0] + 1)
    table = str.maketrans(meanings)
    rows = [SourceLine(n, text.translate(table) or "." * grid.width) for n, text in grid.rows]
    return map_from_rows(Header(), rows)


def with_spawns_inside(game_map: GameMap, grid: Grid) -> GameMap:
    """Return the map with spawns inside its walls, if it has blank space around it and no spawns.

    A Sokoban level, for example, has such space, in which no snake should start.
    """
    marked = {(x, y) for y, row in enumerate(grid.rows) for x, m in enumerate(row.text) if m != " "}
    marked -= game_map.walls
    right, bottom = game_map.width - 1, game_map.height - 1
    edge = [(x, y) for x, y in game_map.cells() if x in (0, right) or y in (0, bottom)]
    outside: set[Cell] = set()
    for room in rooms_with(filter(game_map.is_floor, edge), game_map):
        if marked and not room & marked:
            outside |= room
    if game_map.spawns or not outside:
        return game_map
    inside = with_first_spawns(game_map.with_cells_closed(outside))
    return replace(game_map, spawns=inside.spawns)
