"""The G key: a GIF of the last seconds, which a helper process writes."""

import os
import time
from collections.abc import Container
from pathlib import Path

from platformdirs import user_pictures_path

from snakeduel.app.helper import Helper
from snakeduel.app.service import Service
from snakeduel.arena.recording import Recording
from snakeduel.formats.replays import format_replay
from snakeduel.picture.notices import Notices

FINISHING_SECONDS = 30  # that a game which is ending waits for a GIF


class GifMaker(Service):
    """Writes one at a time, in the user's Pictures folder or else their home."""

    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._helper: Helper | None = None
        self._progress = ""

    def make(self, recording: Recording, last_tick: int, theme: str) -> None:
        if not self._helper:
            folder = user_pictures_path() if os.path.isdir(user_pictures_path()) else Path.home()
            path = folder / time.strftime("snakeduel-%Y-%m-%d-%H%M%S.gif")
            orders = {"replay": format_replay(recording), "end": last_tick, "theme": theme}
            self._helper = Helper("snakeduel.app.gif_export", {**orders, "path": str(path)})
            self._progress = f"Writing {path}"
        self._notices.add(self._progress, is_trouble=False)

    def readers(self) -> list[int]:
        return self._helper.readers() if self._helper else []

    def receive(self, readable: Container[int]) -> bool:
        is_done = bool(self._helper and self._helper.receive(readable))
        if is_done:
            self.close()
        return is_done

    def close(self) -> None:
        helper, self._helper = self._helper, None
        if helper:
            helper.wait(0 if helper.latest else FINISHING_SECONDS)
            helper.leaving_seconds = 0
            helper.close()
            self._notices.messages[:] = [m for m in self._notices.messages if m != self._progress]
            self._notices.add(*helper.latest or ["The GIF could not be written."])
