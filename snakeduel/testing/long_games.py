"""Playing a round carefully enough that it lasts, and cheaply enough to play hundreds."""

from random import Random

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import DIRECTIONS, Cell, Direction
from snakeduel.arena.snake import Snake

ENOUGH_ROOM = 12
BLUNDER_CHANCE = 0.02  # on each move, where a snake will respawn


def play_on(first: Arena, most_ticks: int, rng: Random) -> list[list[Direction]]:
    """Return each tick's moves, up to the end of the round."""
    arena = first.copy()
    ticks: list[list[Direction]] = []
    while not arena.outcome and len(ticks) < most_ticks:
        ticks.append([_careful_move(arena, snake, rng) for snake in arena.snakes])
        arena.step(ticks[-1])
    return ticks


def _careful_move(arena: Arena, snake: Snake, rng: Random) -> Direction:
    if not snake.alive:
        return snake.heading
    if (arena.rules.respawn_ticks or snake.spare_lives) and rng.random() < BLUNDER_CHANCE:
        return snake.heading.opposite
    rivals = [rival.body[0] for rival in arena.snakes if rival.alive and rival is not snake]
    contested = {cell for head in rivals for cell in arena.map.neighbours(head)}

    def appeal(way: Direction) -> tuple[int, bool, float]:
        x, y = cell = arena.map.step(snake.body[0], way)
        to_item = min((abs(x - a) + abs(y - b) for (a, b), _ in arena.items), default=0)
        return _room(arena, cell), cell not in contested, 3 * rng.random() - to_item

    return max(DIRECTIONS, key=appeal)


def _room(arena: Arena, start: Cell) -> int:
    found = [start] if arena.is_floor(start) and start not in arena.occupants else []
    for cell in found:
        if len(found) >= ENOUGH_ROOM:
            return ENOUGH_ROOM
        around = arena.map.neighbours(cell)
        found += [near for near in around if near not in found and near not in arena.occupants]
    return len(found)
