"""Moves that are careful enough for a round to last, and cheap enough to play hundreds."""

from random import Random

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import DIRECTIONS, Direction
from snakeduel.arena.snake import Snake
from snakeduel.match.foresight import cells_within_reach
from snakeduel.testing.limits import Limits

ENOUGH_ROOM = 12
BLUNDER_CHANCE = 0.02  # on each move, where a snake will respawn


def careful_move(arena: Arena, snake: Snake, rng: Random, limits: Limits) -> Direction:
    if not snake.alive:
        return snake.heading
    can_blunder = limits.reversing and (arena.rules.respawn_ticks or snake.spare_lives)
    if can_blunder and rng.random() < BLUNDER_CHANCE:
        return snake.heading.opposite
    rivals = [rival.body[0] for rival in arena.snakes if rival.alive and rival is not snake]
    contested = {cell for head in rivals for cell in arena.map.neighbours(head)}

    def appeal(way: Direction) -> tuple[int, bool, float]:
        x, y = cell = arena.map.step(snake.body[0], way)
        to_item = min((abs(x - a) + abs(y - b) for (a, b), _ in arena.items), default=0)
        is_open = arena.is_floor(cell) and cell not in arena.occupants
        return (
            is_open and cells_within_reach(arena, cell, ENOUGH_ROOM),
            cell not in contested,
            3 * rng.random() - to_item,
        )

    ways = (way for way in DIRECTIONS if limits.allow_move(arena, snake, way))
    return max(ways, key=appeal, default=snake.heading)
