"""Bringing snakes back, each in a safe place."""

from __future__ import annotations

from itertools import islice, takewhile
from typing import TYPE_CHECKING

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import DIRECTIONS, Cell, Direction, GameMap
from snakeduel.arena.stages.closing import marked_cells
from snakeduel.arena.tick import Tick

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena

CLEAR_RUN = 8
HEAD_DISTANCE = 5
TRIES = 24
SPARE_LIFE_TICKS = 8  # the wait, where the rules have no respawns of their own


def respawn(arena: Arena, tick: Tick) -> None:
    if len(tick.movers) == len(arena.snakes) and not tick.deaths:
        return
    rules = arena.rules
    wait = rules.respawn_ticks or SPARE_LIFE_TICKS
    due = [s for s in arena.snakes if s.returning and arena.tick >= s.since + wait]
    homeless = []
    for snake in sorted(due, key=lambda snake: snake.start):
        if snake.forfeited or snake.index in tick.absent:
            snake.returning = bool(rules.respawn_ticks) and not arena.counts["closings"]
        elif place := _safe_place(arena, snake.start):
            cell, heading = place
            snake.begin_life([cell] * rules.start_length, heading, rules, arena.tick)
            arena.occupants[cell] = snake.index
            arena.free.exchange(taken=[cell])
            tick.events.append(Event(EventKind.RESPAWNED, cell, snake.index))
        else:
            homeless.append(snake)
    # Waiting helps only while a living snake may yet move away, and the board is not shrinking.
    is_hopeless = not rules.respawn_ticks and not any(snake.alive for snake in arena.snakes)
    if is_hopeless or arena.counts["closings"]:
        for snake in homeless:
            snake.returning = False


def _safe_place(arena: Arena, home: Cell) -> tuple[Cell, Direction] | None:
    """Try home, where the player will look first, and then random cells. None means wait."""
    game_map, occupied, free = arena.map, arena.occupants, arena.free
    if not free:
        return None
    # No head can arrive next tick in the first two rings, and they follow portals.
    rings = [{snake.body[0] for snake in arena.snakes if snake.alive}]
    for _ in range(HEAD_DISTANCE - 1):
        rings.append(rings[-1].union(*map(game_map.neighbours, rings[-1])))

    blocked = rings[1].union(arena.stones, marked_cells(arena))

    def safety(cell: Cell, direction: Direction) -> tuple[int, int]:
        ahead = islice(game_map.run(cell, direction), CLEAR_RUN)
        run = list(takewhile(lambda c: c not in occupied and c not in blocked, ahead))
        distance = sum(cell not in ring for ring in rings)
        return (len(run), distance) if distance >= 2 else (0, 0)

    best, best_safety = None, (1, 0)
    for attempt in range(TRIES):
        cell = home if attempt == 0 and home in free else free.draw(arena.rng)
        for direction in sorted(DIRECTIONS, key=lambda d: _outwards(cell, d, game_map)):
            if (found := safety(cell, direction)) > best_safety:
                best, best_safety = (cell, direction), found
        if best_safety == (CLEAR_RUN, HEAD_DISTANCE):
            break
    return best


def _outwards(cell: Cell, direction: Direction, game_map: GameMap) -> int:
    """How much a direction leads away from the centre."""
    x, y = 2 * cell[0] - game_map.width, 2 * cell[1] - game_map.height
    return direction.dx * x + direction.dy * y
