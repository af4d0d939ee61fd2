"""Opening a map that does not parse, so that the editor can show where the trouble is."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from snakeduel.arena.grid import GameMap
from snakeduel.formats.maps.any_map import any_map_from, read_any_map
from snakeduel.formats.maps.source import MapError, SourceLine, StrayCharacter, reading, with_guess
from snakeduel.text import label

MOST_MENDED = 50
_HEADER_LINE = re.compile(r"\s*[^\W\d][\w-]{2,}\s*[:= ]")


class Mended(NamedTuple):
    """A map with its problems left out. Each line that had one is kept in a comment."""

    map: GameMap
    problems: list[MapError]


def mend(content: bytes, source: str) -> Mended:
    """Parse a map, leaving out each part that has a problem.

    If that still gives no map, raise the first problem as a MapError.
    """
    with suppress(MapError):
        return Mended(read_any_map(content, source), [])
    problems: list[MapError] = []
    originals: dict[int, str] = {}
    with reading(content, source) as lines:
        for _ in range(MOST_MENDED):
            try:
                game_map = any_map_from(lines, PurePath(source))
            except MapError as problem:
                problems.append(problem)
                blamed = next((line for line in lines if line.number == problem.line), None)
                if not blamed or (mended := _without(problem, lines, blamed)) == lines:
                    break
                for old, new in zip(lines, mended, strict=True):
                    if old != new:
                        originals.setdefault(old.number, old.text)
                lines = mended
            else:
                kept = [f"; line {n} was: {label(text)}" for n, text in sorted(originals.items())]
                game_map = replace(game_map, notes=(*game_map.notes, *kept))
                return Mended(with_guess(game_map, content, source), problems)
        raise problems[0]


def _without(problem: MapError, lines: list[SourceLine], blamed: SourceLine) -> list[SourceLine]:
    at = problem.column - 1
    text = blamed.text
    if problem.cell is None:
        text = "" if _HEADER_LINE.match(text) else text
    else:
        floor = problem.floor
        if isinstance(problem, StrayCharacter):
            first = blamed.number
            return [
                SourceLine(n, row.replace(text[at], floor) if n >= first else row)
                for n, row in lines
            ]
        text = text[:at] + floor + text[at + 1 :]
    return [SourceLine(line.number, text) if line is blamed else line for line in lines]
