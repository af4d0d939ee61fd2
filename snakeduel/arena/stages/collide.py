"""Finds who dies on a tick. All deaths are found before any is applied, so order never matters.

Each rule is a named test. A snake is first judged alone, by hunger and the ground, and then against
the other snakes. Where several rules apply, the first one gives the cause.
"""

from collections.abc import Container, Sequence

from snakeduel.arena.snake import Cause, Death, Snake
from snakeduel.arena.state import State, Tick


def collide(state: State, tick: Tick) -> None:
    deaths = tick.deaths
    fallen = []
    for snake in tick.movers:
        if cause := _death_alone(state, snake):
            deaths.setdefault(snake.index, Death(cause))  # a cut comes first
            fallen.append(snake.index)
    vanished: Container[int] = ()
    solid = tick.movers
    if fallen and not state.rules.fallen_are_solid:
        vanished = fallen
        solid = [snake for snake in solid if snake.index not in vanished]
    for snake in solid:
        if snake.index not in deaths and (death := _death_by_snake(state, snake, solid, vanished)):
            deaths[snake.index] = death


def _death_alone(state: State, snake: Snake) -> Cause | None:
    """Return the cause if the snake has starved, hit a wall or left the board, and otherwise None.

    The three tests are inline, because they run for every snake on every tick.
    """
    game_map = state.map
    x, y = head = snake.body[0]
    has_starved = snake.health <= 0 and state.rules.health and head not in state.food
    if has_starved:
        return Cause.STARVED
    is_on_a_wall = head in game_map.walls or head in state.timed_walls
    # A closed cell or a shut door is not yet wall while a body lies on it.
    if is_on_a_wall and head not in state.occupants:
        return Cause.WALL
    is_on_the_board = 0 <= x < game_map.width and 0 <= y < game_map.height
    return None if is_on_the_board else Cause.EDGE


def _death_by_snake(
    state: State, snake: Snake, movers: Sequence[Snake], vanished: Container[int]
) -> Death | None:
    head = snake.body[0]
    met = []  # the rivals whose heads are on this one's cell
    for rival in movers:
        if rival is snake:
            continue
        if rival.body[0] == head:
            met.append(rival)
        elif rival.came_from == head and have_swapped(snake, rival):
            return Death(Cause.HEAD_ON, rival.index)
    occupant = state.occupants.get(head)
    if occupant is not None and (death := _death_on_a_body(state, snake, occupant, vanished)):
        return death
    if met and not _wins_head_on(state, snake, rival := _strongest(met)):
        return Death(Cause.HEAD_ON, rival.index)
    return None


def have_swapped(one: Snake, other: Snake) -> bool:
    return one.body[0] == other.came_from and other.body[0] == one.came_from


def _death_on_a_body(
    state: State, snake: Snake, occupant: int, vanished: Container[int]
) -> Death | None:
    if occupant == snake.index:
        return Death(Cause.SELF)
    if occupant not in vanished:
        return Death(Cause.BODY, occupant)
    # The body has gone, which uncovers any wall that had closed beneath it.
    return None if state.is_floor(snake.body[0]) else Death(Cause.WALL)


def _strongest(rivals: Sequence[Snake]) -> Snake:
    """Return the longest rival. A tie goes by position, so the order of players never matters."""
    return max(rivals, key=lambda rival: (len(rival.body), rival.came_from))


def _wins_head_on(state: State, snake: Snake, rival: Snake) -> bool:
    return state.rules.longest_survives and len(snake.body) > len(rival.body)
