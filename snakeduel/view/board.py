"""A display-independent board of tiles, which tracks the cells that have changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from enum import IntEnum
from math import ceil
from typing import NamedTuple

from snakeduel.arena.grid import DIRECTIONS, Cell, Direction, GameMap


class Kind(IntEnum):
    """What a tile shows. Where two must share a character, the later one shows."""

    FLOOR = 0
    WALL = 1
    PORTAL = 2
    ITEM = 3
    BODY = 4
    HEAD = 5
    CRASH = 6  # a dead head, with crossed eyes


class Mark(IntEnum):
    """Why the editor draws attention to a cell."""

    NONE = 0
    CURSOR = 1  # or the outline of a shape
    UNFAIR = 2


class Tile(NamedTuple):
    """What is in one cell."""

    kind: Kind
    owner: int = 0  # a player's index, or the code of a portal's letter
    ahead: Direction | None = None  # the way a head faces, or the way to the next segment
    back: Direction | None = None  # the way to the segment behind; a tail has none
    marked: Mark = Mark.NONE
    item: str = ""  # the name of an ITEM, or of the pickup that a snake shows here


FLOOR = Tile(Kind.FLOOR)
WALL = Tile(Kind.WALL)
NUMERAL = Tile(Kind.FLOOR, owner=1)  # floor that is lit, as part of the countdown's number
LAID_STONE = Tile(Kind.ITEM, item="laid stone")
CLOSING = Tile(Kind.ITEM, item="closing")
SPARK = Tile(Kind.ITEM, item="spark")
DUST = Tile(Kind.ITEM, item="dust")  # where a dash or scissors took a tail
DROP = Tile(Kind.ITEM, item="drop")
SPRAY = Tile(Kind.ITEM, item="spray")  # where a drop has just passed
SEVERED = Tile(Kind.ITEM, item="severed")
DAZED = Tile(Kind.ITEM, item="dazed")  # crossed eyes alone, where the round goes on
POCKET = Tile(Kind.ITEM, item="pocket")  # where a snake was boxed in
READY = Tile(Kind.ITEM, item="ready")  # the mark that ends a warm-up
RETURN = Tile(Kind.ITEM, owner=1, item="landing")  # where a snake will come back; it fades
SHUT_DOOR = Tile(Kind.ITEM, item="shut door")
OPEN_DOOR = Tile(Kind.ITEM, item="open door")
JAW = "jaw"  # the `item` of a head while it bites
# The sceneries of the boards in still_life.py, which have no floor.
BARE = "bare"
GOLD = "gold"


class Glance(NamedTuple):
    """The turns that a player has asked for and the snake has not yet made, which its head shows.

    The head looks the way of the last one, so that a second quick key shows too.
    """

    head: Cell
    turns: tuple[Direction, ...]


class Pane(NamedTuple):
    """The part of a board that shows one of several maps."""

    left: int
    top: int
    right: int
    bottom: int
    scenery: str


class Board:
    """The picture of a map or a round, which every display draws in its own way."""

    def __init__(self, width: int, height: int, wrap: bool = True) -> None:
        self.width = width
        self.height = height
        self.wrap = wrap
        self.scenery = ""
        self.panes: tuple[Pane, ...] = ()  # if there are any, all around them is BARE
        self.is_whole = True  # False for part of a larger map, whose edges are not the map's
        self.tiles: dict[Cell, Tile] = {}  # plain floor is left out
        # What each changed cell held before. The main loop empties this after each frame.
        self.changes: dict[Cell, Tile] = {}
        # The waiting turns of each seat. They are not in `changes`, since they come between ticks
        # and are shown only on this display.
        self.glances: Mapping[int, Glance] = {}

    @classmethod
    def of_map(cls, game_map: GameMap, spawns: bool = True) -> Board:
        board = cls(game_map.width, game_map.height, game_map.wrap)
        board.tiles = dict.fromkeys(game_map.walls, WALL)
        board.scenery = game_map.scenery
        board.tiles |= dict.fromkeys(game_map.shut_doors - game_map.walls, SHUT_DOOR)
        board.tiles |= dict.fromkeys(game_map.open_doors - game_map.walls, OPEN_DOOR)
        for letter, one, other in game_map.portals:
            board.tiles[one] = board.tiles[other] = Tile(Kind.PORTAL, ord(letter))
        if spawns:
            for player, cell in enumerate(game_map.spawns):
                board.tiles[cell] = Tile(Kind.HEAD, player, game_map.facing[player])
        return board

    def at(self, cell: Cell) -> Tile:
        return self.tiles.get(cell, FLOOR)

    def put(self, cell: Cell, tile: Tile) -> None:
        old = self.tiles.get(cell, FLOOR)
        if tile != old:
            self.changes.setdefault(cell, old)
            if tile == FLOOR:
                del self.tiles[cell]
            else:
                self.tiles[cell] = tile

    def pane_scenery(self, cell: Cell) -> str:
        """Return the scenery of this cell where it is not the whole board's, or else ""."""
        for left, top, right, bottom, scenery in self.panes:
            if left <= cell[0] < right and top <= cell[1] < bottom:
                return scenery
        return BARE if self.panes else ""

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def is_on_rim(self, cell: Cell) -> bool:
        return cell[0] in (0, self.width - 1) or cell[1] in (0, self.height - 1)

    def way_out(self, cell: Cell) -> Direction | None:
        """The way from this cell across an edge that wraps, if there is one."""
        is_inside = 0 < cell[0] < self.width - 1 and 0 < cell[1] < self.height - 1
        if is_inside or not (self.wrap and self.is_whole):
            return None
        for way in DIRECTIONS:
            x, y = cell[0] + way.dx, cell[1] + way.dy
            arrival = x % self.width, y % self.height
            if arrival != (x, y) and self.at(arrival).kind is not Kind.WALL:
                return way
        return None

    @property
    def needs_frame(self) -> bool:
        """Whether it has a deadly edge that no wall shows."""
        rim = [(x, y) for x in range(self.width) for y in (0, self.height - 1)]
        rim += [(x, y) for y in range(self.height) for x in (0, self.width - 1)]
        is_deadly = self.is_whole and not self.wrap
        return is_deadly and any(self.at(cell).kind is not Kind.WALL for cell in rim)

    def shrunk(self, width: int, height: int) -> Board:
        """Return a scaled-down board that fits the given size, for previews."""
        scale = ceil(max(self.width / max(1, width), self.height / max(1, height)))
        if scale <= 1:
            return self
        small = Board(ceil(self.width / scale), ceil(self.height / scale), self.wrap)
        small.scenery = self.scenery
        walls = Counter((x // scale, y // scale) for (x, y), t in self.tiles.items() if t == WALL)
        enough = max(scale, scale * scale // 3)
        for cell, count in walls.items():
            if count >= (scale if small.is_on_rim(cell) else enough):  # a thin border still shows
                small.tiles[cell] = WALL
        for (x, y), tile in self.tiles.items():
            if tile != WALL:
                small.tiles[x // scale, y // scale] = tile
        return small
