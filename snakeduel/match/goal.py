"""What the first team must do to win a stage of the Gauntlet, and what earns its other stars."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import POINTS_PER_FOOD
from snakeduel.arena.snake import Snake
from snakeduel.text import listed

PEOPLE = 0  # their team, since a team has the number of its first seat


def _people(arena: Arena) -> list[Snake]:
    return [snake for snake in arena.snakes if snake.team == PEOPLE]


def _eaten(arena: Arena) -> int:
    return sum(snake.points for snake in _people(arena)) // POINTS_PER_FOOD


class Goal(NamedTuple):
    """Taking out every opponent always wins. A field that is 0 has no effect."""

    eat: int = 0  # foods, which win once they are eaten
    survive: int = 0  # seconds, which win once they have passed
    within: int = 0  # seconds, after which the stage is lost

    def verdict(self, arena: Arena) -> bool | None:
        """Return whether the goal is met, or None while a running round can still go either way."""
        if arena.outcome:
            return PEOPLE in arena.outcome.winners
        if (self.eat and _eaten(arena) >= self.eat) or 0 < 1000 * self.survive <= arena.clock_ms:
            return True
        return False if 0 < 1000 * self.within <= arena.clock_ms else None

    def words(self, opponents: Sequence[str]) -> str:
        if self.survive:
            return f"Survive for {self.survive} s"
        task = f"Eat {self.eat}" if self.eat else f"Beat {listed(opponents)}"
        return f"{task} within {self.within} s" if self.within else task

    def progress(self, arena: Arena) -> str:
        seconds_left = (self.survive or self.within) - arena.clock_ms // 1000
        eaten = f"{_eaten(arena)} of {self.eat} eaten" if self.eat else ""
        left = f"{seconds_left} s to go" if self.survive or self.within else ""
        return ", ".join(filter(None, (eaten, left)))


class Test(NamedTuple):
    """One kind of condition for a star."""

    words: str  # with {} for the amount
    passes: Callable[[Arena, Recording, int], bool]
    is_for_each_person: bool = False  # a pair needs twice the amount


def _presses(arena: Arena, presses: dict[int, list[int]]) -> int:
    return sum(arena.snakes[seat].team == PEOPLE for seats in presses.values() for seat in seats)


def _took_one_out(arena: Arena, _recording: Recording, _amount: int) -> bool:
    culprits = (s.death.culprit for s in arena.snakes if s.death and s.team != PEOPLE)
    return any(culprit is not None and arena.snakes[culprit].team == PEOPLE for culprit in culprits)


def _cut_one_down(arena: Arena, _recording: Recording, _amount: int) -> bool:
    return any(snake.cut_with for snake in arena.snakes if snake.team != PEOPLE)


TESTS = {
    "within": Test(
        "Finish within {} s", lambda arena, _, seconds: arena.clock_ms <= 1000 * seconds
    ),
    "eat": Test("Eat {}", lambda arena, _, foods: _eaten(arena) >= foods, True),
    "dash": Test("Dash {} times", lambda arena, log, n: _presses(arena, log.dashes) >= n, True),
    "no_dash": Test("Never dash", lambda arena, log, _: not _presses(arena, log.dashes)),
    "use": Test("Use a pickup", lambda arena, log, _: _presses(arena, log.uses) > 0),
    "take_out": Test("Make a rival crash into you, or cut one down", _took_one_out),
    "cut_down": Test("Cut a rival down with a pickup", _cut_one_down),
}


class Condition(NamedTuple):
    """What earns one star, besides meeting the goal."""

    test: str
    amount: int = 0

    def __str__(self) -> str:
        return TESTS[self.test].words.format(self.amount)

    def is_met(self, arena: Arena, recording: Recording) -> bool:
        return TESTS[self.test].passes(arena, recording, self.amount)


class Challenge(NamedTuple):
    """A stage's goal and conditions, under the name that its stars are stored by."""

    name: str
    goal: Goal
    conditions: tuple[Condition, ...]

    def stars(self, arena: Arena, recording: Recording) -> list[bool]:
        """Return whether each star was earned in a finished round, the goal's first."""
        is_won = bool(self.goal.verdict(arena))
        return [is_won, *(is_won and each.is_met(arena, recording) for each in self.conditions)]
