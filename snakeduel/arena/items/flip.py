"""The flip: head and tail change places."""

from collections import deque
from itertools import groupby

from snakeduel.arena.items.kind import ItemKind
from snakeduel.arena.snake import Snake
from snakeduel.arena.state import State, Tick


def _flip(state: State, tick: Tick, snake: Snake) -> None:
    path = [cell for cell, _ in groupby(reversed(snake.body))]
    snake.body = deque(path + [path[-1]] * (len(snake.body) - len(path)))
    # The open map is asked, because the body may reach through a portal that has since closed.
    away = state.open_map.direction_between(path[1], path[0]) if len(path) > 1 else None
    snake.heading = away or snake.heading.opposite
    # The player's move was meant for the other end.
    tick.moves = [None if n == snake.index else move for n, move in enumerate(tick.moves)]


FLIP = ItemKind("flip", "~", on_use=_flip)
