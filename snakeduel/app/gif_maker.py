"""The G key: a GIF of the last seconds, which a helper process writes."""

import os
import time
from collections.abc import Container
from itertools import count
from pathlib import Path

from platformdirs import user_pictures_path

from snakeduel.app.helper import Helper
from snakeduel.app.service import Service
from snakeduel.arena.recording import Recording
from snakeduel.formats.replays import format_replay
from snakeduel.storage.files import home_folder
from snakeduel.view.notices import Notices

FINISHING_SECONDS = 30  # how long the game waits at exit for a GIF to be finished


class GifMaker(Service):
    """Writes GIFs one at a time, to the user's Pictures folder or else their home folder."""

    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._helper: Helper | None = None
        self._queue: list[tuple[Path, dict[str, object]]] = []  # the first is being written

    def make(self, recording: Recording, last_tick: int, theme: str) -> None:
        orders = {"replay": format_replay(recording), "end": last_tick, "theme": theme}
        self._queue.append((self._unused_path(), orders))
        self._start_next()

    def _unused_path(self) -> Path:
        home = home_folder()
        folder = user_pictures_path() if os.path.isdir(user_pictures_path()) else home
        stamp = time.strftime("snakeduel-%Y-%m-%d-%H%M%S")
        taken = dict(self._queue)
        paths = (folder / f"{stamp}{f'-{n}' if n > 1 else ''}.gif" for n in count(1))
        return next(path for path in paths if path not in taken and not os.path.lexists(path))

    def _start_next(self) -> None:
        if self._queue:
            path, orders = self._queue[0]
            if not self._helper:
                self._helper = Helper("snakeduel.app.gif_export", {**orders, "path": str(path)})
            self._notices.add(f"Writing {path}", is_trouble=False)

    def readers(self) -> list[int]:
        return self._helper.readers() if self._helper else []

    def receive(self, readable: Container[int]) -> bool:
        is_done = bool(self._helper and self._helper.receive(readable))
        if is_done:
            self._finish_one()
        return is_done

    def _finish_one(self) -> None:
        helper, self._helper = self._helper, None
        assert helper
        helper.wait(0 if helper.latest else FINISHING_SECONDS)
        helper.leaving_seconds = 0
        helper.close()
        progress = f"Writing {self._queue.pop(0)[0]}"
        self._notices.messages[:] = [m for m in self._notices.messages if m != progress]
        self._notices.add(*helper.latest or ["The GIF could not be written."])
        self._start_next()

    def close(self) -> None:
        while self._helper:
            self._finish_one()
