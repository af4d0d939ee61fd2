"""The settings in force for this run."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from snakeduel.match.limits import SEEDS
from snakeduel.match.person import People, with_choices, with_new_name
from snakeduel.settings.table import Settings


class Preferences:
    """The stored settings, with the command line's flags on top and the menus' changes to save."""

    def __init__(
        self,
        settings: Settings,
        write: Callable[[Mapping[str, object]], None],
        seed: int | None = None,
    ) -> None:
        self.settings = settings
        self.flags: set[str] = set()  # the settings that the command line has overridden
        self.first_mode = settings.mode  # the mode at start-up, which the menus always list
        self._stored_people = settings.people  # as in the file, without flags such as --lives
        self._write = write
        self._unsaved: dict[str, Any] = {}
        self._rng = Random(seed)
        self.coming_seed = self._rng.randrange(SEEDS) if seed is None else seed

    def override(self, flags: Mapping[str, Any]) -> None:
        """Change settings for this run only."""
        known = {name: value for name, value in flags.items() if name in Settings._fields}
        self.settings = self.settings._replace(**known)
        self.flags |= flags.keys()
        self.first_mode = flags.get("mode", self.first_mode)

    def change(self, **changes: Any) -> None:
        self.settings = self.settings._replace(**changes)
        self.flags -= changes.keys()
        self._unsaved |= changes

    def change_people(self, change: Callable[[People], People]) -> None:
        self.settings = self.settings._replace(people=change(self.settings.people))
        if (stored := change(self._stored_people)) != self._stored_people:
            self._unsaved["people"] = self._stored_people = stored

    def choose_for(self, name: str, choices: Mapping[str, Any]) -> None:
        self.change_people(lambda people: with_choices(people, name, choices))

    def carry_choices(self, old: str, new: str) -> None:
        self.change_people(lambda people: with_new_name(people, old, new))

    def change_unless_flagged(self, **changes: Any) -> None:
        """Change settings, but only for this run if a command-line flag set any of them."""
        if self.flags & changes.keys():
            self.override(changes)
        else:
            self.change(**changes)

    def save(self) -> None:
        changes, self._unsaved = self._unsaved, {}
        if changes:
            self._write(changes)

    def next_seed(self) -> int:
        """Return a seed for a new match. The first is the one from the command line, if given."""
        seed, self.coming_seed = self.coming_seed, self._rng.randrange(SEEDS)
        return seed
