"""The bonus: earned by eating, and worth more the sooner it is caught."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING

from snakeduel.arena.events import EventKind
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
    return ceil((arena.counts["bonus_ends_ms"] - arena.clock_ms) / 1000)


def _catch(arena: Arena, snake: Snake) -> int:
    return (3 * bonus_seconds_left(arena) + 1) * POINTS_PER_FOOD


BONUS = ItemKind("bonus", "$", _catch)


def tend_bonus(arena: Arena, tick: Tick) -> None:
    rules, counts = arena.rules, arena.counts
    eaten = {e.cell for e in tick.events if e.what is EventKind.TOOK and e.item == FOOD.name}
    counts["towards_bonus"] += len(eaten)
    earned = counts["towards_bonus"] >= rules.bonus_every
    if arena.bonus and (earned or arena.clock_ms >= counts["bonus_ends_ms"]):
        tick.events.append(arena.withdraw(BONUS, arena.bonus))
    if not earned:
        return
    counts["towards_bonus"] -= rules.bonus_every
    # The last free cells go to food, without which the board could not be filled.
    if len(arena.free) > max(0, rules.food - len(arena.food)):
        cell = arena.free.draw(arena.rng)
        tick.events.append(arena.place(BONUS, cell))
        counts["bonus_ends_ms"] = arena.clock_ms + rules.bonus_seconds * 1000
