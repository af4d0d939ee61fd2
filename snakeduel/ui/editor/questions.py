"""The facts about a map that are typed in the editor: its name, author, size and doors' time."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from snakeduel.arena.grid import MOST_DOOR_SECONDS, GameMap
from snakeduel.errors import UserError
from snakeduel.mapmaking.drawing import box_cells, resized
from snakeduel.text import counted, label, listed


class Question(NamedTuple):
    """Something that the editor asks the user to type, such as the map's name.

    `apply` returns the map with the answer in it, or refuses the answer with a UserError.
    """

    words: str
    current: str  # a format for the present answer, where {0} is the map
    apply: Callable[[GameMap, str], GameMap]


def _named(game_map: GameMap, name: str) -> GameMap:
    return replace(game_map, name=label(name) or game_map.name)


def _signed(game_map: GameMap, author: str) -> GameMap:
    return replace(game_map, author=label(author))


def _sized(game_map: GameMap, text: str) -> GameMap:
    if not (size := re.fullmatch(r"(\d{1,6})[ x×X*,]+(\d{1,6})", text)):
        raise UserError("Type a width and a height, such as 38x20.")
    return resized(game_map, int(size[1]), int(size[2]))


def _with_doors_timed(game_map: GameMap, text: str) -> GameMap:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_DOOR_SECONDS:
        raise UserError(f"Type a whole number from 1 to {MOST_DOOR_SECONDS}.")
    return replace(game_map, door_seconds=int(text))


QUESTIONS = {  # by the key that asks it
    "n": Question("Name", "{0.name}", _named),
    "a": Question("Author", "{0.author}", _signed),
    "z": Question("Size, as WIDTHxHEIGHT", "{0.width}x{0.height}", _sized),
    "w": Question("Seconds between door changes", "{0.door_seconds}", _with_doors_timed),
}


def cropped(before: GameMap, after: GameMap) -> str:
    """Return what a change of size has taken away, apart from the border."""

    def counts(game_map: GameMap) -> dict[str, int]:
        rim = box_cells((0, 0), (game_map.width - 1, game_map.height - 1))
        walls = game_map.walls.difference(rim) if game_map.walls.issuperset(rim) else game_map.walls
        things = walls, game_map.spawns, game_map.portals, game_map.doors
        return dict(zip(("wall", "spawn", "portal", "door"), map(len, things), strict=True))

    left = counts(after)
    lost = [
        counted(n - left[thing], thing) for thing, n in counts(before).items() if n > left[thing]
    ]
    return listed(lost) if lost else ""
