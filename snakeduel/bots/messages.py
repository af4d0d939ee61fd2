"""What a bot is told, as docs/bots.md describes. The built-in bots also learn who is a person."""

from functools import lru_cache
from random import Random
from typing import Any

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import DIRECTIONS, Cell
from snakeduel.arena.items import LANDING, PICKUPS, numbers_of
from snakeduel.arena.snake import Snake
from snakeduel.arena.stages.closing import marked_cells
from snakeduel.arena.stages.dash import will_leap
from snakeduel.arena.stages.doors import marked_doors

VERSION = 1
Message = dict[str, Any]


def start_message(arena: Arena, you: int, time_ms: int, names: list[str], seed: int) -> Message:
    """Return the message that starts a round for a bot.

    Its seed is derived from `seed` but differs from it, so that the bot cannot predict food.
    """
    game_map = arena.open_map
    return {
        **_state("start", arena, you, time_ms),
        "names": names,
        "seed": Random(f"for bots {seed}").getrandbits(31),
        "rules": dict(vars(arena.rules)),
        "map": {
            "name": game_map.name,
            "width": game_map.width,
            "height": game_map.height,
            "wrap": game_map.wrap,
            "walls": sorted(game_map.walls),
            "portals": [portal[1:] for portal in game_map.portals],
            "shut_doors": sorted(game_map.shut_doors),
            "open_doors": sorted(game_map.open_doors),
            "door_seconds": game_map.door_seconds,
            "spawns": [snake.start for snake in arena.snakes],
        },
    }


def move_message(arena: Arena, you: int, time_ms: int) -> Message:
    return with_safe_moves(arena, bare_move_message(arena, you, time_ms))


def with_safe_moves(arena: Arena, bare: Message) -> Message:
    return {**bare, "safe": _safe_moves(arena, arena.snakes[bare["you"]], bare["snakes"])}


def bare_move_message(arena: Arena, you: int, time_ms: int) -> Message:
    """Return a move message without its safe moves, which a built-in bot works out for itself."""
    return _state("move", arena, you, time_ms)


def end_message(arena: Arena, you: int) -> Message:
    winners = list(arena.outcome.winners) if arena.outcome else []
    return {**_state("end", arena, you, 0), "winner": next(iter(winners), None), "winners": winners}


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
                "last_body": None if snake.alive else list(snake.body),
                "heading": snake.heading.word,
                "health": snake.health if arena.rules.health else None,
                "grows_in": snake.next_growth - arena.tick if arena.rules.grow_every else None,
                "dead_for": None if snake.alive else arena.tick - snake.since,
                "forfeited": snake.forfeited,
                "returning": snake.returning,
                "team": snake.team,
                "holding": snake.holding,
                **numbers_of(snake),
            }
            for snake in arena.snakes
        ],
        "food": sorted(arena.food),
        "bonus": arena.bonus,
        "pickups": [[*cell, name] for cell, name in sorted(arena.items) if name in PICKUPS],
        "landing": min(arena.items.of(LANDING.name), default=None),
        "drops": [[*cell, way.word, owner, left] for cell, way, owner, left in arena.drops],
        "new_walls": _new_walls(arena),
        "closing": sorted(marked_cells(arena) | marked_doors(arena)),
        "stones": [
            [*cell, ends_ms - arena.clock_ms] for cell, ends_ms in arena.timed_walls.items()
        ],
        "clock_ms": arena.clock_ms,
        "tick_ms": arena.tick_ms,
        "counts": dict(arena.counts),
    }


def _new_walls(arena: Arena) -> list[Cell]:
    if arena.map is arena.open_map:
        return sorted(arena.timed_walls)
    closed = _closed_cells(arena.map.walls, arena.open_map.walls)
    if not arena.timed_walls:
        return list(closed)
    return sorted({*arena.timed_walls, *closed})


@lru_cache(maxsize=1)  # closed rings can be thousands of cells, and they last for many ticks
def _closed_cells(walls: frozenset[Cell], drawn_walls: frozenset[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted(walls - drawn_walls))


def is_tail_held(snake: Message) -> bool:
    return snake["grows_in"] == 1 or bool(snake["stones_left"])


def tail_leaves(snake: Message) -> bool:
    """Whether its tail's cell can be entered on the coming tick."""
    body = snake["body"]
    return not is_tail_held(snake) and len(body) > 1 and body[-2] != body[-1]


def _safe_moves(arena: Arena, snake: Snake, snakes: list[Message]) -> list[str]:
    """The moves that only another head could make fatal. Straight on comes first."""
    leaving = {
        tuple(other["body"][-1]) for other in snakes if other["alive"] and tail_leaves(other)
    }
    safe = []
    for direction in dict.fromkeys((snake.heading, *DIRECTIONS)):
        cell = arena.map.step(snake.body[0], direction)
        if will_leap(snake):
            if not arena.is_floor(cell) or cell in arena.occupants:
                continue
            cell = arena.map.step(cell, direction)
        if arena.rules.health and snake.health <= 1 and cell not in arena.food:
            continue
        if arena.is_floor(cell) and (cell not in arena.occupants or cell in leaving):
            safe.append(direction.word)
    return safe
