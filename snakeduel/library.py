"""The public names of the package, which docs/rules.md describes."""

import os

from snakeduel.arena.arena import Arena
from snakeduel.arena.events import Event
from snakeduel.arena.grid import Cell, Direction, GameMap
from snakeduel.arena.outcome import Outcome
from snakeduel.arena.rules import MODES, Rules
from snakeduel.arena.snake import Cause, Snake
from snakeduel.bots.rebuilding import arena_from_messages
from snakeduel.errors import UserError
from snakeduel.formats.maps.native import parse_map
from snakeduel.formats.maps.source import MapError

__all__ = [
    "MODES",
    "Arena",
    "Cause",
    "Cell",
    "Direction",
    "Event",
    "GameMap",
    "MapError",
    "Outcome",
    "Rules",
    "Snake",
    "arena_from_messages",
    "load_map",
    "parse_map",
]


def load_map(name: str | os.PathLike[str]) -> GameMap:
    """Return the map that has this name in the game's library, or the map in this file.

    The library has the maps that come with the game, and the user's own. A file may be in any of
    the formats that docs/maps.md describes.

    >>> from snakeduel import MapError, load_map
    >>> game_map = load_map("eleven")
    >>> game_map.width, game_map.height
    (11, 11)

    Every failure raises MapError, even a missing file:

    >>> try:
    ...     load_map("missing.map")
    ... except MapError as error:
    ...     print(error)
    missing.map: No such file or directory
    """
    from snakeduel.storage.store import DiskStore

    try:
        return DiskStore().maps.find(os.fspath(name))
    except MapError:
        raise
    except UserError as error:
        raise MapError(str(error)) from None
