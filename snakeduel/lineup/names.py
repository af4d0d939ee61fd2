"""The names of the people at this keyboard."""

from collections.abc import Sequence

from snakeduel.formats.setting_readers import DEFAULT_NAMES
from snakeduel.formats.settings import Settings
from snakeduel.text import folded


def names_led_by(first: Sequence[str], settings: Settings) -> tuple[str, ...]:
    return distinct_names([*first, *settings.names[len(first) :]])


def distinct_names(names: Sequence[str]) -> tuple[str, ...]:
    """Return the names for the keyboard's seats, with any duplicate replaced by a default name."""
    found: list[str] = []
    for name, default in zip(names, DEFAULT_NAMES, strict=False):
        taken = {folded(other) for other in found}
        found.append(next(n for n in (name, default, *DEFAULT_NAMES) if folded(n) not in taken))
    return tuple(found)
