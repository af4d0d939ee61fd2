"""Food, and keeping the board stocked with it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from snakeduel.arena.free_cells import below
from snakeduel.arena.items import ItemKind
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


def restock(arena: Arena, tick: Tick) -> None:
    rules = arena.rules
    wanted = rules.food - len(arena.food)
    if wanted <= 0:
        if not rules.food_chance or below(arena.rng, 100) >= rules.food_chance:
            return
        wanted = 1
    for _ in range(min(wanted, len(arena.free))):
        tick.events.append(arena.place(FOOD, arena.free.draw(arena.rng)))
