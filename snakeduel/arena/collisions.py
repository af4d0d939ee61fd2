"""Who dies on a tick. Every verdict is found before any is applied, so order never matters."""

from collections.abc import Container, Mapping, Sequence

from snakeduel.arena.grid import Cell, GameMap
from snakeduel.arena.rules import Rules
from snakeduel.arena.snake import Cause, Death, Snake


def find_deaths(
    movers: Sequence[Snake],
    occupants: Mapping[Cell, int],
    food: Container[Cell],
    game_map: GameMap,
    rules: Rules,
) -> dict[int, Death]:
    """Judge snakes that have just moved. `occupants` has their bodies but not their new heads."""
    deaths: dict[int, Death] = {}
    for snake in movers:
        head = snake.body[0]
        if rules.health and snake.health <= 0 and head not in food:
            deaths[snake.index] = Death(Cause.STARVED)
        elif head in game_map.walls:
            deaths[snake.index] = Death(Cause.WALL)
        elif not (0 <= head[0] < game_map.width and 0 <= head[1] < game_map.height):
            deaths[snake.index] = Death(Cause.EDGE)

    vanished = () if rules.fallen_are_solid else tuple(deaths)
    solid = [snake for snake in movers if snake.index not in vanished] if vanished else movers
    for snake in solid:
        if snake.index in deaths:
            continue
        head = snake.body[0]
        met = []
        swapped = None
        for rival in solid:
            if rival is not snake:
                if rival.body[0] == head:
                    met.append(rival)
                elif rival.came_from == head and rival.body[0] == snake.came_from:
                    swapped = rival
        occupant = occupants.get(head)
        if swapped:
            deaths[snake.index] = Death(Cause.HEAD_ON, swapped.index)
        elif occupant == snake.index:
            deaths[snake.index] = Death(Cause.SELF)
        elif occupant is not None and occupant not in vanished:
            deaths[snake.index] = Death(Cause.BODY, occupant)
        elif met:
            # Between equal rivals the blame goes by position, never by player number.
            rival = max(met, key=lambda other: (len(other.body), other.came_from))
            if not rules.longest_survives or len(rival.body) >= len(snake.body):
                deaths[snake.index] = Death(Cause.HEAD_ON, rival.index)
    return deaths
