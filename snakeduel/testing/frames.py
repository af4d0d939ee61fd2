"""A frame is the board after one tick, as an engine tells it."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from snakeduel.arena.grid import Cell
from snakeduel.arena.snake import path_of
from snakeduel.testing.drawing import Bodies


class Frame(NamedTuple):
    """Each snake's body, or None for a dead one, and the food if the engine has told of it."""

    bodies: Bodies
    food: list[Cell] | None = None


def with_prompt_deaths(
    start: Bodies, frames: Sequence[Frame], is_floor: Callable[[Cell], bool]
) -> list[Frame]:
    """Return the frames of an engine that notices a crash one tick late, as if it noticed at once.

    A snake that has crashed in one frame, and is dead in the next, is made dead in both.
    """
    prompt = []
    before = start
    for frame, following in pairwise(frames):
        cells = [cell for body in frame.bodies if body for cell in path_of(body)]
        bodies = []
        for old, body, next_body in zip(before, frame.bodies, following.bodies, strict=True):
            has_crashed = body and (
                not is_floor(body[0]) or cells.count(body[0]) > 1 or body == old
            )
            bodies.append(None if has_crashed and not next_body else body)
        prompt.append(frame._replace(bodies=bodies))
        before = frame.bodies
    return [*prompt, *frames[-1:]]


def until_over(frames: Sequence[Frame]) -> list[Frame]:
    """Leave out the frames after the game has ended, or after a dead snake has come back.

    A game has ended if, after a death, no snake moves on.
    """
    for tick in range(1, len(frames)):
        pairs = list(zip(frames[tick - 1].bodies, frames[tick].bodies, strict=True))
        has_a_death = any(old is None for old, _ in pairs)
        goes_on = any(old and new and new != old for old, new in pairs)
        has_a_return = any(new and not old for old, new in pairs)
        if has_a_return or (has_a_death and not goes_on):
            return list(frames[:tick])
    return list(frames)
