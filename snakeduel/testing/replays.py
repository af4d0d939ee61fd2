"""A test's case as a replay."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Direction
from snakeduel.arena.recording import Opening, Recording
from snakeduel.formats.replays import format_replay


def write_replay(
    path: str | os.PathLike[str], arena: Arena, ticks: Iterable[Sequence[Direction | None]]
) -> None:
    """Write a replay file that starts from this position, to watch with `snakeduel replay`.

    `ticks` has the moves of each tick, as `strategies.games` gives them. The arena itself is not
    changed, and any ticks after the end of the round are left out.

    >>> from snakeduel import Direction
    >>> from snakeduel.testing import position, write_replay
    >>> arena = position(">1.2<")
    >>> ticks = [[Direction.RIGHT, Direction.LEFT]]
    >>> write_replay("case.replay", arena, ticks)

    Pass the position from before the moves. If your test steps the arena, keep a copy for this. An
    arena whose round has already ended raises ValueError:

    >>> events = arena.step(ticks[0])
    >>> write_replay("case.replay", arena, ticks)
    Traceback (most recent call last):
    ValueError: this position's round is over: ...
    """
    ticks = list(ticks)
    if arena.outcome and ticks:
        raise ValueError("this position's round is over: pass the arena from before the moves")
    names = [f"Snake {snake.index + 1}" for snake in arena.snakes]
    recording = Recording(arena.open_map, arena.rules, arena.seed, names, opening=Opening.of(arena))
    arena = arena.copy()
    for moves in ticks:
        if arena.outcome:
            break
        headings = [snake.heading for snake in arena.snakes]
        tick_ms = arena.tick_ms
        actions = getattr(moves, "actions", {})
        arena.step(moves, **actions)
        made = [move or heading for move, heading in zip(moves, headings, strict=True)]
        recording.append(made, tick_ms, (), actions.get("dash", ()), actions.get("use", ()))
    Path(path).write_text(format_replay(recording), encoding="utf-8")
