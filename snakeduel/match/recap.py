"""How one round went."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from snakeduel.arena.arena import Arena
from snakeduel.arena.recording import Recording
from snakeduel.match.falls import Fall


class Recap(NamedTuple):
    """The summary of a finished round: who won, how long it took, and how each snake died.

    A recap from an older save has no mode or map. A save keeps `recording` only for its latest
    rounds.
    """

    winner: int | None
    clock_ms: int
    deaths: Mapping[int, Fall] = {}  # by seat, in the order of going out
    mode: str = ""
    map: str = ""
    recording: Recording | None = None
    names: Sequence[str] = ()  # the names at the time, set only if a seat has since changed hands

    away: Sequence[int] = ()  # the seats whose guests had left, whether or not a bot stood in

    @classmethod
    def of(cls, recording: Recording, arena: Arena, falls: Mapping[int, Fall]) -> Self:
        winner = arena.outcome.winner if arena.outcome else None
        out = sorted((s for s in arena.snakes if not s.returning), key=lambda snake: snake.since)
        deaths = {s.index: falls[s.index] for s in out if s.death}
        return cls(winner, arena.clock_ms, deaths, arena.rules.name, arena.map.name, recording)
