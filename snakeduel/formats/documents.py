"""Reading JSON that may be damaged, foreign or from a later version."""

from typing import Any, TypeVar

from snakeduel.errors import UserError

T = TypeVar("T")
Document = dict[str, Any]

# A few bytes of JSON can take a hundred in memory, so limit the values as well as the file size.
MOST_VALUES = 4_000_000
_KIND_NAMES = {int: "a whole number", str: "text", bool: "true or false", list: "a list"}


class FormatError(UserError):
    """The content is not what its format says."""


class NewerVersionError(FormatError):
    """The file is from a later version, and must be left alone."""

    def __init__(self, version: int, known: int) -> None:
        super().__init__(
            f"it is format version {version}, from a newer snakeduel; this one reads up to {known}"
        )


def parse_object(data: bytes) -> Document:
    # Imported here to keep start-up quick: the settings import this module only for its errors.
    import json

    if sum(map(data.count, b"[{,:")) > MOST_VALUES:
        raise FormatError(f"it has more values than the limit of {MOST_VALUES:,}")
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FormatError(
            f"{place}: it is damaged, or is not a replay or a save ({error.msg})"
        ) from None
    except UnicodeDecodeError:
        raise FormatError(
            "it is not UTF-8 text, so it is damaged, or is not a replay or a save"
        ) from None
    except MemoryError:
        raise FormatError("there is not enough memory to read it") from None
    except (RecursionError, ValueError):
        raise FormatError("it is nested too deeply, or has a number that is too long") from None
    return checked(document, dict, "it")


def check_format(document: Document, name: str, version: int) -> None:
    if document.get("format") != name:
        raise FormatError(f"it is not a {name}")
    found = number(document, "version", 1)
    if found > version:
        raise NewerVersionError(found, version)


def checked(value: object, kind: type[T], name: str) -> T:
    if type(value) is not kind:  # isinstance would accept a bool as an int
        raise FormatError(f"{name} must be {_KIND_NAMES.get(kind, 'an object')}")
    return value


def member(document: Document, key: str, kind: type[T], default: T | None = None) -> T:
    """Return the value of a key, checked to be of this kind. With a default, it may be missing."""
    return checked(document.get(key, default), kind, key)


def members(document: Document, key: str, kind: type[T], is_optional: bool = False) -> list[T]:
    items = member(document, key, list, [] if is_optional else None)
    return [checked(item, kind, f"each of {key}") for item in items]


def number(
    document: Document, key: str, low: int = 0, high: int = 2**53, default: int | None = None
) -> int:
    value = member(document, key, int, default)
    if not low <= value <= high:
        raise FormatError(f"{key} must be from {low} to {high}")
    return value
