"""The bite: for ten ticks, a snake that runs into a rival's body cuts it instead of dying."""

from snakeduel.arena.items.kind import ItemKind
from snakeduel.arena.snake import Snake
from snakeduel.arena.state import Cut, State, Tick

BITE_TICKS = 10


def is_biting(snake: Snake) -> bool:
    return bool(snake.effects.get("bite_left"))


def _open_jaw(state: State, tick: Tick, snake: Snake) -> None:
    snake.effects["bite_left"] = BITE_TICKS


def _find_bites(state: State, tick: Tick) -> None:
    for biter in filter(is_biting, tick.movers):
        head = biter.body[0]
        owner = state.occupants.get(head)
        if owner is None or state.snakes[owner].team == biter.team:
            continue
        victim = state.snakes[owner]
        is_swap = victim.came_from == head and victim.body[0] == biter.came_from
        if victim.body[0] != head and not (is_swap and victim in tick.movers):
            tick.cuts.append(Cut(victim, victim.body.index(head), biter, BITE.name))
            biter.effects["bite_left"] = 0


def _tire(state: State, tick: Tick) -> None:
    for snake in filter(is_biting, state.snakes):
        snake.effects["bite_left"] -= 1


BITE = ItemKind(
    "bite", "&", on_use=_open_jaw, counters=("bite_left",), after_moving=_find_bites, upkeep=_tire
)
