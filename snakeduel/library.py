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
    """Return the map with this name in the library, or in this file. Raises MapError."""
    from snakeduel.storage.store import DiskStore

    try:
        return DiskStore().maps.find(os.fspath(name))
    except MapError:
        raise
    except UserError as error:
        raise MapError(str(error)) from None
