"""A model of people: a bot of the ladder whose keys arrive early or late.

The amounts are guesses, so trust the direction of a figure and not its size.
"""

from collections.abc import Sequence
from math import dist
from random import Random
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import BY_WORD, DIRECTIONS, Direction, GameMap
from snakeduel.bots.built_in.player import BuiltIn
from snakeduel.bots.messages import move_message, start_message
from snakeduel.match.config import MatchConfig
from snakeduel.match.match import Match

MOST_TICKS = 3000


class Skill(NamedTuple):
    level: str
    error_ms: int  # the standard deviation of a key's time, which aims for the middle of a tick


CHILD = Skill("level2", 60)
CASUAL = Skill("level4", 35)
EXPERT = Skill("level6", 20)
# The controls have no mind.
IDLE = Skill("idle", 0)  # presses nothing
MASHER = Skill("masher", 0)  # presses about three keys a second
RAMMER = Skill("rammer", 0)  # only steers at the rival's head
MASHING_CHANCE = 0.3


def _towards_the_rival(arena: Arena, seat: int) -> Direction | None:
    """Return the turn that leads nearest to the rival's head, whatever is in the way."""
    snake = arena.snakes[seat]
    rival = arena.snakes[1 - seat]
    if not rival.alive:
        return None

    def distance_after(way: Direction) -> float:
        return dist(arena.map.step(snake.body[0], way), rival.body[0])

    best = min((way for way in DIRECTIONS if way is not snake.heading.opposite), key=distance_after)
    return None if best is snake.heading else best


class Person:
    def __init__(self, skill: Skill, match: Match, seat: int) -> None:
        self._match = match
        self._seat = seat
        self._error_ms = skill.error_ms
        seed = match.recording.seed
        self._skill = skill
        self._rng = Random(f"{seed} {seat}")
        self._mind = BuiltIn(skill.level) if skill not in (IDLE, MASHER, RAMMER) else None
        if self._mind:
            self._mind.reply(start_message(match.arena, seat, 10, match.names, seed))
        self._pending: Direction | None = None
        self._due_ms = 0.0  # from the latest tick
        self.was_late = False  # a key of theirs missed the latest tick

    def think(self) -> None:
        match = self._match
        seat = self._seat
        if not match.arena.snakes[seat].alive:
            self._pending = None
        elif self._skill == MASHER and self._rng.random() < MASHING_CHANCE:
            self._pending = self._rng.choice([*DIRECTIONS, None])
            if not self._pending:
                match.round.press_action(seat)
        elif self._skill == RAMMER:
            self._pending = _towards_the_rival(match.arena, seat)
        elif self._mind and not self._pending:
            answer = self._mind.reply(move_message(match.arena, seat, 10))
            if answer.get("use") or answer.get("dash"):
                match.in_play.press_action(seat)
            if BY_WORD[answer["move"]] is not match.arena.snakes[seat].heading:
                self._pending = BY_WORD[answer["move"]]
                self._due_ms = self._rng.gauss(match.round.pace.step_ms / 2, self._error_ms)

    def wait(self, milliseconds: int) -> None:
        self._due_ms -= milliseconds
        if self._pending and self._due_ms <= 0:
            self._match.in_play.steer(self._seat, self._pending)
            self._pending = None
        self.was_late = bool(self._pending)


def play_round(match: Match, skills: Sequence[Skill]) -> bool:
    """Play the match's round out, and return whether a late key ended it."""
    people = [Person(skill, match, seat) for seat, skill in enumerate(skills)]
    match.round.count_down(0)
    while not match.arena.outcome:
        for person in () if match.round.pace.held_ms else people:
            person.think()
        for person in people:
            person.wait(match.round.pace.period)
        match.round.tick(match.round.pace.period)
        if match.arena.tick >= MOST_TICKS:
            match.round.stop()
    fallen = zip(people, match.arena.snakes, strict=True)
    return any(person.was_late and not snake.alive for person, snake in fallen)


def one_round(
    config: MatchConfig, game_map: GameMap, skills: Sequence[Skill]
) -> tuple[bool, float]:
    """Return whether a late key ended it, and its seconds."""
    match = Match.start(config, game_map)
    return play_round(match, skills), match.arena.clock_ms / 1000
