"""Bringing dead snakes back, in a safe place."""

from itertools import islice, takewhile
from random import Random

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import DIRECTIONS, Cell, Direction, GameMap
from snakeduel.arena.stages.closing import marked_cells
from snakeduel.arena.state import State, Tick

CLEAR_RUN = 8
HEAD_DISTANCE = 5
TRIES = 24
SPARE_LIFE_TICKS = 8  # the respawn delay in modes that have no `respawn_ticks`


def respawn(state: State, tick: Tick) -> None:
    if len(tick.movers) == len(state.snakes) and not tick.deaths:
        return
    rules = state.rules
    wait = rules.respawn_ticks or SPARE_LIFE_TICKS
    due = [s for s in state.snakes if s.returning and state.tick >= s.since + wait]
    homeless = []
    for snake in sorted(due, key=lambda snake: snake.start):
        if snake.forfeited or snake.index in tick.absent:
            snake.returning = bool(rules.respawn_ticks) and not state.counts["closings"]
        elif place := safe_place(
            state, snake.respawn_at or snake.start, state.rng, bool(snake.respawn_at)
        ):
            cell, heading = place
            snake.begin_life([cell] * rules.start_length, heading, rules, state.tick)
            state.occupants[cell] = snake.index
            state.free.exchange(taken=[cell])
            tick.events.append(Event(EventKind.RESPAWNED, cell, snake.index))
        else:
            homeless.append(snake)
    # Stop waiting for a safe place if the board is shrinking, or no living snake can move away.
    is_hopeless = not rules.respawn_ticks and not any(snake.alive for snake in state.snakes)
    if is_hopeless or state.counts["closings"]:
        for snake in homeless:
            snake.returning = False


def safe_place(
    state: State, home: Cell, rng: Random, is_promised: bool = False
) -> tuple[Cell, Direction] | None:
    """Return a safe cell and heading for a respawn, or None if the snake must wait.

    Home is tried first, since the player will look there, and then random cells. A home that
    has been promised is used unless it has become deadly.
    """
    game_map = state.map
    occupied = state.occupants
    free = state.free
    if not free:
        return None
    # rings[n] holds the cells within n steps of a head, counting steps through portals. A head can
    # reach the first two rings on the next tick.
    rings = [{snake.body[0] for snake in state.snakes if snake.alive}]
    for _ in range(HEAD_DISTANCE - 1):
        rings.append(rings[-1].union(*map(game_map.neighbours, rings[-1])))

    blocked = rings[1].union(state.timed_walls, marked_cells(state), game_map.doors)

    def safety(cell: Cell, direction: Direction) -> tuple[int, int]:
        ahead = islice(game_map.run(cell, direction), CLEAR_RUN)
        run = list(takewhile(lambda c: c not in occupied and c not in blocked, ahead))
        distance = sum(cell not in ring for ring in rings)
        return (len(run), distance) if distance >= 2 else (0, 0)

    best = None
    best_safety = (1, 0)
    for attempt in range(TRIES):
        cell = home if attempt == 0 and home in free else free.draw(rng)
        for direction in sorted(DIRECTIONS, key=lambda d: _outwards(cell, d, game_map)):
            if (found := safety(cell, direction)) > best_safety:
                best = (cell, direction)
                best_safety = found
        if best_safety == (CLEAR_RUN, HEAD_DISTANCE) or (is_promised and best and cell == home):
            break
    return best


def _outwards(cell: Cell, direction: Direction, game_map: GameMap) -> int:
    """How much a direction leads away from the centre."""
    x, y = 2 * cell[0] - game_map.width, 2 * cell[1] - game_map.height
    return direction.dx * x + direction.dy * y
