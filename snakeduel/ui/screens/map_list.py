"""The picker's list: maps in groups, with each other game's levels folded into one row."""

from collections.abc import Sequence
from itertools import groupby

from snakeduel.arena.grid import GameMap
from snakeduel.evening.store import BUNDLED, OWN, REMOVED, MapEntry
from snakeduel.evening.suitability import KINDS, kind_of_map

SPECIAL = "Something new"
NEW_MAP = "Draw a new map"  # the key of a row that is no map
OTHER_GAMES = "Other games"
PEEKED_AT_ONCE = 200  # headers; this many take about 3 ms


class MapList:
    """The rows that match the filter, and the cursor among them."""

    def __init__(self, entries: Sequence[MapEntry] = (), choice: str = "") -> None:
        bundled = [entry for entry in entries if entry.group == BUNDLED]
        self._headings = {e.key: _kind_of(e) for e in bundled}
        bundled.sort(key=lambda entry: (*KINDS, BUNDLED).index(self._headings[entry.key]))
        specials = [entry for entry in entries if entry.group == SPECIAL and entry.key != NEW_MAP]
        self.entries = [
            *(e for e in entries if e.key == NEW_MAP),
            *(e for e in entries if e.group == OWN),
            *specials,
            *bundled,
            *(e for e in entries if e.group not in (OWN, SPECIAL, BUNDLED)),
        ]
        self._unfolded = {SPECIAL, BUNDLED, OWN, REMOVED}
        self._unfolded |= {entry.group for entry in entries if entry.key == choice}
        self.filter = ""
        self.rows = self._folded()
        self.cursor = next((n for n, row in enumerate(self.rows) if row.key == choice), 0)
        self._first_line = 0
        self.unpeeked = self.entries[PEEKED_AT_ONCE:]  # the filter's first key reads the rest

    def peek_ahead(self) -> None:
        """Read some of the headers that the filter will need."""
        for entry in self.unpeeked[:PEEKED_AT_ONCE]:
            entry.mentions("")
        del self.unpeeked[:PEEKED_AT_ONCE]

    def _folded(self) -> list[MapEntry]:
        rows = []
        for group, members in groupby(self.entries, key=lambda entry: entry.group):
            levels = list(members)
            if group in self._unfolded:
                rows += levels
            else:  # the row previews the game's first level
                rows.append(MapEntry(f"{group} ({len(levels)})", OTHER_GAMES, levels[0].load, str))
        return rows

    @property
    def current(self) -> MapEntry | None:
        return self.rows[self.cursor] if self.rows else None

    def unfold(self) -> None:
        """Replace the row of another game with its levels."""
        self._unfolded.add(self.rows[self.cursor].key.rpartition(" (")[0])
        self.rows = self._folded()
        self._first_line = len(self.entries)  # as far down as it can go, which shows the levels

    def set_filter(self, text: str) -> None:
        if text != self.filter:
            found = self.rows if self.filter and text.startswith(self.filter) else self.entries
            for word in text.casefold().split():
                of_kind = {key for key, kind in self._headings.items() if word in kind.casefold()}
                found = [e for e in found if e.mentions(word) or e.key in of_kind]
            self.filter = text
            self.rows = found if text else self._folded()
            self.cursor = 0

    def in_sight(self, height: int) -> list[int | str]:
        """Return the rows and headings in sight. It scrolls only if the cursor would leave them."""
        if not self.rows:
            return []
        listing: list[int | str] = []
        for heading, rows in groupby(range(len(self.rows)), key=self._heading_of):
            listing += [heading, *rows]
        here = listing.index(self.cursor)
        self._first_line = max(min(self._first_line, here - 1), here - height + 1, 0)
        return listing[self._first_line : self._first_line + height]

    def _heading_of(self, row: int) -> str:
        entry = self.rows[row]
        return OWN if entry.key == NEW_MAP else self._headings.get(entry.key, entry.group)


def _kind_of(entry: MapEntry) -> str:
    return kind_of_map(entry.loaded) if isinstance(entry.loaded, GameMap) else BUNDLED
