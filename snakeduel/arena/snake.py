"""A snake, and the ways it can die."""

from collections import deque
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from snakeduel.arena.grid import Cell, Direction
from snakeduel.arena.rules import Rules


class Cause(StrEnum):
    """What a snake died of."""

    WALL = "wall"
    EDGE = "edge"
    SELF = "self"
    BODY = "body"
    HEAD_ON = "head-on"
    STARVED = "starved"
    LEFT = "left"


class Death(NamedTuple):
    """Why a snake died, and the index of the snake that it hit, if it hit one."""

    cause: Cause
    culprit: int | None = None


class Snake:
    """A dead snake keeps its body as the fatal move left it, with the head on what it hit."""

    def __init__(self, index: int, body: Iterable[Cell], heading: Direction, rules: Rules) -> None:
        self.index = index
        self.points = 0
        self.forfeited = False  # it cannot win this round, whatever its points
        self.spare_lives = 0
        self.begin_life(body, heading, rules, tick=0)
        self.start = self.body[0]

    def begin_life(self, body: Iterable[Cell], heading: Direction, rules: Rules, tick: int) -> None:
        self.body: deque[Cell] = deque(body)
        self.heading: Direction = heading
        self.came_from: Cell = self.body[0]
        self.alive: bool = True
        self.death: Death | None = None
        self.returning: bool = False  # it is dead, and waits to respawn
        self.dash_left: int = 0  # ticks
        self.stones_left: int = 0  # cells that its tail is still to turn to stone
        self.since: int = tick  # when it was born or, if it is dead, when it died
        self.health: int = rules.health
        unfurling = self.body.count(self.body[-1]) - 1
        self.next_growth: int = tick + unfurling + rules.grow_every if rules.grow_every else -1

    def copy(self) -> "Snake":
        twin = Snake.__new__(Snake)
        twin.__dict__ = self.__dict__.copy()
        twin.body = self.body.copy()
        return twin

    @property
    def length(self) -> int:
        """The length that counts for winning: nothing while dead."""
        return len(self.body) if self.alive else 0
