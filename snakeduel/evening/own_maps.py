"""Looking after the user's own maps, for the list of maps and for `snakeduel maps` alike."""

from typing import NamedTuple

from snakeduel.errors import UserError
from snakeduel.evening.store import Maps, Store
from snakeduel.formats.maps.code import codes_in, map_from_code
from snakeduel.settings.preferences import Preferences
from snakeduel.text import counted, label, listed

MOST_NAMES_TOLD = 2


class Added(NamedTuple):
    """A map that has come from a code."""

    key: str
    name: str
    is_new: bool


def add_codes(maps: Maps, text: str) -> tuple[list[Added], list[str]]:
    """Add the map of each code in the text. Return the maps, and an error for each bad code."""
    added = []
    problems = []
    codes = codes_in(text)
    for number, code in enumerate(codes, 1):
        try:
            game_map = map_from_code(code)
            is_new = not maps.key_of(game_map)
            added.append(Added(maps.keep(game_map), game_map.name, is_new))
        except UserError as error:
            problems.append(f"code {number} of {len(codes)}: {error}" if codes[1:] else str(error))
    return added, problems


def news_of(added: list[Added]) -> str:
    names = list({each.key: each.name for each in added}.values())
    subject = listed(names) if len(names) <= MOST_NAMES_TOLD else counted(len(names), "map")
    return f"{subject} {'are' if names[1:] else 'is'} now in your maps."


def key_of_own_map(maps: Maps, choice: str) -> str:
    """Return the key of the user's own map that has this name or path."""
    if key := maps.own_key(choice):
        return key
    name = maps.find(choice).name
    raise UserError(f"{name} is not one of your own maps, so it cannot be renamed or removed")


def _is_chosen(maps: Maps, preferences: Preferences, key: str) -> bool:
    return bool(preferences.settings.map) and maps.own_key(preferences.settings.map) == key


def _move_star(preferences: Preferences, key: str, new_key: str) -> None:
    if key in (starred := preferences.settings.starred):
        preferences.change(starred=tuple(sorted({*starred} - {key} | {new_key})))


def rename_map(store: Store, preferences: Preferences, key: str, name: str) -> str:
    """Rename a map and its file, and return its new key. Its star and its records follow it."""
    if not (name := label(name)):
        raise UserError("A map needs a name.")
    game_map = store.maps.find(key).without_guess()
    was_chosen = _is_chosen(store.maps, preferences, key)
    new_key = store.maps.rename(key, name)
    _move_star(preferences, key, new_key)
    if was_chosen:
        preferences.change_unless_flagged(map=new_key)
    preferences.save()
    store.move_map_records(game_map, name, new_key)
    return new_key


def remove_map(maps: Maps, preferences: Preferences, key: str) -> str:
    """Put a map aside with its star, and return its new path. Its records stay as they are."""
    was_chosen = _is_chosen(maps, preferences, key)
    path = maps.remove(key)
    _move_star(preferences, key, path)
    if was_chosen:
        preferences.change_unless_flagged(map="")
    preferences.save()
    return path


def restore_map(maps: Maps, preferences: Preferences, path: str) -> str:
    """Bring a removed map back with its star, and return its key."""
    key = maps.restore(path)
    _move_star(preferences, path, key)
    preferences.save()
    return key
