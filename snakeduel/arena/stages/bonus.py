"""The bonus: earned by eating, and worth more the sooner it is caught."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING

from snakeduel.arena.items import ItemKind
from snakeduel.arena.rules import POINTS_PER_FOOD
from snakeduel.arena.snake import Snake
from snakeduel.arena.stages.food import FOOD
from snakeduel.arena.tick import Tick

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena


def bonus_seconds_left(arena: Arena) -> int:
    if arena.bonus is None:
        return 0
    return ceil((arena.items.ends_ms[arena.bonus] - arena.clock_ms) / 1000)


def _catch(arena: Arena, snake: Snake) -> int:
    return (3 * bonus_seconds_left(arena) + 1) * POINTS_PER_FOOD


BONUS = ItemKind("bonus", _catch)


def tend_bonus(arena: Arena, tick: Tick) -> None:
    rules, items = arena.rules, arena.items
    earned = items.taken.get(FOOD, 0) >= rules.bonus_every * (arena.counts["bonuses earned"] + 1)
    if arena.bonus and (earned or arena.clock_ms >= items.ends_ms[arena.bonus]):
        tick.events.append(arena.withdraw(BONUS, arena.bonus))
    if not earned:
        return
    arena.counts["bonuses earned"] += 1
    # The last free cells go to food, without which the board could not be filled.
    if len(arena.free) > max(0, rules.food - len(arena.food)):
        cell = arena.free.draw(arena.rng)
        tick.events.append(arena.place(BONUS, cell))
        items.ends_ms[cell] = arena.clock_ms + rules.bonus_seconds * 1000
