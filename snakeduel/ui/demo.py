"""The two snakes that play beside the main menu."""

from collections.abc import Container

from snakeduel.arena.grid import Direction, GameMap
from snakeduel.arena.rules import Rules
from snakeduel.match.practice import Practice
from snakeduel.match.seat import Seat
from snakeduel.picture.live_board import LiveBoard

WIDTH, HEIGHT = 19, 11
RULES = Rules(start_length=5, food=2, grow_every=12, respawn_ticks=8)


class Demo:
    """They chase food until one is boxed in."""

    def __init__(self, seed: int, crowned: Container[int]) -> None:
        spawns, facing = ((3, 3), (WIDTH - 4, HEIGHT - 4)), (Direction.RIGHT, Direction.LEFT)
        cells = GameMap(WIDTH, HEIGHT).cells()
        rim = frozenset((x, y) for x, y in cells if x in (0, WIDTH - 1) or y in (0, HEIGHT - 1))
        seats = [Seat("", "easy")] * 2
        self._practice = Practice(RULES, GameMap(WIDTH, HEIGHT, rim, spawns, facing), seed, seats)
        self.picture = LiveBoard(self._practice.arena, crowned=crowned)

    def advance(self) -> None:
        self.picture.follow(self._practice.tick(0))
