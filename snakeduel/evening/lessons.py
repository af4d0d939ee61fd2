"""What each person has already met, so that the game teaches each thing once.

A lesson is the name of a mode, a twist or a pickup, or HANDICAP.
"""

from collections.abc import Iterable
from contextlib import suppress

from snakeduel.errors import UserError
from snakeduel.evening.store import Store
from snakeduel.text import folded

HANDICAP = "handicap"


class Lessons:
    """Remembers which lessons each person has had.

    Only `read` and `save` touch the disk. Their errors are ignored, since the worst result is that
    something is taught again.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._stored: set[tuple[str, str]] = set()  # each is a folded name and a lesson
        self._unsaved: set[tuple[str, str]] = set()

    def read(self, names: Iterable[str]) -> None:
        with suppress(UserError):
            self._stored = self._store.lessons([folded(name) for name in names])

    def has_met(self, name: str, lesson: str) -> bool:
        pair = folded(name), lesson
        return pair in self._stored or pair in self._unsaved

    def note(self, name: str, lesson: str) -> None:
        if not self.has_met(name, lesson):
            self._unsaved.add((folded(name), lesson))

    def save(self) -> None:
        if self._unsaved:
            with suppress(UserError):
                self._store.add_lessons(self._unsaved)
                self._stored |= self._unsaved
                self._unsaved = set()
