"""What the first team must do to win a stage of the Gauntlet."""

from collections.abc import Sequence
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.rules import POINTS_PER_FOOD
from snakeduel.arena.snake import Snake
from snakeduel.text import listed

PEOPLE = 0  # the number of the human players' team, since a team has the number of its first seat


def _people(arena: Arena) -> list[Snake]:
    return [snake for snake in arena.snakes if snake.team == PEOPLE]


def foods_eaten(arena: Arena) -> int:
    return sum(snake.points for snake in _people(arena)) // POINTS_PER_FOOD


class Goal(NamedTuple):
    """What the people must do to win a stage. Beating every opponent wins, whatever the goal.

    A field that is 0 has no effect. For example, `Goal(eat=10, within=30)` is to eat 10 foods
    within 30 seconds.
    """

    eat: int = 0  # foods, which win once they are eaten
    survive: int = 0  # seconds, which win once they have passed
    within: int = 0  # seconds, after which the stage is lost

    def verdict(self, arena: Arena) -> bool | None:
        """Return whether the goal is met, or None while a running round can still go either way."""
        if arena.outcome:
            return PEOPLE in arena.outcome.winners
        if (
            self.eat and foods_eaten(arena) >= self.eat
        ) or 0 < 1000 * self.survive <= arena.clock_ms:
            return True
        return False if 0 < 1000 * self.within <= arena.clock_ms else None

    def words(self, opponents: Sequence[str]) -> str:
        if self.survive:
            return f"Survive for {self.survive} s"
        task = f"Eat {self.eat}" if self.eat else f"Beat {listed(opponents)}"
        return f"{task} within {self.within} s" if self.within else task

    def progress(self, arena: Arena) -> str:
        seconds_left = (self.survive or self.within) - arena.clock_ms // 1000
        eaten = f"{foods_eaten(arena)} of {self.eat} eaten" if self.eat else ""
        left = f"{seconds_left} s to go" if self.survive or self.within else ""
        return ", ".join(filter(None, (eaten, left)))
