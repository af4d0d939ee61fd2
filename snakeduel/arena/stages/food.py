"""Food, and keeping the board stocked with it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from snakeduel.arena.free_cells import below
from snakeduel.arena.grid import Cell
from snakeduel.arena.items import ItemKind
from snakeduel.arena.official import first_food, is_official_board
from snakeduel.arena.rules import POINTS_PER_FOOD
from snakeduel.arena.snake import Snake
from snakeduel.arena.tick import Tick

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena


def _eat(arena: Arena, snake: Snake) -> int:
    snake.body.append(snake.body[-1])
    snake.health = arena.rules.health
    return POINTS_PER_FOOD


FOOD = ItemKind("food", "*", _eat)


def stock(arena: Arena) -> None:
    """The food that a round begins with."""
    tick, heads = Tick((), 0, ()), [snake.body[0] for snake in arena.snakes if snake.alive]
    if not arena.rules.official_setup:
        restock(arena, tick)
    elif is_official_board(arena.map):
        for cell in first_food(arena.map.width, heads, arena.free, arena.rng):
            arena.place(FOOD, cell)
    else:
        _scatter(arena, tick, len(heads))


def restock(arena: Arena, tick: Tick) -> None:
    rules = arena.rules
    wanted = rules.food - len(arena.food)
    if wanted > 0:
        _scatter(arena, tick, wanted)
    elif rules.food_chance:
        # The engine's comparison is off by one, so its 15 percent comes to 14.
        chance = rules.food_chance - 1 if rules.official_setup else rules.food_chance
        if below(arena.rng, 100) < chance:
            _scatter(arena, tick, 1)


def _scatter(arena: Arena, tick: Tick, count: int) -> None:
    kept_clear = _free_beside_heads(arena) if arena.rules.official_setup else None
    if kept_clear:
        arena.free.exchange(taken=kept_clear)
    for _ in range(min(count, len(arena.free))):
        tick.events.append(arena.place(FOOD, arena.free.draw(arena.rng)))
    if kept_clear:
        arena.free.exchange(kept_clear)


def _free_beside_heads(arena: Arena) -> set[Cell]:
    heads = [snake.body[0] for snake in arena.snakes if snake.alive]
    return {cell for head in heads for cell in arena.map.neighbours(head) if cell in arena.free}
