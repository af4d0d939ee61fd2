"""--record: the latest round goes to a file when it ends, and when the game does."""

import os
from pathlib import Path

from snakeduel.app.service import Service
from snakeduel.errors import UserError
from snakeduel.formats.replays import format_replay
from snakeduel.storage.files import write_text
from snakeduel.ui.session import Session
from snakeduel.ui.view import View


class Recorder(Service):
    def __init__(self, session: Session, path: Path) -> None:
        if not os.path.isdir(path.parent) or os.path.isdir(path):
            raise UserError(f"cannot record to {path}: it must be a file in a folder that exists")
        self._session, self._path = session, path
        self._written: tuple[object, int, bool] | None = None
        self.failure = ""

    def follow(self, view: View) -> None:
        playing = self._session.playing
        if playing and playing.match.arena.outcome:
            self._write()

    def close(self) -> None:
        self._write()

    def _write(self) -> None:
        recording = self._session.latest_round
        if not recording:
            return
        state = recording, recording.ticks, recording.stopped
        # A round that has not begun does not replace the one before it.
        if state != self._written and (recording.ticks or not self._written):
            self._written, self.failure = state, ""
            try:
                write_text(self._path, format_replay(recording))
            except UserError as error:
                self.failure = str(error)
                self._session.notices.append(self.failure)
