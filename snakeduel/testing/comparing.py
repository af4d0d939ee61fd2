"""Checking someone's own rules against ours."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Direction
from snakeduel.arena.rules import MODES, Rules
from snakeduel.arena.snake import Body
from snakeduel.testing.shrinking import smallest

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Step = Callable[[Arena, list[Direction]], Iterable[Body | None]]


def compare(
    step: Step, rules: Rules | SearchStrategy[Rules] | None = MODES["duel"], *, cases: int = 1000
) -> None:
    """Raise AssertionError, with the smallest case drawn, if `step` ever differs from our step.

    `step(arena, moves)` returns each snake's new body, or None if it died. It gets a copy.
    """
    __tracebackhide__ = True
    from hypothesis import HealthCheck, Phase, find, settings
    from hypothesis.errors import NoSuchExample

    from snakeduel.testing.strategies import games

    # Every run tries the same cases. Our own shrinker reduces a board further than Hypothesis's.
    search = settings(
        max_examples=cases,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    differences = partial(_differences, step)
    try:
        arena, ticks = find(
            games(rules, most_ticks=1),
            lambda game: bool(differences(game[0], game[1][0])),
            settings=search,
            random=Random(0),
        )
    except NoSuchExample:
        return
    arena, moves = smallest(arena, ticks[0], lambda *case: bool(differences(*case)))
    raise AssertionError(_report(arena, moves, differences(arena, moves)))


def _differences(step: Step, arena: Arena, moves: Sequence[Direction]) -> list[str]:
    try:
        theirs = [
            None if body is None else [(x, y) for x, y in body]
            for body in step(arena.copy(), list(moves))
        ]
    except Exception as error:
        return [f"yours gave no list of bodies: {error!r}"]
    if len(theirs) != len(arena.snakes):
        return [f"yours gave {len(theirs)} bodies for {len(arena.snakes)} snakes"]
    after = arena.copy()
    after.step(moves)
    found = []
    for snake, body in zip(after.snakes, theirs, strict=True):
        if body != (list(snake.body) if snake.alive else None):
            ours = f"dies ({snake.death.cause})" if snake.death else f"is {list(snake.body)}"
            yours = "dies" if body is None else f"is {body}"
            found.append(f"snake {snake.index + 1}: ours {ours}, yours {yours}")
    return found


def _report(arena: Arena, moves: Sequence[Direction], differences: list[str]) -> str:
    ticks = ", ".join(f"Direction.{move.name}" for move in moves)
    return "\n".join(
        [
            "the rules differ in this case:",
            "",
            f"arena = {arena!r}",
            f"ticks = [[{ticks}]]",
            "",
            *differences,
            'To watch it: write_replay("case.replay", arena, ticks), then snakeduel replay it.',
        ]
    )
