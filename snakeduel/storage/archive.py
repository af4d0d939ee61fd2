"""A folder of the most recent saves or replays.

Each save or replay is a file of its own, so two running games never overwrite each other's.
"""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from snakeduel.errors import UserError
from snakeduel.evening.store import StoredFile
from snakeduel.storage.files import files_in, locked, make_folder_for, read_limited, write_text
from snakeduel.text import printable

T = TypeVar("T")
MOST_BYTES = 32 * 1024 * 1024
_OUR_NAME = re.compile(r"(?:n(\d{1,9})-)?\d{8}-\d{6}-\d{6}-\d+")


def load(path: Path, parse: Callable[[bytes], T]) -> T:
    data = read_limited(path, MOST_BYTES)
    try:
        return parse(data)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def _number_of(path: Path) -> int:
    """Return the serial number in a file's name, or 0 if the name has none, as in older files.

    Files are put in order by this number and not by their times, since a clock may be wrong.
    """
    found = _OUR_NAME.fullmatch(path.stem)
    return int(found[1] or 0) if found else 0


def _written_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # another game has just removed it
        return 0


def when_written(path: Path) -> str:
    return time.strftime("%d %b %H:%M", time.localtime(_written_at(path)))


class Archive:
    """A folder of files of one kind, of which only the newest are kept."""

    def __init__(self, folder: Path, suffix: str, most: int) -> None:
        self.folder = folder
        self._suffix = suffix
        self._most = most

    def newest_first(self) -> list[Path]:
        paths = [path for path in reversed(files_in(self.folder)) if path.suffix == self._suffix]
        return sorted(paths, key=lambda path: (_number_of(path), _written_at(path)), reverse=True)

    def latest_time(self) -> float:
        """Return when the newest file was written, or 0 if there is none."""
        return next(map(_written_at, self.newest_first()), 0)

    def listing(self, title_of: Callable[[bytes], str]) -> list[StoredFile]:
        """Return the files with their titles, newest first.

        Unreadable files come last. The reason is reported when the user tries to open such a file.
        """
        good = []
        bad = []
        for path in self.newest_first():
            try:
                title = f"{when_written(path)} · {load(path, title_of)}"
                good.append(StoredFile(str(path), title))
            except UserError:
                bad.append(StoredFile(str(path), f"{printable(path.name)} cannot be read"))
        return good + bad

    def new_path(self) -> Path:
        seconds, nanoseconds = divmod(time.time_ns(), 10**9)
        stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime(seconds))
        number = 1 + max(map(_number_of, files_in(self.folder)), default=0)
        name = f"n{number:05}-{stamp}-{nanoseconds // 1000:06}-{os.getpid()}"
        return self.folder / f"{name}{self._suffix}"

    def add(self, text: str) -> Path:
        path = self.new_path()
        make_folder_for(path)
        write_text(path, text)
        return path

    def replace(self, old: Path, text: str) -> Path:
        """Replace a file with `text`, and return its new path.

        The file is rewritten and then renamed, so the old and new versions never both exist. It
        gets a new name because another game may still refer to the old one.
        """
        with locked(old):
            if os.access(old, os.W_OK):
                write_text(old, text)
                with suppress(OSError):
                    return old.rename(self.new_path())
                return old
        path = self.add(text)
        self.remove(old)
        return path

    def remove(self, path: Path) -> None:
        with suppress(OSError, UserError), locked(path):
            path.unlink()

    def rewrite(self, change: Callable[[bytes], str | None]) -> list[UserError]:
        """Give each file the text that `change` returns for it, if any, and keep the file's date.

        Return an error for each file that could not be written. A file that cannot be read is
        skipped silently, because `listing` already shows it as unreadable.
        """
        failures = []
        for path in self.newest_first():
            try:
                text = load(path, change)
                written = path.stat().st_mtime
            except (OSError, UserError):
                continue
            try:
                if text:
                    write_text(path, text)
                    with suppress(OSError):
                        os.utime(path, (written, written))
            except UserError as error:
                failures.append(error)
        return failures

    def past_the_limit(self) -> list[Path]:
        """Return the files beyond the newest `most`, except any that the user added or renamed."""
        return [
            path for path in self.newest_first()[self._most :] if _OUR_NAME.fullmatch(path.stem)
        ]
