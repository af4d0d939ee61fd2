"""How a snake died: the cause that the arena gives, what killed it, and who had trapped it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Cell
from snakeduel.arena.snake import Cause, Snake, path_of
from snakeduel.arena.stages.doors import DOOR

SMALLEST_OPEN_GROUND = 10  # cells; a longer snake needs its own length
CRASHES = Cause.WALL, Cause.EDGE, Cause.SELF, Cause.BODY


class Fall(NamedTuple):
    """One death."""

    cause: Cause
    culprit: int | None = None
    killer: str = ""  # the name of the pickup or the door, if it was one
    trapped_by: int | None = None

    def document(self) -> dict[str, object]:
        return {"cause": self.cause, "culprit": self.culprit, "trapped_by": self.trapped_by}

    @property
    def way(self) -> str:
        return "trap" if self.trapped_by is not None else self.cause.value


class Trap(NamedTuple):
    """The move that left a snake too little room to live."""

    by: int
    ticks_ago: int
    pocket: frozenset[Cell]


class _Ground:
    """The cells that a snake could reach, which grow as the bodies are wound back."""

    def __init__(self, arena: Arena, blocked: Iterable[Cell], enough: int) -> None:
        self._arena = arena
        self._blocked = set(blocked)
        self._enough = enough
        self.cells: set[Cell] = set()

    @property
    def is_open(self) -> bool:
        return len(self.cells) > self._enough

    def spread_from(self, start: Cell) -> list[Cell]:
        """Return the cells that are new."""
        found = [start]
        self.cells.add(start)
        for cell in found:
            for near in () if self.is_open else self._arena.map.neighbours(cell):
                if not (near in self.cells or near in self._blocked) and self._arena.is_floor(near):
                    self.cells.add(near)
                    found.append(near)
        return found

    def clear(self, cell: Cell) -> list[Cell]:
        self._blocked.discard(cell)
        is_beside = not self.cells.isdisjoint(self._arena.map.neighbours(cell))
        return self.spread_from(cell) if is_beside else []


def trap_of(arena: Arena, victim: Snake) -> Trap | None:
    """Return the trap that a snake has just died in, or None if it had a way out.

    A body is a record of its head's moves. So the moves are taken back until the victim has room.
    It was a trap if a rival's move took that room, or if a rival's body walled the dead end in.
    """
    if not victim.death or victim.death.cause not in CRASHES or victim.since != arena.tick:
        return None
    own = path_of(victim.body)[1:]
    others = (s for s in arena.snakes if s is not victim and (s.alive or s.since == arena.tick))
    paths = {snake: path_of(snake.body) for snake in others}
    blocked = [*own, *(cell for path in paths.values() for cell in path)]
    ground = _Ground(arena, blocked, max(len(victim.body), SMALLEST_OPEN_GROUND))
    for ticks_ago, head in enumerate(own):
        # None stands for the victim. The rest go by position, so that their order never matters.
        moves = sorted((p[ticks_ago], s.index) for s, p in paths.items() if ticks_ago < len(p))
        for cell, mover in ((head, None), *moves):
            outside = ground.spread_from(cell) if mover is None else ground.clear(cell)
            if not ground.is_open:
                continue
            pocket = frozenset(ground.cells.difference(outside))
            by = mover
            if by is None and ticks_ago > 1:
                by = _main_wall(arena, pocket, {s: p[ticks_ago:] for s, p in paths.items()})
            is_a_rival = by is not None and arena.snakes[by].team != victim.team
            return Trap(by, ticks_ago, pocket) if by is not None and is_a_rival else None
    return None


def _main_wall(
    arena: Arena, pocket: Iterable[Cell], paths: Mapping[Snake, list[Cell]]
) -> int | None:
    """Return whose body makes most of a pocket's side, if any does."""
    around = {near for cell in pocket for near in arena.map.neighbours(cell)}
    sides = {snake.index: sorted(around.intersection(path)) for snake, path in paths.items()}
    walls = [index for index, side in sides.items() if side]
    return max(walls, key=lambda index: (len(sides[index]), sides[index]), default=None)


def fall_of(arena: Arena, snake: Snake) -> Fall:
    """Return how a dead snake died. Call it on the tick of the death, or it finds no trap."""
    assert snake.death, "it is alive"
    head = snake.body[0]
    is_door = snake.death.cause is Cause.WALL and head in arena.map.doors - arena.map.walls
    trap = trap_of(arena, snake)
    return Fall(*snake.death, DOOR if is_door else snake.cut_with, trap.by if trap else None)


def latest_falls(arena: Arena) -> dict[int, Fall]:
    return {s.index: fall_of(arena, s) for s in arena.snakes if s.death and s.since == arena.tick}
