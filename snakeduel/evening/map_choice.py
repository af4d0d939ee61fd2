"""From a choice of map to the map of each round."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from random import Random
from typing import NamedTuple

from snakeduel.arena.grid import MAX_SIDE, GameMap
from snakeduel.errors import UserError
from snakeduel.evening.store import OWN, MapEntry, Maps
from snakeduel.mapmaking import generator, surprise
from snakeduel.mapmaking.spawns import with_spawns
from snakeduel.settings.table import SPECIAL_MAPS
from snakeduel.view.view import DisplaySize

MOST_FAVOURITES = 8  # of the own maps, and of the starred ones, that one deal looks at
FAVOUR = 5  # a starred or own map is this many times as likely to be dealt first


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

    def favourites_first(self, rng: Random) -> list[MapEntry]:
        """Return some bundled, own and starred maps in a random order. None has been read yet."""

        def delay(entry: MapEntry) -> float:
            is_favourite = entry.key in self.starred or entry.group == OWN
            return rng.expovariate(FAVOUR if is_favourite else 1)

        return sorted(self.maps.sample(rng, self.starred, MOST_FAVOURITES), key=delay)

    def fitting(self, entries: list[MapEntry]) -> Iterator[tuple[str, GameMap]]:
        """Yield the key and the map of each entry that fits the display.

        Maps that fit only when they are drawn small come last.
        """
        return self._replace(starred=())._playable(entries, players=1)

    def _playable(self, entries: list[MapEntry], players: int) -> Iterator[tuple[str, GameMap]]:
        """Yield the maps that fit, reading each lazily.

        Starred maps come first if there are several.
        """
        starred = [entry for entry in entries if entry.key in self.starred]
        comfortable = self.size.comfortable_board
        largest = self.size.largest_board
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
