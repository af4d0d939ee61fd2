"""What a bot is told, as docs/bots.md describes. The built-in bots are told nothing more."""

from dataclasses import asdict
from typing import Any

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import DIRECTIONS
from snakeduel.arena.snake import Snake

VERSION = 1
Message = dict[str, Any]


def start_message(arena: Arena, you: int, time_ms: int, names: list[str], seed: int) -> Message:
    game_map = arena.map
    return {
        **_state("start", arena, you, time_ms),
        "names": names,
        "seed": seed,
        "rules": asdict(arena.rules),
        "map": {
            "name": game_map.name,
            "width": game_map.width,
            "height": game_map.height,
            "wrap": game_map.wrap,
            "walls": sorted(game_map.walls),
            "portals": [portal[1:] for portal in game_map.portals],
            "spawns": [snake.start for snake in arena.snakes],
        },
    }


def move_message(arena: Arena, you: int, time_ms: int) -> Message:
    return {**_state("move", arena, you, time_ms), "safe": _safe_moves(arena, arena.snakes[you])}


def end_message(arena: Arena, you: int) -> Message:
    return {**_state("end", arena, you, 0), "winner": arena.outcome and arena.outcome.winner}


def _state(kind: str, arena: Arena, you: int, time_ms: int) -> Message:
    return {
        "type": kind,
        "version": VERSION,
        "turn": arena.tick,
        "you": you,
        "time_ms": time_ms,
        "snakes": [
            {
                "alive": snake.alive,
                "body": list(snake.body) if snake.alive else [],
                "heading": snake.heading.word,
                "health": snake.health if arena.rules.health else None,
                "grows_in": snake.next_growth - arena.tick if arena.rules.grow_every else None,
                "points": snake.points,
                "dead_for": None if snake.alive else arena.tick - snake.since,
                "forfeited": snake.forfeited,
            }
            for snake in arena.snakes
        ],
        "food": sorted(arena.food),
        "bonus": arena.bonus,
        "clock_ms": arena.clock_ms,
        "tick_ms": arena.tick_ms,
        "counts": dict(arena.counts),
    }


def _safe_moves(arena: Arena, snake: Snake) -> list[str]:
    """The moves that only another head could make fatal. Straight on comes first."""
    leaving = {
        other.body[-1]
        for other in arena.snakes
        if other.alive
        and other.next_growth != arena.tick + 1
        and len(other.body) > 1
        and other.body[-2] != other.body[-1]
    }
    safe = []
    for direction in dict.fromkeys((snake.heading, *DIRECTIONS)):
        cell = arena.map.step(snake.body[0], direction)
        if arena.is_floor(cell) and (cell not in arena.occupants or cell in leaving):
            safe.append(direction.word)
    return safe
