"""Checking the value of a setting, whether it comes from the file or from a flag.

Each reader returns the value, or raises a UserError that says what the value must be.
"""

import unicodedata
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, NamedTuple

from snakeduel.arena.grid import MAX_PLAYERS
from snakeduel.errors import UserError
from snakeduel.formats.specs import check_spec
from snakeduel.match.handicap import as_stored_today
from snakeduel.match.limits import KEYBOARD_SEATS, MOST_WAITING
from snakeduel.match.person import COLOURS, MOST_REMEMBERED, OPTIONS, People, Person
from snakeduel.match.seat import HUMAN
from snakeduel.settings.keysets import PRESETS, Keyset, check_key, check_keysets
from snakeduel.text import folded, label, player_name

MOST_STARRED = 200
NO_TEAM = -1
DEFAULT_NAMES = tuple(f"Player {n + 1}" for n in range(KEYBOARD_SEATS))


def number(
    low: int, high: int, or_zero: bool = False, fractions: bool = False
) -> Callable[[object], Any]:
    def read(value: object) -> float:
        with suppress(ValueError):
            found = float(str(value))
            is_in_range = low <= found <= high or (or_zero and found == 0)
            if is_in_range and (fractions or found.is_integer()):
                return int(found) if found.is_integer() else found
        kind = "a number" if fractions else "a whole number"
        also = ", or 0" if or_zero else ""
        raise UserError(f"must be {kind} from {low} to {high}{also}")

    return read


def _word(value: object) -> str:
    return unicodedata.normalize("NFKC", str(value)).strip().lower()


def one_of(choices: Collection[str]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if (word := _word(value)) in choices:
            return word
        raise UserError(f"must be one of {', '.join(choices)}")

    return read


def switch(value: object) -> bool:
    word = _word(value)
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise UserError("must be true or false")
    return word in ("true", "yes", "on", "1")


def text(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise UserError("must be text in quotes")
    return value.strip()


def _list(value: object, most: int) -> list[Any]:
    if not isinstance(value, list) or not 1 <= len(value) <= most:
        raise UserError(f"must be a list of 1 to {most} entries")
    return value


def list_of(reader: Callable[[object], Any], most: int) -> Callable[[object], tuple[Any, ...]]:
    return lambda value: () if value == [] else tuple(map(reader, _list(value, most)))


def players(value: object) -> tuple[str, ...]:
    specs = tuple(check_spec(text(spec)) for spec in _list(value, MAX_PLAYERS))
    if specs.count(HUMAN) > KEYBOARD_SEATS:
        raise UserError(f"can have at most {KEYBOARD_SEATS} people")
    return specs


def check_names(value: object) -> tuple[str, ...]:
    given = [player_name(text(name)) for name in _list(value, KEYBOARD_SEATS)]
    names = (*given, *DEFAULT_NAMES[len(given) :])
    if len({folded(name) for name in names if name}) < len(names):
        raise UserError("names must all differ, and none may be empty")
    return names


def waiting_names(value: object) -> tuple[str, ...]:
    names = map(player_name, list_of(text, MOST_WAITING)(value))
    return tuple({folded(name): name for name in names if name}.values())


def keysets(value: object) -> tuple[Keyset, ...]:
    if isinstance(value, str):
        return PRESETS[one_of(PRESETS)(value)]
    given = [[text(key) for key in _list(keys, 4)] for keys in _list(value, KEYBOARD_SEATS)]
    return check_keysets([*given, *PRESETS["qwerty"][len(given) :]])


def colour(value: object) -> str:
    word = _word(value)
    return one_of(COLOURS)({"gray": "grey", "purple": "violet"}.get(word, word))


def by_name(reader: Callable[[object], Any]) -> Callable[[object], tuple[tuple[str, Any], ...]]:
    def read(value: object) -> tuple[tuple[str, Any], ...]:
        pairs = [] if value == [] else _list(value, MOST_REMEMBERED)
        if not all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
            raise UserError("must be a list of [name, value] pairs")
        return tuple((player_name(text(name)), reader(chosen)) for name, chosen in pairs)

    return read


def choice(name: str, value: object) -> Any:
    """Read the value of one of a person's settings, such as `lives` or `colour`."""
    if name not in OPTIONS:
        raise UserError(f"is not one of a person's settings, which are {', '.join(OPTIONS)}")
    options = {_word(option): option for option in OPTIONS[name]}
    value = as_stored_today(name, value)
    return colour(value) if name == "colour" and value else options[one_of(options)(value)]


class PeopleAsWritten(NamedTuple):
    """The `people` list of a settings file, split into what could and could not be read.

    The unreadable parts are kept so that they can be written back unchanged.
    """

    people: People
    unread: list[Any]  # whole entries, or a name with those of its keys that cannot be read
    complaints: list[str]


def _name_in(entry: object) -> str:
    if not isinstance(entry, dict) or "name" not in entry:
        raise UserError('each entry must look like {name = "Bo", lives = 1}')
    return player_name(text(entry["name"]))


def people_as_written(value: object) -> PeopleAsWritten:
    found: list[Person] = []
    unread: list[Any] = []
    complaints: list[str] = []
    for entry in [] if value == [] else _list(value, MOST_REMEMBERED):
        try:
            name = _name_in(entry)
        except UserError as error:
            unread.append(entry)
            complaints.append(f"people: {error}; ignoring that entry")
            continue
        choices = {}
        ignored = {}
        for key in (key for key in entry if key != "name"):
            try:
                choices[key] = choice(key, entry[key])
            except UserError as error:
                ignored[key] = entry[key]
                complaints.append(f"people: {label(key)} of {name}: {error}; ignoring it")
        found.append(Person(name).choosing(choices))
        if ignored:
            unread.append({"name": name, **ignored})
    return PeopleAsWritten(tuple(found), unread, complaints)


def people(value: object) -> People:
    return people_as_written(value).people


starred_maps = list_of(text, MOST_STARRED)
teams = list_of(number(NO_TEAM, MAX_PLAYERS), MAX_PLAYERS)
colours = list_of(colour, MAX_PLAYERS)
dash_keys = list_of(lambda key: text(key) and check_key(text(key), ()), KEYBOARD_SEATS)
