"""The errors and warnings that ask the user how to read another game's grid.

Each suggests a command with blanks such as <CHARS>. A shell refuses the command until those blanks
are filled in.
"""

import re
import shlex
from dataclasses import replace
from pathlib import PurePath

from snakeduel.arena.grid import GameMap
from snakeduel.formats.maps.foreign import foreign_reader
from snakeduel.formats.maps.grids import Grid, grids_in
from snakeduel.formats.maps.legend import Legend, census, unanswered
from snakeduel.formats.maps.source import MapError, SourceLine
from snakeduel.text import listed

MOST_MARKS = 30  # a block with more kinds of character is text
MOST_LEVELS_LISTED = 3
_OWN_HEADER = re.compile(r"\s*+(edges|facing)\s*+[:=]", re.IGNORECASE)


def grids_to_ask_about(lines: list[SourceLine], path: PurePath) -> list[Grid]:
    """Return the grids in a file, or none if its header or its suffix shows its format."""
    is_ours = any(_OWN_HEADER.match(line.text) for line in lines)
    if is_ours or path.suffix.lower() in (".nsnake", ".gnl"):
        return []
    grids = grids_in(lines)
    kinds = ("".join(census(grid)) for grid in grids)
    return grids if all(len(m) <= MOST_MARKS and m.isprintable() for m in kinds) else []


def may_be_ours(lines: list[SourceLine], path: PurePath) -> bool:
    """Return whether a file looks like a map in our own format that has a mistake in it.

    For such a file, an error that points at the mistake helps more than a question about its grid.
    """
    return path.suffix.lower() == ".map" and any("#" in line.text for line in lines)


def question_about(
    lines: list[SourceLine], grids: list[Grid], legend: Legend, command: str
) -> MapError | None:
    """Return an error that asks which grid to read or what its characters mean, or else None."""
    if grids[1:] and not legend.level:
        places = [f"level {n} is {g.place}" for n, g in enumerate(grids[:MOST_LEVELS_LISTED], 1)]
        places += ["so on"] if grids[MOST_LEVELS_LISTED:] else []
        template = f"{command} {legend.flags}".strip() + " --level <NUMBER>"
        cause = f"there are {len(grids)} levels: {listed(places)}. Choose one with: {template}"
        return MapError(cause, grids[1].rows[0].number)
    legend = legend._replace(level=legend.level or 1)
    grid = grids[legend.level - 1]
    if not (marks := unanswered(grid, legend)):
        return None
    number, first = next((n, mark) for n, text in grid.rows for mark in text if mark in marks)
    counts = listed([f"{mark!r} ×{count}" for mark, count in marks.items()])
    wall, floor = (given and shlex.quote(given) for given in (legend.wall, legend.floor))
    flags = (
        f"{legend._replace(wall='', floor='').flags} --wall={wall}<CHARS> --floor={floor}<CHARS>"
    )
    cause = f"the grid is {grid.place}, and {counts} could be wall or floor. Say which with: "
    return MapError(f"{cause}{command} {flags}", number, dict(lines)[number].index(first) + 1)


def as_argument(source: str) -> str:
    """Return a file's path as a shell argument, such as ./level.txt.

    A relative path starts with a dot, since a bare name could mean a library map or a flag.
    """
    path = source if source.startswith(("/", "./", "../")) else f"./{source}"
    return shlex.quote(path) if path.isprintable() else "<FILE>"


def with_doubts(
    game_map: GameMap, lines: list[SourceLine], legend: Legend, path: PurePath, command: str
) -> GameMap:
    """Return the map, with a warning if the file could also be read as a different map.

    `game_map` was read from the whole file, and the grid alone might give another result.
    """
    is_strange = bool(game_map.read_as or any(legend))
    is_known = not legend.wall and foreign_reader(lines, path.suffix.lower())
    if is_known or not (is_strange or game_map.warnings):
        return game_map
    portals = game_map.portals[:1] if is_strange else ()
    doubts = [f"the two cells marked {letter} are taken for a portal" for letter, _, _ in portals]
    grids = grids_to_ask_about(lines, path)
    if grids[1:] and is_strange:
        doubts.append("the whole file is taken for one map")
    elif grids and (any(legend) or game_map.warnings):
        is_as_wide = not legend.wall or game_map.width == grids[0].width
        if game_map.height != len(grids[0].rows) or not is_as_wide:
            doubts.append(f"the file is read as {game_map.width}x{game_map.height}")
    if grids and is_strange and "." in unanswered(grids[0], legend):
        doubts.append("both dots and spaces are taken for floor")
    if not (doubts and grids):
        return replace(game_map, warnings=(*game_map.warnings, *doubts))
    question = question_about(lines, grids, legend, command)
    advice = question.cause if question else f"--level 1 reads only the {grids[0].place}"
    warnings = *game_map.warnings, f"{listed(doubts)}, but {advice}"
    return replace(game_map, warnings=warnings, is_doubtful=True)
