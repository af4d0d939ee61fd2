"""Keeps a board of tiles in step with an arena, redrawing only what each step changed."""

from collections.abc import Iterable
from itertools import groupby

from snakeduel.arena.arena import Arena
from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Cell
from snakeduel.arena.snake import Cause, Snake
from snakeduel.arena.stages.closing import marked_cells
from snakeduel.picture.board import CLOSING, DUST, FLOOR, LAID_STONE, WALL, Board, Kind, Tile

DUST_TICKS = 3
CRASH_MARK_TICKS = 6  # while the round goes on


class LiveBoard:
    """The picture of an arena, brought up to date after each step."""

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.board = Board.of_map(arena.map, spawns=False)
        self.crashes: list[Cell] = []  # those that ended the round
        self._fading: dict[Cell, int] = {}  # crash marks and dust, and the tick when each goes
        self._marked = marked_cells(arena)
        for cell in (*self._marked, *arena.timed_walls):
            self.board.put(cell, self._ground(cell))
        for cell, item in arena.items:
            self.board.put(cell, Tile(Kind.ITEM, item=item))
        for snake in arena.snakes:
            if snake.alive:
                self._draw_whole(snake, snake.body)
        self._draw_wrecks()

    def follow(self, events: list[Event]) -> None:
        """Catch up with the one step that gave these events."""
        arena, board = self.arena, self.board
        if arena.rules.closing_after:
            self._marked = marked_cells(arena)
        for cell in arena.vacated:
            board.put(cell, self._ground(cell))
        if self._fading:
            self._fade()
        for event in events:
            self._show(event)
        for what, _, player, _ in events:
            if what is EventKind.DASHED and player is not None and arena.snakes[player].alive:
                self._draw_leap(arena.snakes[player])
        for snake in arena.snakes:
            if snake.alive:
                self._draw_ends(snake)
        if arena.outcome:
            self._draw_wrecks()

    def _ground(self, cell: Cell) -> Tile:
        """What shows where there is no snake and no item."""
        if cell in self.arena.map.walls:
            return WALL
        if cell in self.arena.timed_walls:
            return LAID_STONE
        if cell in self.arena.map.twins:
            return self.board.at(cell)
        return CLOSING if cell in self._marked else FLOOR

    def _fade(self) -> None:
        for cell in [cell for cell, tick in self._fading.items() if tick <= self.arena.tick]:
            del self._fading[cell]
            if (tile := self.board.at(cell)).kind is Kind.CRASH or tile == DUST:
                self.board.put(cell, self._ground(cell))

    def _show(self, event: Event) -> None:
        what, cell, player, item = event
        arena, board = self.arena, self.board
        if what is EventKind.DIED and player is not None:
            self._clear(arena.snakes[player])
        elif what is EventKind.PLACED and item:
            board.put(cell, Tile(Kind.ITEM, item=item))
        elif what is EventKind.SHED and self._ground(cell) == FLOOR:
            board.put(cell, DUST)
            self._fading[cell] = arena.tick + DUST_TICKS
        elif what is EventKind.MARKED:
            if board.at(cell) in (FLOOR, DUST):
                board.put(cell, CLOSING)
        elif what is not EventKind.DASHED:
            board.put(cell, self._ground(cell))

    def _draw_leap(self, snake: Snake) -> None:
        """Draw the dash's extra move, so that the tick's usual move can be drawn after it."""
        board, heading = self.board, snake.heading
        before, middle = snake.body[2], snake.body[1]
        board.put(before, Tile(Kind.BODY, snake.index, heading, board.at(before).back))
        board.put(middle, Tile(Kind.HEAD, snake.index, heading, heading.opposite))

    def _draw_ends(self, snake: Snake) -> None:
        board, body, heading = self.board, snake.body, snake.heading
        head, tail = body[0], body[-1]
        if head == tail:
            board.put(head, Tile(Kind.HEAD, snake.index, heading))
            return
        board.put(head, Tile(Kind.HEAD, snake.index, heading, heading.opposite))
        board.put(body[1], Tile(Kind.BODY, snake.index, heading, board.at(body[1]).back))
        board.put(tail, Tile(Kind.BODY, snake.index, board.at(tail).ahead))

    def _draw_whole(self, snake: Snake, body: Iterable[Cell]) -> None:
        path = [cell for cell, _ in groupby(body)]
        kind, ahead = Kind.HEAD, snake.heading
        for cell, behind in zip(path, [*path[1:], None], strict=False):
            back = behind and self.arena.open_map.direction_between(cell, behind)
            self.board.put(cell, Tile(kind, snake.index, ahead, back))
            kind, ahead = Kind.BODY, back.opposite if back else ahead

    def hide(self, snake: Snake) -> None:
        for cell in snake.body:
            tile = self.board.at(cell)
            if tile.kind in (Kind.HEAD, Kind.BODY) and tile.owner == snake.index:
                self.board.put(cell, self._ground(cell))

    def _clear(self, snake: Snake) -> None:
        self.hide(snake)
        board = self.board
        if _crashed(snake) and not self.arena.outcome and board.at(snake.came_from) == FLOOR:
            board.put(snake.came_from, Tile(Kind.CRASH, snake.index))
            self._fading[snake.came_from] = self.arena.tick + CRASH_MARK_TICKS

    def _draw_wrecks(self) -> None:
        """Leave the snakes whose crash ended the round on the board, with a mark on the spot."""
        arena = self.arena
        wrecks = [
            s for s in arena.snakes if arena.outcome and _crashed(s) and s.since == arena.tick
        ]
        for snake in wrecks:
            self._draw_whole(snake, [c for c in list(snake.body)[1:] if c not in arena.occupants])
        for snake in wrecks:
            spot = snake.body[0]
            survivor_there = any(other.alive and other.body[0] == spot for other in arena.snakes)
            if survivor_there or not arena.map.contains(spot):
                spot = snake.came_from
            self.board.put(spot, Tile(Kind.CRASH, snake.index))
            self.crashes.append(spot)


def _crashed(snake: Snake) -> bool:
    return snake.death is not None and snake.death.cause is not Cause.LEFT
