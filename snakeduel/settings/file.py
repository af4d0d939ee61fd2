"""Reading settings.toml, and changing only the values that the menus have changed."""

from collections.abc import Mapping
from functools import partial
from textwrap import fill
from typing import Any

from snakeduel.errors import UserError
from snakeduel.formats.documents import FormatError, NewerVersionError
from snakeduel.match.person import MOST_REMEMBERED, People, with_choices
from snakeduel.match.seat import HUMAN
from snakeduel.settings import readers as read
from snakeduel.settings.names import seat_names
from snakeduel.settings.table import (
    BY_NAME,
    BY_SEAT,
    FLAGGED,
    SETTINGS,
    Settings,
    with_seat_choices,
)
from snakeduel.settings.toml_file import TomlFile
from snakeduel.text import folded, printable

VERSION = 1
MAX_SETTINGS_BYTES = 64 * 1024
_READERS = {key: setting.read for key, setting in FLAGGED.items()} | {
    key: read.by_name(partial(read.choice, choice)) for key, choice in BY_NAME.items()
}
_NEW_FILE = f"""\
# snakeduel settings. The game keeps your comments when it changes a value.
{fill(f"Keys: {', '.join(SETTINGS)}.", 100, initial_indent="# ", subsequent_indent="# ")}
version = {VERSION}
"""


def parse_settings(data: bytes) -> tuple[Settings, list[str]]:
    """Return the settings in a file, and a warning for each part that could not be used."""
    file = TomlFile.read(data)
    values = file.values
    complaints = [*file.complaints, *filter(None, [file.guess])]
    try:
        version = read.number(1, 10**9)(values.pop("version", VERSION))
    except UserError:
        raise FormatError("version must be a whole number") from None
    if version > VERSION:
        raise NewerVersionError(version, VERSION)
    good: dict[str, Any] = {}
    for key, value in values.items():
        if key not in _READERS:
            complaints.append(f"{printable(key)[:40]} is not a setting")
            continue
        try:
            good[key] = _READERS[key](value)
        except UserError as error:
            complaints.append(f"{key}: {error}; using the default")
    if "people" in good:
        complaints += read.people_as_written(values["people"]).complaints
    settings = Settings(**{key: value for key, value in good.items() if key in SETTINGS})
    people = settings.people
    for key, choice in BY_NAME.items():
        for name, value in reversed(good.get(key, ())):
            people = with_choices(people, name, {choice: value})
    names = seat_names((*settings.players, HUMAN), settings.names)
    return settings._replace(people=with_seat_choices(people, names, good)), complaints


def edit_settings(data: bytes, changes: Mapping[str, Any]) -> bytes:
    """Return the file with only these values changed. A damaged or newer file is refused."""
    settings = parse_settings(data)[0]
    file = TomlFile.read(data or _NEW_FILE.encode())
    older: dict[str, Any] = {key: [] for key in (*BY_SEAT, *BY_NAME) if file.values.get(key)}
    if older and changes.keys() & {"names", "players", "people"}:
        # Older files give choices such as lives by seat, or as pairs. Move them under `people` now,
        # before this change puts someone else in a seat.
        changes = {**older, "people": settings.people, **changes}
    refused = [key for key in changes if key in file.values and _is_refused(key, file.values[key])]
    if "people" in changes:
        written = [] if "people" in refused else file.values.get("people", [])
        changes = {**changes, "people": _entries_of(changes["people"], written)}
    if "version" not in file.values:
        changes = {**changes, "version": VERSION}
    return file.with_values(changes, kept_as_comments=refused)


def _is_refused(key: str, value: object) -> bool:
    try:
        _READERS[key](value)
    except UserError:
        return True
    return False


def _entries_of(people: People, written: object) -> list[Any]:
    """Return the `people` list to write for these people.

    `written` is the list that the file has now. Any entry or key of it that could not be read is
    carried over, so that saving does not lose what the user typed.
    """
    entries = {folded(person.name): {"name": person.name, **person.choices} for person in people}
    others = []
    for unread in read.people_as_written(written).unread:
        name = folded(str(unread.get("name", ""))) if isinstance(unread, dict) else ""
        if name in entries:
            entries[name] |= {key: unread[key] for key in unread if key not in entries[name]}
        else:
            others.append(unread)
    return [*list(entries.values())[: MOST_REMEMBERED - len(others)], *others]
