"""When to use a pickup that the bots have no tactics for: they play it out both ways, and see."""

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Direction
from snakeduel.arena.snake import Snake
from snakeduel.bots.messages import Message
from snakeduel.bots.rebuilding import arena_from_messages
from snakeduel.match.foresight import crashes, turns_from

TICKS_TRIED = 3


def gain_from_using(start: Message, message: Message, move: Direction) -> int:
    """Return 1 if using what we hold with this move does good, -1 if harm, and 0 if neither."""
    arena = arena_from_messages(start, message)
    you = message["you"]
    used, kept = (_prospects(arena.copy(), you, move, users) for users in ([you], []))
    return (used > kept) - (used < kept)


def _prospects(arena: Arena, you: int, move: Direction, users: list[int]) -> tuple[int, ...]:
    me = arena.snakes[you]
    for tick in range(TICKS_TRIED):
        moves = [_safe_move(arena, snake) for snake in arena.snakes]
        moves[you] = moves[you] if tick else move
        arena.step(moves, use=() if tick else users)
    rivals = [snake.length for snake in arena.snakes if snake.team != me.team]
    return me.alive, rivals.count(0), me.spare_lives, -sum(rivals)


def _safe_move(arena: Arena, snake: Snake) -> Direction | None:
    ways = (snake.heading, *turns_from(snake.heading)) if snake.alive else ()
    return next((way for way in ways if not crashes(arena, snake, way)), None)
