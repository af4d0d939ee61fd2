"""The file of a draft: one comment that says where the drawing came from, and then the map."""

import json
from dataclasses import replace
from typing import NamedTuple

from snakeduel.arena.grid import GameMap
from snakeduel.formats.documents import FormatError, check_format, member, parse_object
from snakeduel.formats.maps.native import format_map, map_from_lines
from snakeduel.formats.maps.source import reading

FORMAT = "snakeduel draft"
VERSION = 1
UNSAVED = " (unsaved)"  # 2.1.0 kept a draft among the maps, with this at the end of its name


class Origin(NamedTuple):
    """What a drawing started from. Both fields are empty for a new map."""

    file: str = ""  # the full path, with any links followed
    digest: str = ""  # of what the file held, or empty if it did not exist


def format_draft(origin: Origin, game_map: GameMap) -> str:
    heading = {"format": FORMAT, "version": VERSION, **origin._asdict()}
    return f"; {json.dumps(heading)}\n{format_map(game_map)}"


def origin_in(data: bytes) -> Origin:
    try:
        heading = parse_object(data.partition(b"\n")[0].removeprefix(b";"))
    except FormatError:
        raise FormatError("line 1: this draft's heading is damaged") from None
    check_format(heading, FORMAT, VERSION)
    return Origin(member(heading, "file", str), member(heading, "digest", str))


def drawing_in(data: bytes) -> GameMap:
    """Return a draft's map. Unlike a finished map, it does not need to have a spawn."""
    with reading(data, "") as lines:
        return map_from_lines(lines[1:])


def drawing_in_older_draft(data: bytes) -> GameMap:
    with reading(data, "") as lines:
        game_map = map_from_lines(lines)
    return replace(game_map, name=game_map.name.removesuffix(UNSAVED))
