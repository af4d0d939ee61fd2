"""The points of a hosted party, stored as it goes, since it has no save to fall back on."""

from collections import Counter
from contextlib import suppress

from snakeduel.errors import UserError
from snakeduel.match.runner import MatchRunner
from snakeduel.storage.store import DiskStore

CHECKPOINT_MS = 3000


class PartyPoints:
    """Each point moves from a snake to what is owed, and from there to the scores, once."""

    def __init__(self, store: DiskStore) -> None:
        self._store = store
        self._counted: Counter[tuple[int, str]] = Counter()  # in this match, by seat and name
        self._owed: Counter[str] = Counter()
        self._checkpoint_ms = 0

    def begin_match(self) -> None:
        self._counted.clear()
        self._checkpoint_ms = 0

    def count(self, runner: MatchRunner) -> None:
        for seat, snake in zip(runner.seats, runner.arena.snakes, strict=True):
            if not seat.is_bot:
                self._count(snake.index, seat.name, snake.points)

    def count_leaver(self, seat: int, name: str, points: int) -> None:
        self._count(seat, name, points)
        del self._counted[seat, name]

    def _count(self, seat: int, name: str, points: int) -> None:
        self._owed[name] += points - self._counted[seat, name]
        self._counted[seat, name] = points

    def checkpoint(self, runner: MatchRunner) -> None:
        if runner.arena.clock_ms >= self._checkpoint_ms + CHECKPOINT_MS:
            self._checkpoint_ms = runner.arena.clock_ms
            self.count(runner)
            self.store_if_free()

    def store_if_free(self) -> None:
        """The snakes are moving, so it waits for no other game, and a failure is left for later."""
        with suppress(UserError):
            self.store(waits=False)

    def store(self, waits: bool = True) -> None:
        if owed := {name: points for name, points in self._owed.items() if points}:
            self._store.add_points(owed, waits)
        self._owed.clear()
