"""A run is a case with the engine's answer to it. The laws look at one moment of it at a time."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import DIRECTIONS, Cell, Direction
from snakeduel.testing.drawing import Bodies
from snakeduel.testing.engine import Engine
from snakeduel.testing.frames import Frame
from snakeduel.testing.games import Game
from snakeduel.testing.situations import PlayedTick

# With these, where a snake lands or whether it lives is not plain from the picture.
UNCERTAIN = {"dash", "cut", "pickup", "starving", "last-meal", "door"}


class Move(NamedTuple):
    """What one snake did in a tick, and where its keys could have led it."""

    name: str
    old: list[Cell]
    new: list[Cell] | None  # None if it died
    reach: set[Cell]
    had_a_reverse_key: bool  # in this tick or an earlier one
    had_quick_keys: bool  # two in one tick, now or earlier


class Moment(NamedTuple):
    """One tick of a run."""

    engine: Engine
    arena: Arena  # as it was at the start of the run
    moves: list[Move]  # of the snakes that were alive before this tick
    after: Bodies
    new_food: list[Cell]
    left_by_the_dead: set[Cell]  # an engine may keep these solid
    is_plain: bool  # nothing but the picture and the keys decides what happens


class _Steering:
    """Where one snake may be heading.

    After a reverse key, or two keys in one tick, the kit cannot know which keys an engine has
    obeyed, dropped or queued. From then on it allows any direction that has been pressed.
    """

    def __init__(self, heading: Direction) -> None:
        self.heading = heading
        self.pressed = {heading}
        self.had_a_reverse_key = False
        self.had_quick_keys = False

    def press(self, keys: list[Direction]) -> set[Direction]:
        self.pressed.update(keys)
        self.had_a_reverse_key |= self.heading.opposite in keys
        self.had_quick_keys |= len(keys) > 1
        if self.had_a_reverse_key or self.had_quick_keys:
            return self.pressed
        self.heading = keys[0] if keys else self.heading
        return {self.heading}


class Run:
    """A case, and the frames that the engine gave for it.

    Unless `frames` are passed in, making a Run asks the engine, and so may raise Skipped or the
    engine's own error.
    """

    def __init__(self, engine: Engine, case: PlayedTick, frames: list[Frame] | None = None) -> None:
        self.engine = engine
        self.case = case
        self.frames = frames or engine.frames(case)

    @cached_property
    def moments(self) -> list[Moment]:
        """The run's ticks, until a snake could leave the part of the board that cases cover."""
        return list(self._moments())

    def _is_plain(self) -> bool:
        if isinstance(self.case, Game):
            return not self.engine.limits.hunger
        return not (self.case.situations & UNCERTAIN or self.case.before.drops)

    def _moments(self) -> Iterator[Moment]:
        engine = self.engine
        arena = self.case.before
        steerings = [_Steering(snake.heading) for snake in arena.snakes]
        before: Bodies = self.case.bodies_before
        old_food = set(arena.food)
        left: set[Cell] = set()
        is_plain = self._is_plain()
        for frame, keys in zip(self.frames, self.case.keys, strict=False):
            moves = []
            for player, (old, steering) in enumerate(zip(before, steerings, strict=True)):
                if old:
                    reach = {engine.landing(arena, old[0], w) for w in steering.press(keys[player])}
                    slips = steering.had_a_reverse_key, steering.had_quick_keys
                    moves.append(
                        Move(f"Snake {player + 1}", old, frame.bodies[player], reach, *slips)
                    )
            if any(engine.is_out_of_sight(arena, cell) for move in moves for cell in move.reach):
                return
            new_food = sorted({*(frame.food or ())} - old_food)
            yield Moment(engine, arena, moves, frame.bodies, new_food, left, is_plain)
            left = left.union(*({*move.old, *move.reach} for move in moves if not move.new))
            before = frame.bodies
            old_food = {*(frame.food or ())}

    def may_meet_chance_after(self, tick: int) -> bool:
        """Whether food that fell at random may decide what follows this tick, counted from 0."""
        bodies, food = self.frames[tick]
        if food is None:
            return True
        arena = self.case.before
        heads = [body[0] for body in bodies if body]
        near = {self.engine.landing(arena, head, way) for head in heads for way in DIRECTIONS}
        return not {*heads, *near}.isdisjoint({*food} - {*arena.food})
