"""Food, and keeping the board stocked with it."""

from snakeduel.arena.grid import Cell
from snakeduel.arena.items.kind import ItemKind
from snakeduel.arena.official import first_food, is_official_board
from snakeduel.arena.rules import POINTS_PER_FOOD
from snakeduel.arena.snake import Snake
from snakeduel.arena.state import State, Tick


def _eat(state: State, snake: Snake) -> int:
    snake.body.append(snake.body[-1])
    snake.health = state.rules.health
    return POINTS_PER_FOOD


FOOD = ItemKind("food", "*", _eat)


def stock(state: State) -> None:
    """Place the food that a round begins with."""
    tick = Tick((), 0, ())
    heads = [snake.body[0] for snake in state.snakes if snake.alive]
    if not state.rules.official_setup:
        restock(state, tick)
    elif is_official_board(state.map):
        for cell in first_food(state.map.width, heads, state.free, state.rng):
            state.place(FOOD.name, cell)
    else:
        _scatter(state, tick, len(heads))


def restock(state: State, tick: Tick) -> None:
    rules = state.rules
    wanted = rules.food - len(state.items.cells["food"])
    if wanted > 0:
        _scatter(state, tick, wanted)
    elif rules.food_chance:
        # The Battlesnake engine's comparison is off by one, so its 15 percent is really 14.
        chance = rules.food_chance - 1 if rules.official_setup else rules.food_chance
        if 100 * state.rng.random() < chance:
            _scatter(state, tick, 1)


def _scatter(state: State, tick: Tick, count: int) -> None:
    kept_clear = _free_beside_heads(state) if state.rules.official_setup else None
    if kept_clear:
        state.free.exchange(taken=kept_clear)
    for _ in range(min(count, len(state.free))):
        tick.events.append(state.place(FOOD.name, state.free.draw(state.rng)))
    if kept_clear:
        state.free.exchange(kept_clear)


def _free_beside_heads(state: State) -> set[Cell]:
    heads = [snake.body[0] for snake in state.snakes if snake.alive]
    return {cell for head in heads for cell in state.map.neighbours(head) if cell in state.free}
