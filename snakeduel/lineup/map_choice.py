"""From a choice of map to the map of each round."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from random import Random
from typing import NamedTuple

from snakeduel.arena.grid import MAX_SIDE, GameMap
from snakeduel.errors import UserError
from snakeduel.lineup.special_maps import CHANGING_MAPS, SPECIAL_MAPS
from snakeduel.mapping import generator, surprise
from snakeduel.mapping.spawns import with_spawns
from snakeduel.picture.view import DisplaySize
from snakeduel.ports.storage import BUNDLED, OWN, MapEntry, Maps


class MapChooser(NamedTuple):
    """Chooses maps from the library, given the display's size and the starred maps."""

    maps: Maps
    size: DisplaySize
    starred: Collection[str] = ()

    def round_map(self, choice: str, players: int, seed: int, played: list[str]) -> GameMap:
        """Return the map for a round.

        A shuffle appends its pick to `played`, and repeats none of those while another map fits.
        """
        if choice not in SPECIAL_MAPS:
            return with_spawns(self.maps.find(choice), players)
        if choice == "daily":
            return with_spawns(surprise.daily_map(date.today()), players)
        if choice == "shuffle":
            entries = self.maps.entries()
            Random(seed).shuffle(entries)
            latest = {key: place for place, key in enumerate(played)}
            entries.sort(key=lambda entry: latest.get(entry.key, -1))
            for key, game_map in self._playable(entries, players):
                played.append(key)
                return game_map
        return _generated(choice == "fit", players, seed, self.size)

    def choice_after(self, choice: str, players: int) -> str:
        """Return the key of the next library map that fits.

        Random and shuffle are returned as is.
        """
        if choice in CHANGING_MAPS:
            return choice
        entries = self.maps.entries()
        keys = [entry.key.casefold() for entry in entries]
        start = keys.index(choice.casefold()) + 1 if choice.casefold() in keys else 0
        playable = self._playable(entries[start:] + entries[:start], players)
        return next((key for key, _ in playable), choice)

    def all_that_fit(self, players: int) -> list[tuple[str, GameMap]]:
        """Return each bundled or own map that fits, with its key."""
        entries = [entry for entry in self.maps.entries() if entry.group in (BUNDLED, OWN)]
        return list(dict(self._playable(entries, players)).items())

    def _playable(self, entries: list[MapEntry], players: int) -> Iterator[tuple[str, GameMap]]:
        """Yield the maps that fit, reading each lazily.

        Starred maps come first if there are several.
        """
        starred = [entry for entry in entries if entry.key in self.starred]
        comfortable, largest = self.size.comfortable_board, self.size.largest_board
        passes = [(starred, largest)] if len(starred) > 1 else []
        for candidates, (width, height) in (*passes, (entries, comfortable), (entries, largest)):
            for entry in candidates:
                found = entry.loaded
                if isinstance(found, GameMap) and found.width <= width and found.height <= height:
                    with suppress(UserError):  # it may have no room for this many
                        yield entry.key, with_spawns(found, players)


def _generated(fit: bool, players: int, seed: int, size: DisplaySize) -> GameMap:
    least = generator.SMALLEST if players <= 4 else generator.SMALLEST_FOR_MANY
    most = (MAX_SIDE, MAX_SIDE) if fit else generator.DEFAULT_SIZE
    width, height = (
        max(a, min(b, c)) for a, b, c in zip(least, size.comfortable_board, most, strict=True)
    )
    if not fit:
        return surprise.random_map(width, height, max(2, players), seed)
    made = generator.generate("open", width, height, max(2, players), 0)
    return replace(made, name=f"Fit {width}x{height}")
