"""The stored scores that a match shows: two people's head-to-head record, and party levels."""

from collections.abc import Iterable

from snakeduel.match.events import MatchEnded, MatchEvent, MatchStarted, Reseated, SeatHandedOver
from snakeduel.match.runner import MatchRunner
from snakeduel.match.seat import sides_of
from snakeduel.picture.notices import Notices
from snakeduel.ports.scores import Rivalry
from snakeduel.storage.store import DiskStore
from snakeduel.text import is_default_name


class PastScores:
    """Looks up scores when a match starts, ends or changes players, so screens read no files."""

    def __init__(self, store: DiskStore, notices: Notices) -> None:
        self._store, self._notices = store, notices
        self._rivalry: tuple[MatchRunner, Rivalry] | None = None

    def follow(self, runner: MatchRunner, event: MatchEvent) -> None:
        match event:
            case MatchStarted(save):
                self._look_up_rivalry(runner)
                if not save:
                    self._look_up_levels(runner, range(len(runner.seats)))
            case SeatHandedOver(seat):
                self._look_up_levels(runner, [seat])
            case Reseated() | MatchEnded():
                self._look_up_rivalry(runner)

    def rivalry_of(self, runner: MatchRunner) -> Rivalry | None:
        """Return the players' head-to-head record, if they are two named people or teams."""
        return self._rivalry[1] if self._rivalry and self._rivalry[0] is runner else None

    def _look_up_rivalry(self, runner: MatchRunner) -> None:
        self._rivalry = None
        are_named = not any(is_default_name(seat.name) for seat in runner.seats)
        is_of_people = bool(runner.recording.teams) or not any(s.is_bot for s in runner.seats)
        are_two = len(sides_of(runner.seats)) == len(runner.scoring.rivals(runner)) == 2
        if are_two and are_named and is_of_people:
            with self._notices.reporting_errors():
                scores = self._store.scores(runner.seats)
                self._rivalry = runner, scores.between(*scores.sides_of(runner.seats).values())

    def _look_up_levels(self, runner: MatchRunner, seats: Iterable[int]) -> None:
        if runner.rules.endless and not runner.over:
            with self._notices.reporting_errors():
                scores = self._store.scores(())
                for seat in seats:
                    name = scores.stored_name(runner.names[seat])
                    runner.set_earlier_points(seat, scores.party_points.get(name, 0))
