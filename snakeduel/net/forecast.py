"""Showing a guest's turns on their snake's head at once, before the host has confirmed them."""

from collections.abc import Mapping

from snakeduel.arena.direction_lock import DirectionLock
from snakeduel.arena.grid import Cell, Direction
from snakeduel.view.board import Board, Glance, Kind

PATIENCE = 8  # moves after which a turn that has not been made is taken to have been dropped


def _head_of(board: Board, seat: int) -> tuple[Cell, Direction] | None:
    for cell, tile in board.tiles.items():
        if tile.kind is Kind.HEAD and tile.owner == seat and tile.ahead:
            return cell, tile.ahead
    return None


class Forecast:
    """Copies the host's direction locks for this keyboard's seats. It changes only the picture."""

    def __init__(self) -> None:
        self._locks: dict[int, DirectionLock] = {}  # for the seats that have turns to come
        self._heads: dict[int, Cell] = {}
        self._moves_waited: dict[int, int] = {}

    def turn(self, board: Board, seat: int, direction: Direction, strict: bool) -> None:
        if not (head := _head_of(board, seat)):
            return
        lock = self._locks.get(seat) or DirectionLock(head[1], strict)
        if lock.turn(direction):
            self._locks[seat] = lock
            self._heads[seat] = head[0]
            self._moves_waited[seat] = 0
            board.glances = self._glances

    def follow(self, board: Board | None, is_moving: bool) -> None:
        """Take in a frame from the host, and forget the turns that it has settled."""
        for seat in list(self._locks):
            head = _head_of(board, seat) if board and is_moving else None
            if not head or not self._has_turns_left(seat, *head):
                del self._locks[seat]
        if board:
            board.glances = self._glances

    def _has_turns_left(self, seat: int, cell: Cell, heading: Direction) -> bool:
        lock = self._locks[seat]
        self._moves_waited[seat] += cell != self._heads[seat]
        self._heads[seat] = cell
        if heading is lock.coming:
            lock.take()
        return bool(lock.turns) and heading is lock.heading and self._moves_waited[seat] < PATIENCE

    @property
    def _glances(self) -> Mapping[int, Glance]:
        locks = self._locks.items()
        return {seat: Glance(self._heads[seat], tuple(lock.turns)) for seat, lock in locks}
