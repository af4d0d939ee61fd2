"""The bonus: earned by eating, and worth more the sooner it is caught."""

from math import ceil

from snakeduel.arena.events import EventKind
from snakeduel.arena.items.food import FOOD
from snakeduel.arena.items.kind import ItemKind
from snakeduel.arena.rules import POINTS_PER_FOOD
from snakeduel.arena.snake import Snake
from snakeduel.arena.state import State, Tick

BONUS_COUNTS = ("towards_bonus", "bonus_ends_ms")


def bonus_seconds_left(state: State) -> int:
    if state.bonus is None:
        return 0
    return ceil((state.counts["bonus_ends_ms"] - state.clock_ms) / 1000)


def _catch(state: State, snake: Snake) -> int:
    return (3 * bonus_seconds_left(state) + 1) * POINTS_PER_FOOD


BONUS = ItemKind("bonus", "$", _catch)


def tend_bonus(state: State, tick: Tick) -> None:
    rules = state.rules
    counts = state.counts
    eaten = {e.cell for e in tick.events if e.what is EventKind.TOOK and e.item == FOOD.name}
    counts["towards_bonus"] += len(eaten)
    earned = counts["towards_bonus"] >= rules.bonus_every
    if state.bonus and (earned or state.clock_ms >= counts["bonus_ends_ms"]):
        tick.events.append(state.withdraw(BONUS.name, state.bonus))
    if not earned:
        return
    counts["towards_bonus"] -= rules.bonus_every
    # Leave the last free cells for food, or the snake could never fill the board.
    if len(state.free) > max(0, rules.food - len(state.food)):
        cell = state.free.draw(state.rng)
        tick.events.append(state.place(BONUS.name, cell))
        counts["bonus_ends_ms"] = state.clock_ms + rules.bonus_seconds * 1000
