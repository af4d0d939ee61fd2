"""What is kept of a match: its replays, its result and its save."""

from snakeduel.app.service import Service
from snakeduel.errors import UserError
from snakeduel.match.config import Venue
from snakeduel.match.events import (
    MatchEnded,
    MatchEvent,
    MatchLeft,
    MatchStarted,
    RoundEnded,
    SeatHandedOver,
)
from snakeduel.match.runner import MatchRunner
from snakeduel.storage.store import DiskStore
from snakeduel.ui.notices import Notices


class Records(Service):
    """Stores each result exactly once.

    When the scores cannot be written, a local match is saved as it ended, and continuing that save
    tries again. A network match has no save, so its points are held and tried again here.
    """

    def __init__(self, store: DiskStore, notices: Notices) -> None:
        self._store, self._notices = store, notices
        self._save_key = ""  # of the open match; a restart takes it over
        self._ranked: tuple[MatchRunner, int | None] | None = None
        self._unstored: list[MatchEnded | SeatHandedOver] = []

    def follow(self, event: MatchEvent) -> None:
        match event:
            case MatchStarted(runner, save_key):
                self._save_key = save_key or self._save_key
                if not save_key:
                    self._look_up_levels(runner)
            case RoundEnded(_, recording, _):
                with self._notices.reporting_errors():
                    self._store.keep_replay(recording)
            case SeatHandedOver(runner):
                self._unstored.append(event)
                self._store_held()
                self._look_up_levels(runner)
            case MatchEnded(runner) if runner.config.venue is Venue.NETWORK:
                self._unstored.append(event)
                self._store_held()
            case MatchEnded(runner) if runner.config.venue is Venue.LOCAL:
                self._finish(runner)
            case MatchLeft():
                self._save_key = ""
                self._store_held()

    def save(self, runner: MatchRunner) -> bool:
        """Save a match that can be continued, and say whether it was one."""
        worth_saving = runner.begun or bool(self._save_key)
        if runner.config.venue is not Venue.LOCAL or runner.over or not worth_saving:
            return False
        self._save_key = self._store.save_match(runner.saved(), self._save_key)
        return True

    def rank_of(self, runner: MatchRunner) -> int | None:
        """Its place, if it is a solo game that made the top ten."""
        return self._ranked[1] if self._ranked and self._ranked[0] is runner else None

    def _finish(self, runner: MatchRunner) -> None:
        save_key, self._save_key = self._save_key, ""
        try:
            self._ranked = runner, self._store.record_result(runner)
        except UserError as error:
            self._notices.add(str(error))
            with self._notices.reporting_errors():
                self._store.save_match(runner.saved(), save_key)
                self._notices.add("The result is saved: choose Continue to store it later.")
        else:
            self._store.drop_save(save_key)

    def _store_held(self) -> None:
        with self._notices.reporting_errors():
            while self._unstored:
                event = self._unstored[0]
                if isinstance(event, MatchEnded):
                    self._store.record_result(event.runner)
                elif event.points:
                    self._store.add_points(event.earlier_name, event.points)
                del self._unstored[0]

    def _look_up_levels(self, runner: MatchRunner) -> None:
        if runner.rules.endless and not runner.over:
            with self._notices.reporting_errors():
                points = self._store.scores().party_points
                for seat, name in enumerate(runner.names):
                    runner.set_earlier_points(seat, points.get(name, 0))

    def close(self) -> None:
        self._store_held()
