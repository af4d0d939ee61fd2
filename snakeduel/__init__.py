"""A snake game for two players on one keyboard. docs/rules.md describes the names below."""

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Direction
from snakeduel.arena.rules import MODES, Rules
from snakeduel.formats.map_source import MapError
from snakeduel.formats.maps import parse_map

__all__ = ["MODES", "Arena", "Direction", "MapError", "Rules", "parse_map"]
__version__ = "1.0.0"
