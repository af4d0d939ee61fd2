"""A snake, the ways it can die, and the snakes that a round starts with."""

from collections import deque
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import groupby, pairwise
from typing import NamedTuple

from snakeduel.arena.grid import MAX_PLAYERS, Cell, Direction, GameMap
from snakeduel.arena.rules import Rules


class Cause(StrEnum):
    """What a snake died of. Each member is also a string, so `Cause.HEAD_ON == "head-on"`.

    >>> from snakeduel import Cause
    >>> from snakeduel.testing import position
    >>> arena = position(">1.2<")
    >>> events = arena.step([None, None])
    >>> arena.snakes[0].death.cause is Cause.HEAD_ON
    True

    A shut door, a stone and a closed ring all count as WALL:

    >>> arena = position(">1[")
    >>> events = arena.step([None])
    >>> print(arena.snakes[0].death.cause)
    wall
    """

    WALL = "wall"
    EDGE = "edge"  # it left the board by a solid edge
    SELF = "self"  # it ran into its own body
    BODY = "body"  # it ran into another snake's body
    HEAD_ON = "head-on"  # it swapped cells with another head, or landed on the same cell
    STARVED = "starved"
    LEFT = "left"  # its player left the game, or forfeited
    CUT = "cut"  # a bite or a spit left it too short


class Death(NamedTuple):
    """Why a snake died, and the index of the snake that it hit or that cut it."""

    cause: Cause
    culprit: int | None = None


class Snake:
    """One snake of an arena. `Arena.snakes` has one for each player, whether alive or dead.

    `body` is a deque of cells with the head first. Segments that are stacked on the tail, as they
    are after a meal, repeat its cell. docs/rules.md describes the other public attributes.

    >>> from snakeduel.testing import position
    >>> arena = position(">1*#")
    >>> snake = arena.snakes[0]
    >>> events = arena.step([None])
    >>> list(snake.body), snake.heading, snake.points
    ([(2, 0), (1, 0), (1, 0)], Direction.RIGHT, 10)

    A dead snake keeps the body from its fatal move, with the head on whatever it hit:

    >>> events = arena.step([None])
    >>> snake.alive, snake.body[0], str(snake.death.cause), snake.death.culprit
    (False, (3, 0), 'wall', None)
    """

    def __init__(self, index: int, body: Iterable[Cell], heading: Direction, rules: Rules) -> None:
        self.index = index
        self.team = index  # without teams, each snake is on its own
        self.points = 0
        self.forfeited = False  # it cannot win this round, whatever its points
        self.spare_lives = 0
        self.respawn_at: Cell | None = None  # where it has been promised its next respawn
        self.begin_life(body, heading, rules, tick=0)
        self.start = self.body[0]

    def begin_life(self, body: Iterable[Cell], heading: Direction, rules: Rules, tick: int) -> None:
        self.body: deque[Cell] = deque(body)
        self.heading: Direction = heading
        self.came_from: Cell = self.body[0]
        self.alive: bool = True
        self.death: Death | None = None
        self.returning: bool = False  # it is dead, and waits to respawn
        self.returns_free: bool = False  # it is returning, and a rival's spare life paid for that
        self.dash_left: int = 0  # ticks
        self.holding: str | None = None  # the name of a pickup that waits to be used
        self.cut_with = ""  # the name of the pickup that killed it, if one did
        self.effects: dict[str, int] = {}  # counters set by pickups; see ItemKind.counters
        self.since: int = tick  # when it was born or, if it is dead, when it died
        self.health: int = rules.health
        unfurling = self.body.count(self.body[-1]) - 1
        self.next_growth: int = tick + unfurling + rules.grow_every if rules.grow_every else -1

    def copy(self) -> "Snake":
        twin = Snake.__new__(Snake)
        twin.__dict__ = self.__dict__.copy()
        twin.body = self.body.copy()
        twin.effects = self.effects.copy()
        return twin

    @property
    def length(self) -> int:
        """The number of segments, including stacked ones. This is the length that wins a round.

        >>> from snakeduel.testing import position
        >>> arena = position(">>1#")
        >>> snake = arena.snakes[0]
        >>> snake.length
        3

        It is 0 while the snake is dead, although `body` still has its cells:

        >>> events = arena.step([None])
        >>> snake.length, len(snake.body)
        (0, 3)
        """
        return len(self.body) if self.alive else 0


def path_of(body: Iterable[Cell]) -> list[Cell]:
    """Return a body's cells in order, without the repeats of stacked segments."""
    return [cell for cell, _ in groupby(body)]


MOST_SPARE_LIVES = 99
Body = Iterable[Sequence[int]]


def snakes_on_spawns(game_map: GameMap, rules: Rules, players: int) -> list[Snake]:
    if not 1 <= players <= len(game_map.spawns):
        raise ValueError(f"{players} players cannot start on {len(game_map.spawns)} spawns")
    return [
        Snake(index, [game_map.spawns[index]] * rules.start_length, game_map.facing[index], rules)
        for index in range(players)
    ]


def snakes_from_bodies(
    game_map: GameMap, rules: Rules, bodies: Iterable[Body | None]
) -> list[Snake]:
    snakes: list[Snake] = []
    seen: set[Cell] = set()
    for index, segments in enumerate(bodies):
        if segments is None:
            snakes.append(_dead_snake(index, game_map, rules))
            continue
        body = [(x, y) for x, y in segments]
        path = path_of(body)
        if not body or body[: len(path)] != path:
            raise ValueError(f"snake {index} needs a head, and may stack only at its tail")
        for cell in path:
            if not game_map.is_floor(cell) or cell in seen:
                raise ValueError(f"snake {index} lies on {cell}, which is not free floor")
            seen.add(cell)
        for ahead, behind in pairwise(path):
            if not game_map.direction_between(behind, ahead):
                raise ValueError(f"snake {index} has a gap between {ahead} and {behind}")
        snakes.append(Snake(index, body, heading_of(game_map, path), rules))
    if not snakes:
        raise ValueError("a position needs at least one snake")
    return snakes


def heading_of(game_map: GameMap, path: Sequence[Cell]) -> Direction:
    """The way that a body's head last moved. A lone head faces up."""
    heading = game_map.direction_between(path[1], path[0]) if len(path) > 1 else None
    return heading or Direction.UP


def _dead_snake(index: int, game_map: GameMap, rules: Rules) -> Snake:
    if index >= len(game_map.spawns):
        raise ValueError(f"snake {index} has neither a body nor a spawn")
    snake = Snake(index, [game_map.spawns[index]], Direction.UP, rules)
    snake.alive = False
    snake.death = Death(Cause.LEFT)
    snake.returning = bool(rules.respawn_ticks)
    return snake


def _check_one_each(name: str, numbers: Sequence[int], snakes: int, most: int) -> None:
    if numbers and len(numbers) != snakes:
        raise ValueError(f"{snakes} snakes need as many {name}, not {len(numbers)}")
    if not all(type(number) is int and 0 <= number <= most for number in numbers):
        raise ValueError(f"{name} must be whole numbers from 0 to {most}")


def give_spare_lives(snakes: Sequence[Snake], spare_lives: Sequence[int]) -> None:
    _check_one_each("spare_lives", spare_lives, len(snakes), MOST_SPARE_LIVES)
    for snake, lives in zip(snakes, spare_lives, strict=False):
        snake.spare_lives = lives


def form_teams(snakes: Sequence[Snake], teams: Sequence[int]) -> None:
    _check_one_each("teams", teams, len(snakes), MAX_PLAYERS)
    for snake, team in zip(snakes, teams, strict=False):
        snake.team = team


def has_teams(snakes: Sequence[Snake]) -> bool:
    return len({snake.team for snake in snakes}) < len(snakes)
