"""Finding maps: the bundled ones, the user's own, and other games' levels on this machine."""

from __future__ import annotations

import os
import re
import unicodedata
import zlib
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from snakeduel.arena.grid import GameMap
from snakeduel.errors import UserError
from snakeduel.evening.store import BUNDLED, OWN, MapEntry
from snakeduel.formats.decoding import lines_of, readings_of
from snakeduel.formats.maps.draft import UNSAVED, Origin
from snakeduel.formats.maps.native import format_map
from snakeduel.formats.maps.source import MAX_MAP_BYTES
from snakeduel.settings.table import SPECIAL_MAPS
from snakeduel.storage.files import files_in, locked, make_folder_for, read_limited, write_text
from snakeduel.text import label

if TYPE_CHECKING:
    from snakeduel.formats.maps.legend import Legend
    from snakeduel.formats.maps.mending import Mended

SUFFIXES = (".map", ".txt", ".nsnake", ".gnl")
OTHER_GAMES = {
    "nsnake": ("games/nsnake/levels", "nsnake/levels"),
    "GNOME Nibbles": ("gnome-nibbles/levels",),
}
PEEK_BYTES = 1024
_NOT_ASCII = bytes(range(128, 256))
_LABEL = re.compile(r"(?i)\s*+(?:name|title|author)\s*+[:=](.*)")


def bundled_folder() -> Path:
    package = Path(__file__).parents[1]
    # In a checkout, maps/ lies beside the package. A wheel puts it inside.
    return package / "maps" if (package / "maps").is_dir() else package.parent / "maps"


def read_map_file(path: Path, legend: Legend | None = None, action: str = "check") -> GameMap:
    from snakeduel.formats.maps.any_map import read_any_map

    return read_any_map(read_limited(path, MAX_MAP_BYTES), str(path), legend, action)


def _labels(path: Path) -> list[str]:
    """Return the names and authors in a file's header, without reading its grid."""
    try:
        with open(path, "rb", buffering=0) as file:
            start = file.read(PEEK_BYTES)
    except OSError:
        return []
    if len(start) == PEEK_BYTES and b"\0" not in start:
        start = start.rstrip(_NOT_ASCII)  # half a character of UTF-8 would lead to a guess
    lines = lines_of(unicodedata.normalize("NFKC", readings_of(start)[0].text))
    return [found[1] for found in map(_LABEL.match, lines) if found]


def is_an_older_draft(path: Path) -> bool:
    """2.1.0 kept drafts among the maps. A saved map may have such a file name, but not the name."""
    if not path.name.startswith("unsaved"):
        return False
    return any(text.rstrip().endswith(UNSAVED) for text in _labels(path))


def _peek(path: Path, group: str) -> str:
    return " ".join((path.stem, group, *_labels(path)))


@lru_cache(maxsize=1)
def _by_key(listings: tuple[tuple[str, tuple[Path, ...]], ...]) -> dict[str, tuple[str, Path]]:
    files, taken = {}, set(SPECIAL_MAPS)
    for group, paths in listings:
        for path in paths:
            if path.suffix.lower() in SUFFIXES:
                files[str(path) if path.stem.casefold() in taken else path.stem] = group, path
                taken.add(path.stem.casefold())
    return files


class MapLibrary:
    """Every map on this machine, by name."""

    def __init__(self, own_folder: Path) -> None:
        self.own_folder = own_folder

    def _folders(self) -> list[tuple[str, Path]]:
        shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
        roots = dict.fromkeys([self.own_folder.parents[1], *map(Path, shared.split(":"))])
        return [
            (BUNDLED, bundled_folder()),
            (OWN, self.own_folder),
            *(
                (game, root / place)
                for game, places in OTHER_GAMES.items()
                for root in roots
                for place in places
            ),
        ]

    def _files(self) -> dict[str, tuple[str, Path]]:
        """Return (group, path) by key.

        The key is the file's stem, or its path if the stem is taken.
        """
        listings = []
        for group, folder in self._folders():
            with suppress(UserError):  # one unreadable folder must not hide the others
                listings.append((group, tuple(files_in(folder))))
        return _by_key(tuple(listings))

    def entries(self) -> list[MapEntry]:
        return [
            MapEntry(key, group, partial(read_map_file, path), partial(_peek, path, group))
            for key, (group, path) in self._files().items()
            if not is_an_older_draft(path)
        ]

    def _locate(self, choice: str) -> Path | None:
        """The file for a name or a path. A name in the library comes before a bare file name."""
        path = Path(os.path.expanduser(choice))
        if "/" in choice or (path.suffix and os.path.exists(path)):
            return path
        for key, (_, file) in self._files().items():
            if choice.casefold() in (key.casefold(), file.name.casefold()):
                return file
        return path if os.path.exists(path) else self._by_header(choice)

    def _by_header(self, name: str) -> Path | None:
        for _, path in self._files().values():
            # Reading another game's level can take a second, so the whole name must match first.
            if any(label(text).casefold() == name.casefold() for text in _labels(path)):
                with suppress(UserError):
                    if read_map_file(path).name.casefold() == name.casefold():
                        return path
        return None

    def find(self, choice: str, legend: Legend | None = None, action: str = "check") -> GameMap:
        """`action` is the `maps` command to name, if an error or a warning offers a legend."""
        if path := self._locate(choice):
            return read_map_file(path, legend, action)
        if Path(choice).suffix.lower() in SUFFIXES:
            raise UserError(f"{choice}: No such file or directory")
        from difflib import get_close_matches

        close = get_close_matches(choice.lower(), list(self._files()), 1)
        advice = f"did you mean {close[0]!r}?" if close else "see `snakeduel maps list`"
        raise UserError(f"there is no map or file named {choice!r}: {advice}")

    def fingerprint(self, game_map: GameMap) -> str:
        """Return a string that tells this board from others of the same name, or "" if bundled."""
        layout = _layout_of(game_map)
        with suppress(UserError):
            bundled = read_map_file(bundled_folder() / f"{_safe_stem(game_map.name)}.map")
            if bundled.name == game_map.name and _layout_of(bundled) == layout:
                return ""
        return f"{game_map.width}x{game_map.height} {zlib.crc32(layout.encode()):08x}"

    def editable_path(self, choice: str) -> str:
        """Return the path to save edits to, or "" for a map that is copied.

        Those are the bundled maps, other games' levels, and files whose encoding was guessed.
        """
        path = self._locate(choice)
        if path is None and choice.casefold() in SPECIAL_MAPS:
            raise UserError(f"{choice} has a meaning of its own, so a map cannot be called that")
        if path is None:
            named_file = Path(choice).suffix.lower() in SUFFIXES
            return os.path.abspath(choice if named_file else self.own_folder / f"{choice}.map")
        if not os.path.exists(path):
            return os.path.abspath(path)
        if path.resolve().parent == bundled_folder().resolve():
            return ""
        game_map, problems = self.open_for_editing(choice)
        may_be_no_map = problems and path.suffix.lower() != ".map"
        return (
            "" if game_map.is_foreign or game_map.guess or may_be_no_map else os.path.abspath(path)
        )

    def open_for_editing(self, choice: str) -> Mended:
        from snakeduel.formats.maps.mending import Mended, mend

        if path := self._locate(choice):
            return mend(read_limited(path, MAX_MAP_BYTES), str(path))
        return Mended(self.find(choice), [])

    def source(self, choice: str) -> tuple[str, bytes] | None:
        """Return the path and the content of a map's file, if it has one."""
        path = self._locate(choice)
        content = self.content(str(path)) if path else None
        return None if content is None else (str(path), content)

    def content(self, path: str) -> bytes | None:
        """What the file holds now, if it is there."""
        return read_limited(Path(path), MAX_MAP_BYTES) if os.path.exists(path) else None

    def origin_of(self, choice: str) -> Origin:
        """Return the file that this name or path means, with a digest of what it holds now."""
        from hashlib import sha256

        path = os.path.realpath(self._locate(choice) or self.editable_path(choice))
        content = self.content(path)
        return Origin(path, "" if content is None else sha256(content).hexdigest())

    def save(self, game_map: GameMap, path: str) -> str:
        """Write the map to `path`, or if that is empty, to a new file in the user's folder."""
        if not path:
            return self._add(format_map(game_map), game_map.name)
        if Path(path).parent == self.own_folder:
            make_folder_for(Path(path))
        write_text(Path(path), format_map(game_map))
        return path

    def key_of(self, game_map: GameMap) -> str:
        """Return the key of this very map, or "" if the library does not have it."""
        name = game_map.name.casefold()
        alike = (e for e in self.entries() if e.mentions(name) and e.loaded == game_map)
        return next((entry.key for entry in alike), "")

    def keep(self, game_map: GameMap) -> str:
        """Put a map in the library unless it is there, and return its key."""
        return self.key_of(game_map) or Path(self.save(game_map, "")).stem

    def install(self, path: Path, game_map: GameMap) -> tuple[str, bool]:
        """Store the map from this file in our own format. Return its key, and whether it is new."""
        text = format_map(game_map)
        for key, (_, other) in self._files().items():
            with suppress(UserError):
                is_namesake = other.stem.startswith(_safe_stem(path.stem))
                if is_namesake and format_map(read_map_file(other)) == text:
                    return key, False
        return Path(self._add(text, path.stem)).stem, True

    def _add(self, text: str, name: str) -> str:
        """Write a map to the user's folder under an unused name, and return its path."""
        stem = _safe_stem(name)
        with locked(self.own_folder / stem):
            taken = {key.casefold() for key in (*self._files(), *SPECIAL_MAPS)}
            stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
            paths = (self.own_folder / f"{s}.map" for s in stems if s.casefold() not in taken)
            path = next(path for path in paths if not os.path.lexists(path))
            write_text(path, text)
        return str(path)


def _safe_stem(name: str) -> str:
    """Only letters, digits and dashes, so that a name from outside cannot choose a folder."""
    return re.sub(r"\W+", "-", name.lower()).strip("-")[:40] or "map"


def _layout_of(game_map: GameMap) -> str:
    """Return the parts of a map that affect a solo game, as text."""
    start = game_map.spawns[0], game_map.facing[0].word
    ground = sorted(game_map.walls), sorted(game_map.twins.items())
    doors = sorted(game_map.shut_doors), sorted(game_map.open_doors), game_map.door_seconds
    layout = repr((game_map.width, game_map.height, game_map.wrap, start, ground))
    return layout + repr(doors) if game_map.doors else layout
