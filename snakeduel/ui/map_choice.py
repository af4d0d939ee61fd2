"""From a choice of map to the map of each round."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from snakeduel.arena.grid import MAX_SIDE, GameMap
from snakeduel.errors import UserError
from snakeduel.mapping.spawns import with_spawns
from snakeduel.ui.ports import MapEntry, Maps
from snakeduel.ui.view import DisplaySize

SPECIAL_MAPS = {
    "random": "A fresh map each round.",
    "shuffle": "Another map from the library each round.",
    "fit": "An open room that fills the screen.",
}
CHANGING_MAPS = ("random", "shuffle")


def round_map(
    choice: str, players: int, seed: int, size: DisplaySize, maps: Maps, played: list[str]
) -> GameMap:
    """A shuffle adds to `played`, and repeats none of those while another map fits."""
    if choice not in SPECIAL_MAPS:
        return with_spawns(maps.find(choice), players)
    if choice == "shuffle":
        entries = maps.in_rotation()
        Random(seed).shuffle(entries)
        latest = {key: place for place, key in enumerate(played)}
        entries.sort(key=lambda entry: latest.get(entry.key, -1))
        for key, game_map in _playable(entries, players, size):
            played.append(key)
            return game_map
    return _generated(choice == "fit", players, seed, size)


def choice_after(choice: str, players: int, size: DisplaySize, maps: Maps) -> str:
    """The next map of the library that fits. A choice that changes by itself stays."""
    entries = maps.in_rotation()
    keys = [entry.key.casefold() for entry in entries]
    start = keys.index(choice.casefold()) + 1 if choice.casefold() in keys else 0
    found = (key for key, _ in _playable(entries[start:] + entries[:start], players, size))
    return choice if choice in CHANGING_MAPS else next(found, choice)


def _playable(
    entries: list[MapEntry], players: int, size: DisplaySize
) -> Iterator[tuple[str, GameMap]]:
    """Those that look their best come first. Each is read only when its turn comes."""
    for width, height in (size.comfortable_board, size.largest_board):
        for entry in entries:
            found = entry.loaded
            if isinstance(found, GameMap) and found.width <= width and found.height <= height:
                with suppress(UserError):  # it may have no room for this many
                    yield entry.key, with_spawns(found, players)


def _generated(fit: bool, players: int, seed: int, size: DisplaySize) -> GameMap:
    from snakeduel.mapping import generator

    least = generator.SMALLEST if players <= 4 else generator.SMALLEST_FOR_MANY
    most = (MAX_SIDE, MAX_SIDE) if fit else generator.DEFAULT_SIZE
    width, height = (
        max(a, min(b, c)) for a, b, c in zip(least, size.comfortable_board, most, strict=True)
    )
    style = "open" if fit else ("pillars", "rooms", "caves", "maze")[seed % 4]
    made = generator.generate(style, width, height, max(2, players), seed)
    return replace(made, name=f"Fit {width}x{height}") if fit else made
