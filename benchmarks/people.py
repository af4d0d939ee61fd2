"""A model of people: a bot of the ladder whose keys arrive early or late.

The amounts are guesses, so trust the direction of a figure and not its size.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from snakeduel.arena.grid import BY_WORD, Direction, GameMap
from snakeduel.bots.built_in.player import BuiltIn
from snakeduel.bots.messages import move_message, start_message
from snakeduel.match.config import MatchConfig
from snakeduel.match.runner import MatchRunner

MOST_TICKS = 3000


class Skill(NamedTuple):
    level: str
    error_ms: int  # the standard deviation of a key's time, which aims for the middle of a tick


CHILD, CASUAL, EXPERT = Skill("level2", 60), Skill("level4", 35), Skill("level6", 20)


class Person:
    def __init__(self, skill: Skill, runner: MatchRunner, seat: int) -> None:
        self._runner, self._seat, self._error_ms = runner, seat, skill.error_ms
        seed = runner.recording.seed
        self._mind, self._rng = BuiltIn(skill.level), Random(f"{seed} {seat}")
        self._mind.reply(start_message(runner.arena, seat, 10, runner.names, seed))
        self._pending: Direction | None = None
        self._due_ms = 0.0  # from the latest tick
        self.was_late = False  # a key of theirs missed the latest tick

    def think(self) -> None:
        runner, seat = self._runner, self._seat
        if not runner.arena.snakes[seat].alive:
            self._pending = None
        elif not self._pending:
            answer = self._mind.reply(move_message(runner.arena, seat, 10))
            if answer.get("use") or answer.get("dash"):
                runner.press_action(seat)
            if BY_WORD[answer["move"]] is not runner.locks[seat].heading:
                self._pending = BY_WORD[answer["move"]]
                self._due_ms = self._rng.gauss(runner.pace.step_ms / 2, self._error_ms)

    def wait(self, milliseconds: int) -> None:
        self._due_ms -= milliseconds
        if self._pending and self._due_ms <= 0:
            self._runner.steer(self._seat, self._pending)
            self._pending = None
        self.was_late = bool(self._pending)


def play_round(runner: MatchRunner, skills: Sequence[Skill]) -> bool:
    """Play the runner's round out, and return whether a late key ended it."""
    people = [Person(skill, runner, seat) for seat, skill in enumerate(skills)]
    runner.count_down(0)
    while not runner.arena.outcome:
        for person in () if runner.pace.held_ms else people:
            person.think()
        for person in people:
            person.wait(runner.pace.period)
        runner.tick(runner.pace.period)
        if runner.arena.tick >= MOST_TICKS:
            runner.stop()
    fallen = zip(people, runner.arena.snakes, strict=True)
    return any(person.was_late and not snake.alive for person, snake in fallen)


def one_round(
    config: MatchConfig, game_map: GameMap, skills: Sequence[Skill]
) -> tuple[bool, float]:
    """Return whether a late key ended it, and its seconds."""
    runner = MatchRunner.start(config, game_map)
    return play_round(runner, skills), runner.arena.clock_ms / 1000
