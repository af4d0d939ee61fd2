"""`snakeduel maps rename`, `remove` and `restore`, which act on the user's own maps."""

import shlex
from argparse import Namespace
from pathlib import PurePath

from snakeduel.arena.grid import GameMap
from snakeduel.errors import UserError
from snakeduel.evening import own_maps
from snakeduel.evening.store import MapEntry
from snakeduel.settings.preferences import Preferences
from snakeduel.storage.store import DiskStore
from snakeduel.text import printable


def _preferences(store: DiskStore) -> Preferences:
    return Preferences(store.load_settings()[0], store.save_settings)


def rename(arguments: Namespace) -> None:
    store = DiskStore()
    key = own_maps.key_of_own_map(store.maps, arguments.map)
    new_key = own_maps.rename_map(store, _preferences(store), key, arguments.name)
    print(
        printable(f"{key} is now named {store.maps.find(new_key).name}, and its key is {new_key}")
    )


def remove(arguments: Namespace) -> None:
    """Remove the named maps. All are looked up first, so one mistyped name removes nothing."""
    store = DiskStore()
    preferences = _preferences(store)
    keys = [own_maps.key_of_own_map(store.maps, choice) for choice in arguments.maps]
    paths = {str(store.maps.own_path(key)): key for key in keys}
    for path, key in paths.items():  # removing one map can change the key of its namesake
        removed = own_maps.remove_map(store.maps, preferences, store.maps.own_key(path))
        command = shlex.join(["snakeduel", "maps", "restore", PurePath(removed).stem])
        print(printable(f"{key} is removed. To bring it back, run: {command}"))


def _stem_of(entry: MapEntry) -> str:
    return PurePath(entry.key).stem


def _name_of(entry: MapEntry) -> str:
    return entry.loaded.name if isinstance(entry.loaded, GameMap) else "(broken)"


def restore(arguments: Namespace) -> None:
    store = DiskStore()
    removed = store.maps.removed()
    if not arguments.map:
        lines = [f"{_stem_of(entry):20} {_name_of(entry)}" for entry in removed]
        print("\n".join(map(printable, lines)) or "No map has been removed.")
        return
    for words_of in _stem_of, _name_of:
        for entry in removed:
            if words_of(entry).casefold() == arguments.map.casefold():
                key = own_maps.restore_map(store.maps, _preferences(store), entry.key)
                print(printable(f"{_stem_of(entry)} is back as {key}"))
                return
    advice = "`snakeduel maps restore` lists them"
    raise UserError(f"no removed map is named {arguments.map!r}: {advice}")
