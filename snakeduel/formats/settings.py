"""The settings, what each may be, and their TOML file. See docs/files.md."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from snakeduel.arena.grid import MAX_PLAYERS
from snakeduel.arena.rules import MAX_TICK_MS, MIN_TICK_MS, MODES, STARTING_TICK_MS
from snakeduel.errors import UserError
from snakeduel.formats.documents import FormatError, NewerVersionError
from snakeduel.formats.keysets import KEYBOARD_SEATS, PRESETS, Keyset, check_key, check_keysets
from snakeduel.formats.specs import check_spec
from snakeduel.formats.toml_file import TomlFile
from snakeduel.match.config import HUMAN, MOST_HANDICAP
from snakeduel.text import player_name, printable

VERSION = 1
MOST_STARRED = 200
MOST_WAITING = 8
MAX_SETTINGS_BYTES = 64 * 1024
THEMES = ("night", "paper", "neon", "contrast")
RANGES = {
    "rounds": (1, 99),
    "countdown": (0, 10),
    "grow_every": (0, 99),
    "food": (1, 99),
    "time_limit": (10, 3600),
    "closing": (0, 3600),
    "volume": (0, 100),
}
_NAMES = tuple(f"Player {n + 1}" for n in range(KEYBOARD_SEATS))


class Settings(NamedTuple):
    """Everything in the settings file, with its default."""

    mode: str = "duel"
    map: str = ""  # the mode's own
    starred: tuple[str, ...] = ()  # maps
    players: tuple[str, ...] = (HUMAN, HUMAN)
    tick: int = 0  # the mode's own
    rounds: int = 3
    countdown: float = 3
    difficulty: str = "normal"
    grow_every: int = MODES["duel"].grow_every
    food: int = MODES["feast"].food
    time_limit: int = MODES["timed"].time_limit
    closing: int = MODES["arcade"].closing_after
    dash: bool = False
    lives: tuple[int, ...] = ()  # for each seat
    catch_up: bool = False
    strict: bool = False
    instant_turns: bool = False
    theme: str = THEMES[0]
    volume: int = 50
    mute: bool = False
    bell: bool = False
    names: tuple[str, ...] = _NAMES
    waiting: tuple[str, ...] = ()  # more people, who take the losers' seats
    keys: tuple[Keyset, ...] = PRESETS["qwerty"]
    dash_keys: tuple[str, ...] = ()  # for each player; an empty one is chosen by the game


DEFAULTS = Settings()


def _whole(low: int, high: int, or_zero: bool = False) -> Callable[[object], int]:
    def read(value: object) -> int:
        digits = re.fullmatch(r"(\d{1,9})(\.0*)?", str(value).strip())
        if digits and (low <= (found := int(digits[1])) <= high or (or_zero and not found)):
            return found
        also = ", or 0" if or_zero else ""
        raise UserError(f"must be a whole number from {low} to {high}{also}")

    return read


def _word(value: object) -> str:
    return unicodedata.normalize("NFKC", str(value)).strip().lower()


def _one_of(choices: Collection[str]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if (word := _word(value)) in choices:
            return word
        raise UserError(f"must be one of {', '.join(choices)}")

    return read


def _switch(value: object) -> bool:
    word = _word(value)
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise UserError("must be true or false")
    return word in ("true", "yes", "on", "1")


def _text(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise UserError("must be text in quotes")
    return value.strip()


def _list(value: object, most: int) -> list[Any]:
    if not isinstance(value, list) or not 1 <= len(value) <= most:
        raise UserError(f"must be a list of 1 to {most} entries")
    return value


def _starred(value: object) -> tuple[str, ...]:
    return () if value == [] else tuple(map(_text, _list(value, MOST_STARRED)))


def _players(value: object) -> tuple[str, ...]:
    specs = tuple(check_spec(_text(spec)) for spec in _list(value, MAX_PLAYERS))
    if specs.count(HUMAN) > KEYBOARD_SEATS:
        raise UserError(f"can have at most {KEYBOARD_SEATS} people")
    return specs


def check_names(value: object) -> tuple[str, ...]:
    given = [player_name(_text(name)) for name in _list(value, KEYBOARD_SEATS)]
    names = (*given, *DEFAULTS.names[len(given) :])
    if len({name.casefold() for name in names if name}) < len(names):
        raise UserError("names must all differ, and none may be empty")
    return names


def _waiting(value: object) -> tuple[str, ...]:
    names = [] if value == [] else [player_name(_text(n)) for n in _list(value, MOST_WAITING)]
    return tuple({name.casefold(): name for name in names if name}.values())


def _keys(value: object) -> tuple[Keyset, ...]:
    if isinstance(value, str):
        return PRESETS[_one_of(PRESETS)(value)]
    given = [[_text(key) for key in _list(keys, 4)] for keys in _list(value, KEYBOARD_SEATS)]
    return check_keysets([*given, *DEFAULTS.keys[len(given) :]])


def _lives(value: object) -> tuple[int, ...]:
    return () if value == [] else tuple(map(_whole(0, MOST_HANDICAP), _list(value, MAX_PLAYERS)))


def _dash_keys(value: object) -> tuple[str, ...]:
    keys = [] if value == [] else map(_text, _list(value, KEYBOARD_SEATS))
    return tuple(key and check_key(key, ()) for key in keys)


_READERS: dict[str, Callable[[object], Any]] = {
    "mode": _one_of(MODES),
    "map": _text,
    "starred": _starred,
    "players": _players,
    "tick": _whole(MIN_TICK_MS, MAX_TICK_MS, or_zero=True),
    "difficulty": _one_of(STARTING_TICK_MS),
    "theme": _one_of(THEMES),
    "names": check_names,
    "waiting": _waiting,
    "keys": _keys,
    "dash_keys": _dash_keys,
    "lives": _lives,
    **dict.fromkeys(("dash", "catch_up", "strict", "instant_turns", "mute", "bell"), _switch),
    **{key: _whole(*limits) for key, limits in RANGES.items()},
}
_NEW_FILE = f"""\
# snakeduel settings. The game keeps your comments when it changes a value.
# Keys: {", ".join(Settings._fields[:9])},
# {", ".join(Settings._fields[9:17])},
# {", ".join(Settings._fields[17:])}.
version = {VERSION}
"""


def parse_settings(data: bytes) -> tuple[Settings, list[str]]:
    """Return the settings, and a complaint for each one that falls back to its default."""
    file = TomlFile(data)
    values, complaints = file.values, file.complaints
    try:
        version = _whole(1, 10**9)(values.pop("version", VERSION))
    except UserError:
        raise FormatError("version must be a whole number") from None
    if version > VERSION:
        raise NewerVersionError(version, VERSION)
    good = {}
    for key, value in values.items():
        if key not in _READERS:
            complaints.append(f"{printable(key)[:40]} is not a setting")
            continue
        try:
            good[key] = _READERS[key](value)
        except UserError as error:
            complaints.append(f"{key}: {error}; using the default")
    return Settings(**good), complaints


def edit_settings(data: bytes, changes: Mapping[str, object]) -> bytes:
    """Return the file with only these values changed. A damaged or newer file is refused."""
    parse_settings(data)
    file = TomlFile(data or _NEW_FILE.encode())
    if "version" not in file.values:
        changes = {**changes, "version": VERSION}
    return file.with_values(changes)


def names_led_by(first: Sequence[str], settings: Settings) -> tuple[str, ...]:
    return distinct_names([*first, *settings.names[len(first) :]])


def distinct_names(names: Sequence[str]) -> tuple[str, ...]:
    """The keyboard's names, with a default in place of any repeat."""
    found: list[str] = []
    for name, default in zip(names, _NAMES, strict=False):
        taken = {other.casefold() for other in found}
        found.append(next(n for n in (name, default, *_NAMES) if n.casefold() not in taken))
    return tuple(found)
