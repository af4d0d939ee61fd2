"""Moving: tails leave, then heads arrive."""

from snakeduel.arena.state import State, Tick


def move(state: State, tick: Tick) -> None:
    """Move every living snake. New heads enter `occupants` only in `settle`, if they survive."""
    rules = state.rules
    moves = tick.moves
    vacated = tick.vacated
    for snake in state.snakes:
        if not snake.alive or snake.index in tick.deaths:
            continue
        tick.movers.append(snake)
        body = snake.body
        snake.heading = heading = moves[snake.index] or snake.heading
        snake.came_from = head = body[0]
        if state.tick == snake.next_growth:
            snake.next_growth += rules.grow_every
        else:
            tail = body.pop()
            if not body or body[-1] != tail:
                del state.occupants[tail]
                vacated[tail] = snake
        body.appendleft(state.map.step(head, heading))
        if rules.health:
            snake.health -= 1


def settle(state: State, tick: Tick) -> None:
    """Mark the survivors' head cells as occupied, and advance the clock."""
    heads = []
    for snake in tick.movers:
        if snake.alive:
            head = snake.body[0]
            heads.append(head)
            state.occupants[head] = snake.index
    state.vacated = tick.vacated
    state.free.exchange(tick.vacated, heads)
    state.clock_ms += tick.elapsed_ms
