"""Stores a match's replays, result and saved game."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from snakeduel.app.service import Service
from snakeduel.arena.arena import Arena
from snakeduel.arena.recording import Recording
from snakeduel.errors import AlreadyFinished, UserError
from snakeduel.formats.specs import is_outside
from snakeduel.match.config import SaveFile
from snakeduel.match.events import (
    MatchEnded,
    MatchEvent,
    MatchLeft,
    MatchStarted,
    RoundEnded,
    SeatHandedOver,
    Stepped,
)
from snakeduel.match.match import Match
from snakeduel.match.result import Player, Points, Result
from snakeduel.storage.store import DiskStore
from snakeduel.view.commentary import round_in_words
from snakeduel.view.notices import Notices


def _stores_points_as_it_goes(match: Match) -> bool:
    """Return whether a match's points are stored every few seconds, and not only at its end.

    That is so for a hosted party, which may last for hours and has no save to fall back on.
    """
    return match.scoring.is_endless and match.venue.is_scored and not match.venue.is_saved


class Records(Service):
    """Saves a match after each round, and stores each result exactly once."""

    def __init__(self, store: DiskStore, notices: Notices) -> None:
        self._store = store
        self._notices = notices
        self._save = SaveFile()  # the current match's save file
        # Errors already shown, so that they are not repeated every round.
        self._reported: set[str] = set()
        self._ranked: tuple[Match, int | None] | None = None
        # Results that could be written neither to the scores nor to a file of their own.
        self._held: list[Result] = []
        self._party = PartyPoints(store)

    def follow(self, match: Match, event: MatchEvent) -> None:
        if isinstance(event, Stepped):
            if _stores_points_as_it_goes(match):
                self._party.checkpoint(match)
            return
        match event:
            case MatchStarted(save):
                # A restarted match reuses the previous save file, but gets a new identity.
                self._save = save or self._save._replace(identity="")
                self._party.begin_match()
                with self._reporting_once():
                    for spec in filter(is_outside, (seat.spec for seat in match.seats)):
                        self._store.chosen_bots.add(spec)
            case RoundEnded(recording, arena):
                with self._reporting_once():
                    self._keep_round(match, recording, arena)
                # Save after keeping the replay. The title's cursor starts on Continue only if the
                # newest save is no older than the newest replay.
                with self._reporting_once():
                    self.save(match, on_purpose=False)
            case SeatHandedOver(seat, name, points):
                self._party.count_leaver(seat, name, points)
                self._party.store_if_free()
                with self._notices.reporting_errors():
                    points = self._store.scores(()).points_of(match.names[seat])
                    match.change_seat(seat, earlier_points=points)
            case MatchEnded() if _stores_points_as_it_goes(match):
                self._party.count(match)
                self._store_held()
            case MatchEnded() if match.has_people and match.venue.is_scored:
                self._finish(match)
            case MatchLeft():
                self._save = SaveFile()
                self._store_held()
                with self._reporting_once():
                    self._store.prune_saves()

    @contextmanager
    def _reporting_once(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            # A new file has a new name each time, so only the cause is compared.
            if (cause := str(error).rpartition(": ")[2]) not in self._reported:
                self._reported.add(cause)
                self._notices.add(str(error))

    def _keep_round(self, match: Match, recording: Recording, arena: Arena) -> None:
        if not recording.ticks:  # an empty round must not displace a real replay
            return
        result = round_in_words(recording, arena)
        self._store.keep_replay(recording, match.scoring.verdict(arena) or result)
        if match.venue.is_scored:
            self._store.count_round(recording.map.name)
        if warning := self._store.warning_about_locks():
            raise UserError(warning)

    def save(self, match: Match, on_purpose: bool) -> bool:
        """Save the match if it can be continued later, and return whether it was saved."""
        key, was_kept, identity = self._save
        if not match.can_be_saved or match.over or not (match.begun or key):
            return False
        is_kept = on_purpose or was_kept
        identity = identity or os.urandom(8).hex()
        saved = match.saved()._replace(is_kept=is_kept, identity=identity)
        self._save = SaveFile(self._store.save_match(saved, key), is_kept, identity)
        return True

    def abandon(self) -> None:
        """Delete the current match's save, unless the player saved it on purpose."""
        if not self._save.is_kept:
            self._store.drop_save(self._save.key)

    def rank_of(self, match: Match) -> int | None:
        """Return the match's rank, if it is a solo game that made the top ten."""
        return self._ranked[1] if self._ranked and self._ranked[0] is match else None

    def _finish(self, match: Match) -> None:
        save, self._save = self._save, SaveFile()
        result = self._store.result_of(match, save.identity)
        try:
            self._ranked = match, self._record(result)
        except UserError:
            self._held.append(result)
        else:
            self._store.drop_save(save.key)

    def _record(self, result: Result) -> int | None:
        """Store a result now or later. Raise UserError if neither can be done."""
        try:
            return self._store.record_result(result)
        except AlreadyFinished as error:
            self._notices.add(str(error))
        except UserError as error:
            self._notices.add(str(error))
            self._store.keep_for_later(result)
            self._notices.add(
                "The result is kept, and will be stored once the scores can be saved."
            )
        return None

    def _store_held(self) -> None:
        if owed := self._party.take_owed():
            self._held.append(owed)
        with self._notices.reporting_errors():
            while self._held:
                self._record(self._held[0])
                del self._held[0]

    def close(self) -> None:
        self._store_held()


CHECKPOINT_MS = 3000


class PartyPoints:
    """Buffers the points of a hosted party, so that each is saved once."""

    def __init__(self, store: DiskStore) -> None:
        self._store = store
        self._counted: Counter[tuple[int, str]] = Counter()  # in this match, by seat and name
        self._owed: Counter[str] = Counter()
        self._checkpoint_ms = 0

    def begin_match(self) -> None:
        self._counted.clear()
        self._checkpoint_ms = 0

    def count(self, match: Match) -> None:
        for seat, snake in zip(match.seats, match.arena.snakes, strict=True):
            if not seat.is_bot:
                self._count(snake.index, seat.name, snake.points)

    def count_leaver(self, seat: int, name: str, points: int) -> None:
        self._count(seat, name, points)
        del self._counted[seat, name]

    def _count(self, seat: int, name: str, points: int) -> None:
        self._owed[name] += points - self._counted[seat, name]
        self._counted[seat, name] = points

    def checkpoint(self, match: Match) -> None:
        if match.arena.clock_ms >= self._checkpoint_ms + CHECKPOINT_MS:
            self._checkpoint_ms = match.arena.clock_ms
            self.count(match)
            self.store_if_free()

    def store_if_free(self) -> None:
        """Store the points unless another game holds the lock.

        This runs during play, so it never waits. After a failure the points stay buffered.
        """
        if owed := self.take_owed():
            try:
                self._store.record_result(owed, waits=False)
            except UserError:
                self._owed.update(dict(owed.points))

    def take_owed(self) -> Result | None:
        owed = [Points(name, points) for name, points in self._owed.items() if points]
        self._owed.clear()
        return Result([Player(name) for name, _ in owed], points=owed) if owed else None
