"""Boards that show no round: a hand of cards, and the winners' snakes."""

from collections.abc import Sequence
from itertools import pairwise, product

from snakeduel.arena.grid import BY_VECTOR, Cell, GameMap
from snakeduel.mapmaking.drawing import box_cells
from snakeduel.view.board import NUMERAL, WALL, Board, Kind, Tile

CARD_WIDTH, CARD_HEIGHT, GAP = 22, 13, 3  # in cells; a card's edge is part of it
LABEL_ROWS = 3
PARADE_WIDTH = 38


def _put_snake(board: Board, cells: Sequence[Cell], seat: int, badge: str = "") -> None:
    """Draw a snake on these cells, from its tail to its head."""
    ways = [BY_VECTOR[x - a, y - b] for (a, b), (x, y) in pairwise(cells)]
    backs = [None, *(way.opposite for way in ways)]
    for cell, ahead, back in zip(cells, [*ways, ways[-1]], backs, strict=True):
        kind = Kind.HEAD if cell == cells[-1] else Kind.BODY
        board.tiles[cell] = Tile(kind, seat, ahead, back, item=badge if cell in cells[-2:] else "")


def label_cell(place: int) -> Cell:
    return 1 + place * (CARD_WIDTH + GAP) + CARD_WIDTH // 2, CARD_HEIGHT + 1


def _likeness(game_map: GameMap) -> Board:
    """Return the map at a card's size, with a wall for any edge that kills."""
    board = Board.of_map(game_map, spawns=False)
    if not board.needs_frame:
        return board.shrunk(CARD_WIDTH - 2, CARD_HEIGHT - 2)
    inside = board.shrunk(CARD_WIDTH - 4, CARD_HEIGHT - 4)
    board = Board(inside.width + 2, inside.height + 2)
    board.tiles = dict.fromkeys(box_cells((0, 0), (board.width - 1, board.height - 1)), WALL)
    board.tiles |= {(x + 1, y + 1): tile for (x, y), tile in inside.tiles.items()}
    return board


def hand_of(maps: Sequence[GameMap], marked: int, seat: int) -> Board:
    """Return small pictures of the maps in a row. The picker's snake lies around the marked one."""
    board = Board(len(maps) * (CARD_WIDTH + GAP) - GAP + 2, CARD_HEIGHT + LABEL_ROWS)
    board.is_whole = False
    for place, game_map in enumerate(maps):
        left, bottom = 1 + place * (CARD_WIDTH + GAP), CARD_HEIGHT - 1
        right = left + CARD_WIDTH - 1
        small = _likeness(game_map)
        dx, dy = left + (CARD_WIDTH - small.width) // 2, (CARD_HEIGHT - small.height) // 2
        board.tiles |= {(x + dx, y + dy): tile for (x, y), tile in small.tiles.items()}
        edge = [(x, 0) for x in range(left, right)] + [(right, y) for y in range(bottom)]
        edge += [(left + right - x, bottom - y) for x, y in edge]
        if place == marked:
            _put_snake(board, edge, seat)
        else:
            board.tiles |= dict.fromkeys(product((left, right), (0, bottom)), NUMERAL)
    return board


def parade_of(seats: Sequence[int], is_crowned: bool) -> Board:
    """Return these players' snakes, winding along one behind another."""
    board, length = Board(PARADE_WIDTH, 3), PARADE_WIDTH // len(seats)
    board.is_whole = False
    for place, seat in enumerate(seats):
        cells, y = [], 2
        for step in range(1, length - 1):
            column = [y, 1, 2 - y] if step % 4 == 0 and step < length - 4 else [y]
            cells += [(place * length + step, row) for row in column]
            y = column[-1]
        _put_snake(board, cells, seat, "crown" if is_crowned else "")
    return board
