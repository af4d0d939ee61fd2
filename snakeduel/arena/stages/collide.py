"""Finds who dies on a tick. All deaths are found before any is applied, so order never matters."""

from collections.abc import Container, Sequence

from snakeduel.arena.snake import Cause, Death, Snake
from snakeduel.arena.state import State, Tick


def collide(state: State, tick: Tick) -> None:
    deaths, game_map = tick.deaths, state.map
    fallen, heads, is_near_a_snake = [], [], False
    for snake in tick.movers:
        x, y = head = snake.body[0]
        # The `came_from` test catches two heads that swapped cells.
        if head in state.occupants or head in heads or snake.came_from in heads:
            is_near_a_snake = True
        heads.append(head)
        if snake.health <= 0 and state.rules.health and head not in state.food:
            cause = Cause.STARVED
        # A closed cell or a shut door is not yet wall while a body lies on it.
        elif (head in game_map.walls or head in state.timed_walls) and head not in state.occupants:
            cause = Cause.WALL
        elif not (0 <= x < game_map.width and 0 <= y < game_map.height):
            cause = Cause.EDGE
        else:
            continue
        deaths.setdefault(snake.index, Death(cause))  # a cut comes first
        fallen.append(snake.index)
    if not fallen and not is_near_a_snake:
        return  # as on most ticks
    vanished: Container[int] = ()
    solid = tick.movers
    if fallen and not state.rules.fallen_are_solid:
        vanished = fallen
        solid = [snake for snake in solid if snake.index not in vanished]
    for snake in solid:
        if snake.index not in deaths and (death := _hit_snake(state, snake, solid, vanished)):
            deaths[snake.index] = death


def _hit_snake(
    state: State, snake: Snake, movers: Sequence[Snake], vanished: Container[int]
) -> Death | None:
    head = snake.body[0]
    met = []
    for rival in movers:
        if rival is snake:
            continue
        if rival.body[0] == head:
            met.append(rival)
        elif rival.came_from == head and rival.body[0] == snake.came_from:
            return Death(Cause.HEAD_ON, rival.index)  # they swapped cells
    occupant = state.occupants.get(head)
    if occupant == snake.index:
        return Death(Cause.SELF)
    if occupant is not None and occupant not in vanished:
        return Death(Cause.BODY, occupant)
    if occupant is not None and not state.is_floor(head):
        return Death(Cause.WALL)
    if met:
        # Between equal rivals the blame goes by position, never by player number.
        rival = max(met, key=lambda other: (len(other.body), other.came_from))
        if not state.rules.longest_survives or len(rival.body) >= len(snake.body):
            return Death(Cause.HEAD_ON, rival.index)
    return None
