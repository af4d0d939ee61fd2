"""Finding maps: the bundled ones, the user's own, and other games' levels on this machine."""

from __future__ import annotations

import os
import re
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from snakeduel.arena.grid import GameMap
from snakeduel.errors import UserError
from snakeduel.evening.store import BUNDLED, OWN, REMOVED, MapEntry
from snakeduel.formats.maps.draft import Origin
from snakeduel.formats.maps.native import format_map
from snakeduel.formats.maps.source import MAX_MAP_BYTES
from snakeduel.settings.table import SPECIAL_MAPS
from snakeduel.storage.files import (
    locked,
    make_folder_for,
    names_in,
    read_limited,
    saving,
    write_text,
)
from snakeduel.storage.map_index import SUFFIXES, MapFile, MapIndex, labels_in
from snakeduel.text import label

if TYPE_CHECKING:
    from snakeduel.formats.maps.legend import Legend
    from snakeduel.formats.maps.mending import Mended

QUICK_BYTES = 32 * 1024  # a grid of about 240x130, which is more than any screen shows well
OTHER_GAMES = {
    "nsnake": ("games/nsnake/levels", "nsnake/levels"),
    "GNOME Nibbles": ("gnome-nibbles/levels",),
}


def bundled_folder() -> Path:
    package = Path(__file__).parents[1]
    # In a checkout, maps/ lies beside the package. A wheel puts it inside.
    return package / "maps" if (package / "maps").is_dir() else package.parent / "maps"


def read_map_file(path: Path, legend: Legend | None = None, action: str = "check") -> GameMap:
    from snakeduel.formats.maps.any_map import read_any_map

    return read_any_map(read_limited(path, MAX_MAP_BYTES), str(path), legend, action)


def _read(file: MapFile) -> GameMap:
    return read_map_file(file.path)


def _peek(file: MapFile) -> str:
    return " ".join((os.path.splitext(file.name)[0], file.group, *labels_in(file.path)))


def _size_of(file: MapFile) -> int:
    try:
        return file.path.stat().st_size
    except OSError:
        return 0


def _entry(key: str, file: MapFile) -> MapEntry:
    return MapEntry(key, file.group, partial(_read, file), partial(_peek, file))


class MapLibrary:
    """Every map on this machine, by name."""

    def __init__(self, own_folder: Path) -> None:
        self.own_folder = own_folder
        self.removed_folder = own_folder / "removed"
        self._latest_index: MapIndex | None = None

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

    @property
    def index(self) -> MapIndex:
        folders = self._folders()
        if not self._latest_index or not self._latest_index.is_current(folders):
            self._latest_index = MapIndex(folders)
        return self._latest_index

    def entries(self) -> list[MapEntry]:
        index = self.index
        return [_entry(key, index.files[key]) for keys in index.keys.values() for key in keys]

    def sample(self, rng: Random, starred: Collection[str], most: int) -> list[MapEntry]:
        """Return the bundled maps, with up to `most` starred maps and `most` of the user's own.

        The time taken does not grow with the library, and files that are slow to read are left out.
        """
        index = self.index
        stars = [key for key in starred if key in index.files]
        stars = [key for key in stars if not index.files[key].is_an_older_draft]
        keys = list(index.keys.get(BUNDLED, ()))
        for many in stars, index.keys.get(OWN, []):
            chosen = rng.sample(many, min(most, len(many)))
            keys += (key for key in chosen if _size_of(index.files[key]) <= QUICK_BYTES)
        return [_entry(key, index.files[key]) for key in dict.fromkeys(keys)]

    def _locate(self, choice: str) -> Path | None:
        """Return the file that a name or a path means, or None.

        A bare word such as `arena` means the map in the library, even if the current folder has a
        file of that name.
        """
        path = Path(os.path.expanduser(choice))
        if "/" in choice or (path.suffix and os.path.exists(path)):
            return path
        if file := self.index.named(choice):
            return file.path
        return path if os.path.exists(path) else self._by_header(choice)

    def _by_header(self, name: str) -> Path | None:
        return next((self.index.files[key].path for key in self.keys_named(name)), None)

    def keys_named(self, name: str) -> Iterator[str]:
        """Yield the key of each map whose header gives it this name, in any letter case."""
        for key, file in self.index.files.items():
            # Reading another game's level can take a second, so the whole name must match first.
            if any(label(text).casefold() == name.casefold() for text in labels_in(file.path)):
                with suppress(UserError):
                    if _read(file).name.casefold() == name.casefold():
                        yield key

    def find(self, choice: str, legend: Legend | None = None, action: str = "check") -> GameMap:
        """Return the map that a name or a path means, or raise UserError.

        An error or a warning may suggest a command with --wall and --floor. `action` is the action
        of `snakeduel maps` that the suggestion names.
        """
        if path := self._locate(choice):
            return read_map_file(path, legend, action)
        if Path(choice).suffix.lower() in SUFFIXES:
            raise UserError(f"{choice}: No such file or directory")
        from difflib import get_close_matches

        close = get_close_matches(choice.lower(), list(self.index.files), 1)
        advice = f"did you mean {close[0]!r}?" if close else "see `snakeduel maps list`"
        raise UserError(f"there is no map or file named {choice!r}: {advice}")

    def fingerprint(self, game_map: GameMap) -> str:
        """Return a string that tells this layout from others of the same name.

        For an unchanged bundled map, return "".
        """
        layout = _layout_of(game_map)
        with suppress(UserError):
            bundled = read_map_file(bundled_folder() / f"{_safe_stem(game_map.name)}.map")
            if bundled.name == game_map.name and _layout_of(bundled) == layout:
                return ""
        return f"{game_map.width}x{game_map.height} {zlib.crc32(layout.encode()):08x}"

    def editable_path(self, choice: str) -> str:
        """Return the path to save edits to, or "" if the edits must be saved as a copy.

        A copy is saved of a bundled map, another game's level, a file whose encoding was guessed,
        and a broken file whose name does not end in .map.
        """
        path = self._locate(choice)
        if path is None and choice.casefold() in SPECIAL_MAPS:
            raise UserError(f"{choice} is a reserved name, so a map cannot be called that")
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
        """Return the bytes that the file holds now, or None if it does not exist."""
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
        """Return the key of the library's map that equals this one, or "" if there is none."""
        name = game_map.name.casefold()
        alike = (e for e in self.entries() if e.mentions(name) and e.loaded == game_map)
        return next((entry.key for entry in alike), "")

    def keep(self, game_map: GameMap) -> str:
        """Put a map in the library unless it is there, and return its key."""
        return self.key_of(game_map) or Path(self.save(game_map, "")).stem

    def install(self, path: Path, game_map: GameMap) -> tuple[str, bool]:
        """Store the map from this file in our own format. Return its key, and whether it is new."""
        text = format_map(game_map)
        for key, other in self.index.files.items():
            with suppress(UserError):
                is_namesake = other.name.startswith(_safe_stem(path.stem))
                if is_namesake and format_map(_read(other)) == text:
                    return key, False
        return Path(self._add(text, path.stem)).stem, True

    def _add(self, text: str, name: str) -> str:
        """Write a map to the user's folder under an unused name, and return its path."""
        stem = _safe_stem(name)
        with locked(self.own_folder / stem):
            path = self._unused_path(stem, ".map")
            write_text(path, text)
        return str(path)

    def _unused_path(self, stem: str, suffix: str) -> Path:
        taken = {key.casefold() for key in (*self.index.files, *SPECIAL_MAPS)}
        return _first_unused(self.own_folder, stem, suffix, taken)

    def own_key(self, choice: str) -> str:
        """Return the key of the user's own map that a name or a path means, or else ""."""
        path = self._locate(choice)
        if not path or not self.is_in_own_folder(str(path)):
            return ""
        wanted = MapFile(OWN, self.own_folder, path.name)
        return next((key for key, file in self.index.files.items() if file == wanted), "")

    def is_in_own_folder(self, path: str) -> bool:
        return os.path.realpath(os.path.dirname(path)) == os.path.realpath(self.own_folder)

    def own_path(self, key: str) -> Path:
        file = self.index.files.get(key)
        if not file or file.group != OWN:
            raise UserError(f"you have no map named {key!r}: see `snakeduel maps list`")
        return file.path

    def rename(self, key: str, name: str) -> str:
        """Give one of the user's maps a new name, and a file to match. Return its new key."""
        path = self.own_path(key)
        if name.casefold() in SPECIAL_MAPS:
            raise UserError(f"{name} is a reserved name, so a map cannot be called that")
        if any(other != key for other in self.keys_named(name)):
            raise UserError(f"there is already a map named {name}")
        game_map = read_map_file(path)
        text = format_map(replace(game_map.without_guess(), name=name))
        loses_nothing = not game_map.is_foreign and not game_map.guess
        if loses_nothing and path.name == f"{_safe_stem(name)}.map":
            write_text(path, text)
            return key
        new_path = self._add(text, name)
        if loses_nothing:
            with saving(path):
                path.unlink()
        else:  # the original is kept, since our format cannot hold all of it
            self.remove(key)
        return Path(new_path).stem

    def remove(self, key: str) -> str:
        """Move one of the user's maps to the folder of removed ones, and return its path there."""
        path = self.own_path(key)
        with locked(self.removed_folder / path.name), saving(path):
            new_path = _first_unused(self.removed_folder, path.stem, path.suffix)
            if path.is_symlink():  # a relative link would lead nowhere from another folder
                new_path.symlink_to(os.path.realpath(path))
                path.unlink()
            else:
                path.rename(new_path)
        return str(new_path)

    def removed(self) -> list[MapEntry]:
        """Return the removed maps. The key of each is its path."""
        names = [name for name in names_in(self.removed_folder) if name.lower().endswith(SUFFIXES)]
        files = [MapFile(REMOVED, self.removed_folder, name) for name in names]
        return [_entry(str(file.path), file) for file in files]

    def restore(self, path: str) -> str:
        """Move a removed map back, and return its key."""
        old = Path(path)
        with locked(self.own_folder / old.name), saving(old):
            return old.rename(self._unused_path(old.stem, old.suffix)).stem


def _first_unused(folder: Path, stem: str, suffix: str, taken: Collection[str] = ()) -> Path:
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    paths = (folder / f"{each}{suffix}" for each in stems if each.casefold() not in taken)
    return next(path for path in paths if not os.path.lexists(path))


def _safe_stem(name: str) -> str:
    """Return a file name for a map's name, made only of letters, digits, underscores and dashes.

    A map's name may come from anyone, so it must not be able to name another folder.
    """
    return re.sub(r"\W+", "-", name.lower()).strip("-")[:40] or "map"


def _layout_of(game_map: GameMap) -> str:
    """Return the parts of a map that affect a solo game, as text."""
    start = game_map.spawns[0], game_map.facing[0].word
    ground = sorted(game_map.walls), sorted(game_map.twins.items())
    doors = sorted(game_map.shut_doors), sorted(game_map.open_doors), game_map.door_seconds
    layout = repr((game_map.width, game_map.height, game_map.wrap, start, ground))
    return layout + repr(doors) if game_map.doors else layout
