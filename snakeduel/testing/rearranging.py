"""The same position with its players in another order, or its board mirrored or turned.

Each helper returns a new arena with all of the old one's state, and the moves to match.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from snakeduel.arena.arena import Arena
from snakeduel.arena.free_cells import FreeCells
from snakeduel.arena.grid import Cell, Direction, GameMap, Portal
from snakeduel.arena.snake import has_teams
from snakeduel.arena.state import Items
from snakeduel.mapmaking.symmetry import FLIP_X, HALF_TURN, QUARTER_TURNS, SAME, Matrix, Motion

Move = TypeVar("Move", Direction, Direction | None)
_CLOCKWISE = SAME, QUARTER_TURNS[0], HALF_TURN, QUARTER_TURNS[1]


def reordered(
    arena: Arena, moves: Sequence[Move], order: Sequence[int]
) -> tuple[Arena, list[Move]]:
    """Return a copy of the arena with its snakes in another order, and the moves to match.

    The snake that had the index `order[n]` gets the index n. Use this to test that the order of the
    players changes no result.

    >>> from snakeduel import Direction
    >>> from snakeduel.testing import position, reordered
    >>> arena, moves = reordered(position(">>1.2<"), [Direction.RIGHT, Direction.UP], [1, 0])
    >>> print(arena, moves)
    >>2.1< [Direction.UP, Direction.RIGHT]

    `order` counts from 0, although pictures count from 1, and it must have every snake once:

    >>> reordered(arena, moves, [2, 1])
    Traceback (most recent call last):
    ValueError: order must have each number from 0 to 1 once
    """
    if sorted(order) != list(range(len(arena.snakes))):
        raise ValueError(f"order must have each number from 0 to {len(arena.snakes) - 1} once")
    twin = arena.copy()
    new = list(order).index
    twin.snakes = [twin.snakes[old] for old in order]
    for index, snake in enumerate(twin.snakes):
        snake.index = index
        snake.team = snake.team if has_teams(arena.snakes) else index
        if snake.death and snake.death.culprit is not None:
            snake.death = snake.death._replace(culprit=new(snake.death.culprit))
    twin.occupants = {cell: new(old) for cell, old in arena.occupants.items()}
    twin.drops = tuple(drop._replace(owner=new(drop.owner)) for drop in arena.drops)
    if outcome := arena.outcome:
        went_out = tuple(tuple(sorted(map(new, group))) for group in outcome.went_out)
        winners = tuple(sorted(map(new, outcome.winners)))
        twin.outcome = outcome._replace(winners=winners, went_out=went_out)
    return twin, [moves[old] for old in order]


def mirrored(arena: Arena, moves: Sequence[Move]) -> tuple[Arena, list[Move]]:
    """Return a copy of the arena with left and right exchanged, and the moves to match.

    >>> from snakeduel import Direction
    >>> from snakeduel.testing import mirrored, position
    >>> arena, moves = mirrored(position(">>1.2<#"), [Direction.RIGHT, None])
    >>> print(arena, moves)
    #>2.1<< [Direction.LEFT, None]

    As that shows, a move of None stays None, since it still means straight on.
    """
    return _moved(arena, moves, FLIP_X)


def turned(arena: Arena, moves: Sequence[Move], quarters: int = 1) -> tuple[Arena, list[Move]]:
    """Return a copy of the arena turned clockwise by quarter turns, and the moves to match.

    >>> from snakeduel import Direction
    >>> from snakeduel.testing import position, turned
    >>> arena, moves = turned(position(">1#"), [Direction.RIGHT])
    >>> print(arena)
    v
    1
    #
    >>> moves
    [Direction.DOWN]

    An odd number of `quarters` exchanges the width and the height, as here. A negative number turns
    the board anticlockwise:

    >>> print(turned(arena, moves, -1)[0])
    >1#
    """
    return _moved(arena, moves, _CLOCKWISE[quarters % 4])


def _moved(arena: Arena, moves: Sequence[Move], matrix: Matrix) -> tuple[Arena, list[Move]]:
    width, height = arena.map.width, arena.map.height
    size = (height, width) if matrix[1] else (width, height)
    motion = Motion.about_centre(matrix, *size)
    twin = arena.copy()
    way = motion.direction

    def cell(old: Cell) -> Cell:
        """Return where a cell goes. Unlike `motion.cell`, this never wraps it onto the board."""
        (x, y) = old
        (a, b, c, d) = matrix
        return a * x + b * y + motion.shift[0], c * x + d * y + motion.shift[1]

    twin.open_map = _moved_map(arena.open_map, motion, size)
    twin.map = twin.open_map if arena.map is arena.open_map else _moved_map(arena.map, motion, size)
    for snake in twin.snakes:
        snake.body = deque(map(cell, snake.body))
        snake.heading = way(snake.heading)
        snake.came_from = cell(snake.came_from)
        snake.start = cell(snake.start)
        snake.respawn_at = snake.respawn_at and cell(snake.respawn_at)
    twin.occupants = {cell(old): owner for old, owner in arena.occupants.items()}
    twin.timed_walls = {cell(old): ms for old, ms in arena.timed_walls.items()}
    twin.vacated = [*map(cell, arena.vacated)]
    twin.drops = tuple(d._replace(cell=cell(d.cell), heading=way(d.heading)) for d in arena.drops)
    twin.items = Items()
    twin.food = ()
    for old, name in arena.items:
        twin.items.cells.setdefault(name, set()).add(cell(old))
    twin.free = FreeCells(map(cell, arena.free), twin.map.doors)
    return twin, [move and way(move) for move in moves]


def _moved_map(game_map: GameMap, motion: Motion, size: tuple[int, int]) -> GameMap:
    return replace(
        game_map,
        width=size[0],
        height=size[1],
        walls=frozenset(map(motion.cell, game_map.walls)),
        spawns=tuple(map(motion.cell, game_map.spawns)),
        facing=tuple(map(motion.direction, game_map.facing)),
        portals=tuple(Portal(n, motion.cell(a), motion.cell(b)) for n, a, b in game_map.portals),
        shut_doors=frozenset(map(motion.cell, game_map.shut_doors)),
        open_doors=frozenset(map(motion.cell, game_map.open_doors)),
    )
