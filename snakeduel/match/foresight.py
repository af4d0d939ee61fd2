"""What a snake is about to run into. This decides when a player gets grace or a bump."""

from itertools import islice, takewhile

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import DIRECTIONS, Cell, Direction
from snakeduel.arena.snake import Snake

ROOM_COUNTED = 60  # cells; any more is as good as the open board


def _is_solid(arena: Arena, cell: Cell, snake: Snake, bites: bool) -> bool:
    if (owner := arena.occupants.get(cell)) is None:
        return not arena.is_floor(cell)
    other = arena.snakes[owner]
    if bites and other.team != snake.team:
        return False
    is_last = cell == other.body[-1] and (len(other.body) < 2 or other.body[-2] != cell)
    return not (is_last and other.next_growth != arena.tick + 1 and arena.is_floor(cell))


def crashes(
    arena: Arena, snake: Snake, way: Direction, leaps: bool = False, bites: bool = False
) -> bool:
    """Return whether a move would hit a wall or a body. A tail that moves off in time is safe."""
    cell = arena.map.step(snake.body[0], way)
    if not leaps:
        return _is_solid(arena, cell, snake, bites)
    is_own_tail = cell in (snake.body[-1], snake.body[-2])  # nobody else moves during a leap
    is_blocked = cell in arena.occupants and not is_own_tail and not bites
    beyond = arena.map.step(cell, way)
    return is_blocked or any(_is_solid(arena, each, snake, bites) for each in (cell, beyond))


def turns_from(way: Direction) -> list[Direction]:
    return [side for side in DIRECTIONS if side not in (way, way.opposite)]


def cells_within_reach(arena: Arena, start: Cell, most: int) -> int:
    found = [start]
    seen = {start}
    for cell in found:
        for near in arena.map.neighbours(cell) if len(found) < most else ():
            if not (near in seen or near in arena.occupants or near in arena.timed_walls):
                seen.add(near)
                found.append(near)
    return min(len(found), most)


def room(arena: Arena, snake: Snake, way: Direction) -> tuple[int, int]:
    """Return the free cells that a move leads to, and then how many of them lie straight ahead."""
    ahead = islice(arena.map.run(snake.body[0], way), ROOM_COUNTED)
    run = list(takewhile(lambda cell: cell not in arena.occupants, ahead))
    return cells_within_reach(arena, arena.map.step(snake.body[0], way), ROOM_COUNTED), len(run)
