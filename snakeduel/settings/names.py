"""The names of the people at this keyboard."""

from collections.abc import Sequence

from snakeduel.formats.specs import name_among
from snakeduel.match.seat import HUMAN
from snakeduel.settings.readers import DEFAULT_NAMES
from snakeduel.settings.table import Settings
from snakeduel.text import folded, unique_name


def names_led_by(first: Sequence[str], settings: Settings) -> tuple[str, ...]:
    return distinct_names([*first, *settings.names[len(first) :]])


def distinct_names(names: Sequence[str]) -> tuple[str, ...]:
    """Return the names for the keyboard's seats, with any duplicate replaced by a default name."""
    found: list[str] = []
    for name, default in zip(names, DEFAULT_NAMES, strict=False):
        taken = {folded(other) for other in found}
        found.append(next(n for n in (name, default, *DEFAULT_NAMES) if folded(n) not in taken))
    return tuple(found)


def seat_names(specs: Sequence[str], people: Sequence[str]) -> list[str]:
    unseated = iter(people)
    names: list[str] = []
    for spec in specs:
        name = next(unseated, "") if spec == HUMAN else name_among(spec, specs)
        names.append(unique_name(name, names))
    return names
