"""Keeps a board of tiles in step with an arena, redrawing only what each step changed."""

from collections.abc import Collection, Iterable
from itertools import islice, product

from snakeduel.arena.arena import Arena
from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Cell, Direction
from snakeduel.arena.items import has_held_pickups
from snakeduel.arena.items.bite import is_biting
from snakeduel.arena.items.flip import FLIP
from snakeduel.arena.snake import Cause, Snake, path_of
from snakeduel.arena.stages.closing import marked_cells
from snakeduel.arena.stages.doors import marked_doors
from snakeduel.match.falls import trap_of
from snakeduel.match.inputs import Inputs
from snakeduel.view.board import (
    CLOSING,
    DAZED,
    DROP,
    DUST,
    FLOOR,
    JAW,
    LAID_STONE,
    OPEN_DOOR,
    POCKET,
    READY,
    RETURN,
    SEVERED,
    SHUT_DOOR,
    SPARK,
    SPRAY,
    WALL,
    Board,
    Glance,
    Kind,
    Tile,
)

# For how many ticks each passing mark is shown.
MARK_TICKS = {
    DUST: 3,
    SEVERED: 5,
    SPARK: 2,
    SPRAY: 1,
    DROP: 1,
    DAZED: 6,
    RETURN: 1,
}
BURST_TICKS = 6  # how long a dead body takes to fade from head to tail, while the round goes on


class LiveBoard:
    """The picture of an arena, brought up to date after each step."""

    def __init__(self, arena: Arena, ready_mark: Collection[Cell] = ()) -> None:
        self.arena = arena
        self._ready_mark = ready_mark
        self.wrecks: list[list[Cell]] = []  # the bodies behind the crashes, from the neck
        self.pocket: set[Cell] = set()  # the cells in which a crashed snake was boxed in
        self.board = Board.of_map(arena.map, spawns=False)
        self.crashes: list[Cell] = []  # the cells of the crashes that ended the round
        self._fading: dict[Cell, int] = {}  # the tick on which each passing mark goes
        self._has_held_pickups = has_held_pickups(arena.rules)
        self._badges: list[Cell] = []  # where snakes show what they hold
        self._marked = marked_cells(arena) | marked_doors(arena)
        for cell in (*ready_mark, *self._marked, *arena.timed_walls, *arena.map.doors):
            self.board.put(cell, self._ground(cell))
        for cell, item in arena.items:
            self.board.put(cell, Tile(Kind.ITEM, item=item))
        for snake in arena.snakes:
            if snake.alive:
                self._draw_whole(snake, snake.body)
        self._draw_weapons()
        self._draw_wrecks()

    def follow(self, events: list[Event]) -> None:
        """Catch up with the one step that gave these events."""
        arena = self.arena
        board = self.board
        board.glances = {}
        if arena.rules.closing_after or arena.map.doors:
            self._marked = marked_cells(arena) | marked_doors(arena)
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
            elif snake.respawn_at and snake.returning:
                self._mark(snake.respawn_at, RETURN)
        if self._has_held_pickups:
            self._draw_weapons()
        if arena.outcome:
            self._draw_wrecks()

    def _ground(self, cell: Cell) -> Tile:
        """What shows where there is no snake and no item."""
        if cell in self.arena.map.walls:
            return WALL
        if cell in self.arena.timed_walls:
            return SHUT_DOOR if cell in self.arena.map.doors else LAID_STONE
        if cell in self.arena.map.twins:
            return self.board.at(cell)
        if cell in self._marked:
            return CLOSING
        if cell in self._ready_mark:
            return READY
        return OPEN_DOOR if cell in self.arena.map.doors else FLOOR

    def _fade(self) -> None:
        for cell in [cell for cell, tick in self._fading.items() if tick <= self.arena.tick]:
            del self._fading[cell]
            if self.board.at(cell) in MARK_TICKS:
                self.board.put(cell, self._ground(cell))

    def _show(self, event: Event) -> None:
        what, cell, player, item = event
        arena = self.arena
        board = self.board
        match what:
            case EventKind.DIED if player is not None:
                self._clear(arena.snakes[player])
            case EventKind.PLACED if item:
                board.put(cell, Tile(Kind.ITEM, item=item))
            case EventKind.SHED | EventKind.SEVERED:
                board.put(cell, self._ground(cell))
                self._mark(cell, DUST if what is EventKind.SHED else SEVERED)
            case EventKind.FLEW:
                self._mark(cell, SPRAY)
            case EventKind.USED if item == FLIP.name and player is not None:
                self._draw_flip(arena.snakes[player])
            case EventKind.HIT:
                self._sparkle(cell)
            case EventKind.MARKED:
                if board.at(cell) in (FLOOR, OPEN_DOOR, *MARK_TICKS):
                    board.put(cell, CLOSING)
            case EventKind.TOOK | EventKind.REMOVED | EventKind.WALLED | EventKind.OPENED:
                board.put(cell, self._ground(cell))

    def _mark(self, cell: Cell, mark: Tile, ticks: int = 0) -> None:
        """Show a passing mark, unless it would hide something that matters more."""
        shown = self.board.at(cell)
        if (
            shown == FLOOR
            or shown in MARK_TICKS
            or (shown in (CLOSING, OPEN_DOOR) and mark == DROP)
        ):
            self.board.put(cell, mark)
            self._fading[cell] = self.arena.tick + (ticks or MARK_TICKS[mark])

    def _sparkle(self, centre: Cell) -> None:
        for dx, dy in product((-1, 1), repeat=2):
            if self.board.contains(cell := (centre[0] + dx, centre[1] + dy)):
                self._mark(cell, SPARK)

    def aim(self, snake: Snake, way: Direction) -> None:
        """Point a snake that has no body yet towards its first move."""
        if not (head := self.board.at(snake.body[0])).back:
            self.board.put(snake.body[0], head._replace(ahead=way))

    def show_glances(self, inputs: Inputs, seats: Iterable[int]) -> None:
        """Have the heads of these seats look the way that they will turn."""
        glances = {}
        for seat in seats:
            if (turns := inputs.turns_of_head(seat)) and self.arena.snakes[seat].alive:
                glances[seat] = Glance(self.arena.snakes[seat].body[0], turns)
        self.board.glances = glances

    def show_bump(self, seat: int) -> None:
        """Puff dust around the place where a bump has just turned a snake."""
        x, y = self.arena.snakes[seat].came_from
        for dx, dy in product((-1, 0, 1), repeat=2):
            if self.board.contains(cell := (x + dx, y + dy)):
                self._mark(cell, DUST)

    def _draw_flip(self, snake: Snake) -> None:
        if snake.alive:
            self._draw_whole(snake, snake.body)
            self._sparkle(snake.body[0])

    def _draw_weapons(self) -> None:
        """Draw the drops in the air, and what each snake holds."""
        board = self.board
        for drop in self.arena.drops:
            self._mark(drop.cell, DROP)
        for cell in self._badges:
            if board.at(cell).kind in (Kind.HEAD, Kind.BODY):
                board.put(cell, board.at(cell)._replace(item=""))
        self._badges = []
        for snake in self.arena.snakes:
            if name := JAW if is_biting(snake) else snake.holding:
                cells = [*islice(snake.body, 1 if name == JAW else 2)]
                if name == FLIP.name:  # rivals need to see that this end may become a head
                    cells.append(snake.body[-1])
                for cell in cells:
                    board.put(cell, board.at(cell)._replace(item=name))
                self._badges += cells

    def _draw_leap(self, snake: Snake) -> None:
        """Draw the dash's extra move, so that the tick's usual move can be drawn after it."""
        board = self.board
        heading = snake.heading
        before = snake.body[2]
        middle = snake.body[1]
        board.put(before, Tile(Kind.BODY, snake.index, heading, board.at(before).back))
        board.put(middle, Tile(Kind.HEAD, snake.index, heading, heading.opposite))

    def _draw_ends(self, snake: Snake) -> None:
        board = self.board
        body = snake.body
        heading = snake.heading
        head = body[0]
        tail = body[-1]
        if head == tail:
            board.put(head, Tile(Kind.HEAD, snake.index, heading))
            return
        board.put(head, Tile(Kind.HEAD, snake.index, heading, heading.opposite))
        board.put(body[1], Tile(Kind.BODY, snake.index, heading, board.at(body[1]).back))
        board.put(tail, Tile(Kind.BODY, snake.index, board.at(tail).ahead))

    def _draw_whole(self, snake: Snake, body: Iterable[Cell]) -> None:
        path = path_of(body)
        kind = Kind.HEAD
        ahead = snake.heading
        for cell, behind in zip(path, [*path[1:], None], strict=False):
            back = behind and self.arena.open_map.direction_between(cell, behind)
            self.board.put(cell, Tile(kind, snake.index, ahead, back))
            kind = Kind.BODY
            ahead = back.opposite if back else ahead

    def hide(self, snake: Snake) -> None:
        for cell in snake.body:
            tile = self.board.at(cell)
            if tile.kind in (Kind.HEAD, Kind.BODY) and tile.owner == snake.index:
                self.board.put(cell, self._ground(cell))

    def _clear(self, snake: Snake) -> None:
        """Remove a dead snake from the board.

        If the round goes on, the body turns to fading pieces at once, to show that it can be
        crossed.
        """
        self.hide(snake)
        if _crashed(snake) and not self.arena.outcome:
            path = path_of(snake.body)[1:]
            for place, cell in enumerate(path):
                self._mark(cell, SEVERED, 2 + BURST_TICKS * place // len(path))
            self._sparkle(snake.came_from)
            self._mark(snake.came_from, DAZED)

    def _draw_wrecks(self) -> None:
        """Leave the snakes whose crash ended the round as they were, with crossed eyes."""
        arena = self.arena
        board = self.board
        for snake in arena.snakes:
            if not (arena.outcome and _crashed(snake) and snake.since == arena.tick):
                continue
            spot = snake.came_from
            path = [cell for cell in path_of(snake.body)[1:] if cell not in arena.occupants]
            self._draw_whole(snake, path)
            if spot not in arena.occupants:
                board.put(spot, Tile(Kind.CRASH, snake.index, snake.heading))
            self.crashes.append(spot)
            self.wrecks.append([cell for cell in path if cell != spot])
            if trap := trap_of(arena, snake):
                self.pocket |= trap.pocket
        for cell in self.pocket:
            if board.at(cell) == FLOOR:
                board.put(cell, POCKET)

    def shatter(self, cell: Cell) -> None:
        self.board.put(cell, POCKET if cell in self.pocket else SEVERED)


def _crashed(snake: Snake) -> bool:
    return snake.death is not None and snake.death.cause is not Cause.LEFT
