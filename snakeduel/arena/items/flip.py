"""The flip: head and tail change places."""

from collections import deque

from snakeduel.arena.grid import Direction
from snakeduel.arena.items.kind import ItemKind
from snakeduel.arena.snake import Snake, path_of
from snakeduel.arena.state import State, Tick


def heading_after_flip(state: State, snake: Snake) -> Direction:
    """Return the way from the snake's last segment but one to its tail."""
    tail = snake.body[-1]
    neck = next((cell for cell in reversed(snake.body) if cell != tail), None)
    # The open map is asked, because the body may reach through a portal that has since closed.
    away = neck and state.open_map.direction_between(neck, tail)
    return away or snake.heading.opposite


def _flip(state: State, tick: Tick, snake: Snake) -> None:
    snake.heading = heading_after_flip(state, snake)
    path = path_of(reversed(snake.body))
    snake.body = deque(path + [path[-1]] * (len(snake.body) - len(path)))
    # The player's move was meant for the other end.
    tick.moves = [None if n == snake.index else move for n, move in enumerate(tick.moves)]


FLIP = ItemKind("flip", "~", on_use=_flip)
