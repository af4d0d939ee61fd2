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
    """Write a file for `snakeduel replay`, in which `ticks` are played from this position."""
    ticks = list(ticks)
    if arena.outcome and ticks:
        raise ValueError("this position's round is over: give the one from before the moves")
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
