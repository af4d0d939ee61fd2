"""Moving: tails leave, then heads arrive."""

from __future__ import annotations

from typing import TYPE_CHECKING

from snakeduel.arena.grid import Cell
from snakeduel.arena.snake import Snake
from snakeduel.arena.tick import Tick

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena


def move(arena: Arena, tick: Tick) -> None:
    """The new heads are not among the occupants until `settle`, once it is known who survives."""
    rules, moves, vacated = arena.rules, tick.moves, tick.vacated
    for snake in arena.snakes:
        if not snake.alive or snake.index in tick.deaths:
            continue
        tick.movers.append(snake)
        body = snake.body
        snake.heading = heading = moves[snake.index] or snake.heading
        snake.came_from = head = body[0]
        if arena.tick == snake.next_growth:
            snake.next_growth += rules.grow_every
        else:
            tail = body.pop()
            if not body or body[-1] != tail:
                del arena.occupants[tail]
                vacated[tail] = snake
        body.appendleft(arena.map.step(head, heading))
        if rules.health:
            snake.health -= 1


def settle(arena: Arena, tick: Tick) -> None:
    """The survivors' heads take their cells, and the tick's time passes."""
    heads = []
    for snake in tick.movers:
        if snake.alive:
            head = snake.body[0]
            heads.append(head)
            arena.occupants[head] = snake.index
    arena.vacated = tick.vacated
    arena.free.exchange(tick.vacated, heads)
    arena.clock_ms += tick.elapsed_ms


def shed(arena: Arena, snake: Snake, segments: int) -> list[Cell]:
    """Take segments off a tail. Return the cells that it leaves, which are not yet free."""
    left = []
    for _ in range(segments):
        tail = snake.body.pop()
        if snake.body[-1] != tail:
            del arena.occupants[tail]
            left.append(tail)
    return left
