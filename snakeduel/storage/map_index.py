"""The list of map files, by key. The list is cached until one of its folders changes."""

import os
import re
import time
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from snakeduel.errors import UserError
from snakeduel.formats.decoding import readings_of
from snakeduel.formats.maps.draft import UNSAVED
from snakeduel.settings.table import SPECIAL_MAPS
from snakeduel.storage.files import names_in

SUFFIXES = (".map", ".txt", ".nsnake", ".gnl")
PEEK_BYTES = 1024
# Some file systems record times only to this many seconds, so a second change within that time may
# leave a folder's modification time as it was.
COARSEST_CLOCK = 2
_NOT_ASCII = bytes(range(128, 256))
_LABELS = re.compile(r"(?i)[\r\n\ufeff][ \t]*+(?:name|title|author)[ \t]*+[:=]([^\r\n]*)")

Folders = Sequence[tuple[str, Path]]  # each with the group that its maps are listed under


def labels_in(path: Path) -> list[str]:
    """Return the names and authors in a file's header, without reading its grid."""
    try:
        with open(path, "rb", buffering=0) as file:
            start = file.read(PEEK_BYTES)
    except OSError:
        return []
    if len(start) == PEEK_BYTES and b"\0" not in start:
        start = start.rstrip(_NOT_ASCII)  # half a character of UTF-8 would lead to a guess
    return _LABELS.findall(unicodedata.normalize("NFKC", f"\n{readings_of(start)[0].text}"))


class MapFile(NamedTuple):
    """A file of the library. Its path is made only when needed, since that is slow."""

    group: str
    folder: Path
    name: str

    @property
    def path(self) -> Path:
        return self.folder / self.name

    @property
    def is_an_older_draft(self) -> bool:
        """Whether this is a draft from version 2.1.0, which kept drafts among the maps.

        Such a file's name starts with "unsaved", and its map's name ends with "(unsaved)".
        """
        if not self.name.startswith("unsaved"):
            return False
        return any(text.rstrip().endswith(UNSAVED) for text in labels_in(self.path))


def _times_of(folders: Folders) -> list[float]:
    times = []
    for _, folder in folders:
        try:
            times.append(os.stat(folder).st_mtime)
        except OSError:
            times.append(0)
    return times


def _listings_of(folders: Folders) -> list[list[str]]:
    listings = []
    for _, folder in folders:
        try:
            listings.append(names_in(folder))
        except UserError:  # one unreadable folder must not hide the others
            listings.append([])
    return listings


class MapIndex:
    """The map files in some folders, each under a unique key.

    The key is the file's name without its suffix, so `arena.map` has the key `arena`. If that key
    is already taken, the key is the file's whole path.
    """

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._settled_times: list[float] | None = None
        self._listings = self._list_afresh()
        self.files: dict[str, MapFile] = {}
        taken = set(SPECIAL_MAPS)
        for (group, folder), names in zip(folders, self._listings, strict=True):
            for name in names:
                stem, suffix = os.path.splitext(name)
                if suffix.lower() in SUFFIXES:
                    key = os.path.join(folder, name) if stem.casefold() in taken else stem
                    self.files[key] = MapFile(group, folder, name)
                    taken.add(stem.casefold())

    def _list_afresh(self) -> list[list[str]]:
        times = _times_of(self._folders)
        is_settled = all(abs(time.time() - each) > COARSEST_CLOCK for each in times)
        self._settled_times = times if is_settled else None
        return _listings_of(self._folders)

    def is_current(self, folders: Folders) -> bool:
        if folders != self._folders:
            return False
        return _times_of(folders) == self._settled_times or self._list_afresh() == self._listings

    @cached_property
    def keys(self) -> dict[str, list[str]]:
        """The keys of the maps in each group, without any drafts."""
        keys: dict[str, list[str]] = {}
        for key, file in self.files.items():
            if not file.is_an_older_draft:
                keys.setdefault(file.group, []).append(key)
        return keys

    def named(self, choice: str) -> MapFile | None:
        """Return the file with this key or this name, in any letter case."""
        if choice in self.files:
            return self.files[choice]
        wanted = choice.casefold()
        files = self.files.items()
        return next((f for key, f in files if wanted in (key.casefold(), f.name.casefold())), None)
