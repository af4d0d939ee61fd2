"""The settings in force for this run."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from snakeduel.formats.settings import Settings
from snakeduel.match.config import SEEDS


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
        self._write = write
        self._unsaved: dict[str, Any] = {}
        self._rng = Random(seed)
        self.coming_seed = self._rng.randrange(SEEDS) if seed is None else seed

    def override(self, flags: Mapping[str, Any]) -> None:
        """Change settings for this run only."""
        self.settings = self.settings._replace(**flags)
        self.flags |= flags.keys()

    def change(self, **changes: Any) -> None:
        self.settings = self.settings._replace(**changes)
        self.flags -= changes.keys()
        self._unsaved |= changes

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
