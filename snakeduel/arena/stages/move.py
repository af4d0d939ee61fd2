"""Moving: tails leave, then heads arrive."""

from __future__ import annotations

from typing import TYPE_CHECKING

from snakeduel.arena.tick import Tick

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena


def move(arena: Arena, tick: Tick) -> None:
    """The new heads are not among the occupants until `settle`, once it is known who survives."""
    rules, moves = arena.rules, tick.moves
    arena.vacated = vacated = []
    for snake in arena.snakes:
        if not snake.alive:
            continue
        tick.movers.append(snake)
        body = snake.body
        snake.heading = moves[snake.index] or snake.heading
        snake.came_from = body[0]
        if arena.tick == snake.next_growth:
            snake.next_growth += rules.grow_every
        else:
            tail = body.pop()
            if not body or body[-1] != tail:
                del arena.occupants[tail]
                vacated.append(tail)
        body.appendleft(arena.map.step(snake.came_from, snake.heading))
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
    arena.free.exchange(arena.vacated, heads)
    arena.clock_ms += tick.elapsed_ms
