"""Implements --record, which writes the latest round to a file when it ends or on exit."""

import os
from pathlib import Path

from snakeduel.app.service import Service
from snakeduel.arena.recording import Recording
from snakeduel.errors import UserError
from snakeduel.formats.replays import format_replay, starts_like_a_replay
from snakeduel.match.events import MatchEvent, RoundEnded, RoundStarted, Stepped
from snakeduel.match.match import Match
from snakeduel.storage.files import check_replaceable, write_text
from snakeduel.view.notices import Notices


class Recorder(Service):
    """Keeps one file up to date with the latest round."""

    def __init__(self, path: Path, notices: Notices, force: bool) -> None:
        if not os.path.isdir(path.parent) or os.path.isdir(path):
            raise UserError(f"cannot record to {path}: it must be a file in a folder that exists")
        if not force:
            check_replaceable(path, "a replay", starts_like_a_replay)
        self._path = path
        self._notices = notices
        self._latest: Recording | None = None
        self._written = False
        self.failure = ""

    def follow(self, match: Match, event: MatchEvent) -> None:
        match event:
            # A round that has not begun does not replace the one before it.
            case RoundStarted(recording) if self._latest is None or recording.ticks:
                self._latest = recording
                self._written = False
            case Stepped():
                self._latest = match.recording
                self._written = False
            case RoundEnded(recording, _):
                self._latest = recording
                self._write(recording)

    def close(self) -> None:
        if self._latest and not self._written:
            self._write(self._latest)

    def _write(self, recording: Recording) -> None:
        if not recording.ticks and os.path.isfile(self._path):
            return
        try:
            write_text(self._path, format_replay(recording))
        except UserError as error:
            self.failure = str(error)
            self._notices.add(self.failure)
        else:
            self._written = True
            self.failure = ""
