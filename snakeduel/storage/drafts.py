"""The editor's drafts: drawings that are not saved yet, kept in case the game ends first."""

import fcntl
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from snakeduel.arena.grid import GameMap
from snakeduel.errors import UserError
from snakeduel.evening.store import Draft
from snakeduel.formats.maps.draft import (
    Origin,
    drawing_in,
    drawing_in_older_draft,
    format_draft,
    origin_in,
)
from snakeduel.storage.archive import Archive, load, when_written
from snakeduel.storage.files import make_folder_for, saving, write_text
from snakeduel.storage.map_library import MapLibrary


class DraftFolder:
    """The folder of the editor's drafts.

    An editor holds a lock file beside its draft, so that no other editor is offered that draft.
    """

    def __init__(self, folder: Path, maps: MapLibrary) -> None:
        self._archive = Archive(folder, ".draft", most=0)  # it is never pruned
        self._maps = maps
        self._locks: dict[str, BinaryIO] = {}  # by key

    def left_for(self, file: str, report: Callable[[str], None]) -> list[Draft]:
        """Return the drafts of this map file that no editor has open, the newest first.

        If `file` is empty, return the drafts of new maps, and of maps whose file no longer exists.
        """
        drafts = []
        for path in self._archive.newest_first():
            try:
                origin = load(path, origin_in)
                is_homeless = not file and not os.path.exists(origin.file)
                if (origin.file == file or is_homeless) and not _is_in_use(path):
                    drafts.append(_draft(path, origin, drawing_in))
            except UserError as error:
                report(str(error))
        return [*drafts, *self._older_drafts(file)]

    def _older_drafts(self, file: str) -> Iterator[Draft]:
        """Yield the drafts that version 2.1.0 kept among the maps.

        Such a draft does not say which file it came from, so it counts as a draft of a new map.
        """
        files = self._maps.index.files.values()
        for path in (each.path for each in files if each.is_an_older_draft):
            if file in ("", os.path.realpath(path)):
                with suppress(UserError):  # `maps check` says what is wrong with it
                    yield _draft(path, Origin(), drawing_in_older_draft)

    def write(self, key: str, origin: Origin, game_map: GameMap) -> str:
        """Write a draft, which is a new one if `key` is empty, and return its key."""
        if not key:
            path = self._archive.new_path()
            key = str(path)
            self._locks[key] = _lock(path)
        write_text(Path(key), format_draft(origin, game_map))
        return key

    def drop(self, key: str) -> None:
        for path in Path(key), _lock_path(Path(key)):
            with suppress(OSError):
                path.unlink()
        if lock := self._locks.pop(key, None):
            lock.close()

    def close(self) -> None:
        """Let go of the drafts that are open here, as the end of the process would."""
        while self._locks:
            self._locks.popitem()[1].close()


def _draft(path: Path, origin: Origin, read: Callable[[bytes], GameMap]) -> Draft:
    return Draft(str(path), origin, load(path, read), when_written(path))


def _lock_path(draft: Path) -> Path:
    """Return the path of the file that is locked while this draft is open.

    The draft itself cannot be locked, because each write replaces its file with a new one.
    """
    return draft.with_name(f".{draft.stem}.lock")


def _lock(draft: Path) -> BinaryIO:
    make_folder_for(draft)
    with saving(draft):
        lock = _lock_path(draft).open("wb")
    with suppress(OSError):  # some network file systems have no locks
        fcntl.flock(lock, fcntl.LOCK_EX)
    return lock


def _is_in_use(draft: Path) -> bool:
    try:
        with _lock_path(draft).open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
