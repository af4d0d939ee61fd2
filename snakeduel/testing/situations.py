"""Labels the collision cases that a tick exercises."""

from collections import Counter
from collections.abc import Iterator, Sequence

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Direction
from snakeduel.arena.snake import Cause


def situations(before: Arena, moves: Sequence[Direction], after: Arena) -> Iterator[str]:
    game_map = before.map
    living = [snake for snake in before.snakes if snake.alive]
    landings = {s.index: game_map.step(s.body[0], moves[s.index]) for s in living}
    crowds = Counter(landings.values())
    for snake in living:
        landing, way = landings[snake.index], moves[snake.index]
        death = after.snakes[snake.index].death
        for other in living:
            has_swapped = landing == other.body[0] and landings[other.index] == snake.body[0]
            if has_swapped and other is not snake:
                yield "swap"
            if landing == other.body[-1] and len(other.body) > 1:
                if not death:
                    yield "following a tail"
                elif other.next_growth == after.tick and other.body[-2] != landing:
                    yield "a tail that stays because of growth"
        if not death:
            if crowds[landing] >= 3:
                yield "three heads on a cell, with a survivor"
            continue
        if death.cause is Cause.HEAD_ON and crowds[landing] >= 2:
            yield "head-on"
        met = [after.snakes[player] for player, cell in landings.items() if cell == landing]
        if len(met) >= 3 and before.is_floor(landing) and not any(s.alive for s in met):
            yield "three heads on a cell, with no survivor"
        if landing in before.food:
            yield "a death on food"
        if death.cause in (Cause.HEAD_ON, Cause.BODY, Cause.SELF):
            x, y = snake.body[0][0] + way.dx, snake.body[0][1] + way.dy
            if (x % game_map.width, y % game_map.height) in game_map.twins:
                yield "a collision through a portal"
            if game_map.wrap and not game_map.contains((x, y)):
                yield "a collision across a wrapping edge"
