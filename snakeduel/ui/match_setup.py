"""From settings to a match: its rules, its seats and the map of each round."""

from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, repeat
from pathlib import PurePath
from random import Random

from snakeduel.arena.grid import MAX_SIDE, GameMap
from snakeduel.arena.rules import ADJUSTABLE, MODES, STARTING_TICK_MS, Rules
from snakeduel.errors import UserError
from snakeduel.formats.settings import Settings
from snakeduel.formats.specs import bot_name
from snakeduel.mapping.spawns import with_spawns
from snakeduel.match.config import HUMAN, MatchConfig, Seat
from snakeduel.text import MAX_NAME_COLUMNS, clip
from snakeduel.ui.ports import Maps
from snakeduel.ui.preferences import Preferences
from snakeduel.ui.view import DisplaySize

SPECIAL_MAPS = {
    "random": "A fresh map each round.",
    "shuffle": "Another map from the library each round.",
    "fit": "An open room that fills the screen.",
}
CHANGING_MAPS = ("random", "shuffle")


def adjusted_rules(settings: Settings, flags: Container[str] = ()) -> Rules:
    """`flags` are the settings from the command line, which hold in any mode."""
    rules = MODES[settings.mode]
    changes = {name: getattr(settings, name) for name in ADJUSTABLE.get(rules.name, ())}
    if changes.pop("closing", None) is not None or "closing" in flags:
        changes["closing_after"] = settings.closing
    if rules.solitary and "tick" not in flags:
        changes["tick_ms"] = STARTING_TICK_MS[settings.difficulty]
    elif settings.tick:
        changes["tick_ms"] = settings.tick
    return replace(rules, **changes)


def rules_of(preferences: Preferences) -> Rules:
    return adjusted_rules(preferences.settings, preferences.flags)


def with_lives(seats: Sequence[Seat], settings: Settings) -> tuple[Seat, ...]:
    handicaps = chain(settings.lives, repeat(0))
    return tuple(replace(seat, lives=lives) for seat, lives in zip(seats, handicaps, strict=False))


def match_config(preferences: Preferences) -> MatchConfig:
    settings, rules = preferences.settings, rules_of(preferences)
    return MatchConfig(
        rules,
        with_lives(seats_for(player_specs(settings), settings.names), settings),
        preferences.next_seed(),
        settings.rounds,
        settings.strict,
        map_choice(settings),
        f"{rules.tick_ms} ms" if "tick" in preferences.flags else settings.difficulty,
        catch_up=settings.catch_up,
    )


def map_choice(settings: Settings) -> str:
    return settings.map or MODES[settings.mode].default_map


def mode_change(settings: Settings, mode: str) -> dict[str, str]:
    """The changes that switch mode: the map is kept, unless the mode has a board of its own."""
    if MODES[mode].default_map == MODES[settings.mode].default_map:
        return {"mode": mode}
    return {"mode": mode, "map": ""}


def player_specs(settings: Settings) -> tuple[str, ...]:
    rules = MODES[settings.mode]
    if rules.solitary and len(settings.players) > 1:
        return (HUMAN,)
    return settings.players + (HUMAN,) * (rules.min_players - len(settings.players))


def is_default_name(name: str) -> bool:
    return name.startswith("Player ") and name[-1].isdigit()


def map_label(settings: Settings) -> str:
    return PurePath(map_choice(settings)).stem.title()


def unique_name(name: str, taken: list[str]) -> str:
    candidates = (f"{clip(name, MAX_NAME_COLUMNS - 2)} {n}" for n in range(2, len(taken) + 3))
    if is_default_name(name):
        candidates = (f"Player {n}" for n in range(1, len(taken) + 2))
    lowered = {other.casefold() for other in taken}
    return next(c for c in (name, *candidates) if c.casefold() not in lowered)


def seats_for(specs: tuple[str, ...], names: tuple[str, ...]) -> list[Seat]:
    people = iter(names)
    seats: list[Seat] = []
    for spec in specs:
        name = next(people) if spec == HUMAN else bot_name(spec)
        seats.append(Seat(unique_name(name, [seat.name for seat in seats]), spec))
    return seats


def round_map(choice: str, players: int, seed: int, size: DisplaySize, maps: Maps) -> GameMap:
    """The map for one round. Successive seeds go through a shuffle without repeating."""
    if choice not in SPECIAL_MAPS:
        return with_spawns(maps.find(choice), players)
    if choice == "shuffle":
        entries = maps.entries()
        Random(len(entries)).shuffle(entries)
        start = seed % len(entries) if entries else 0
        for width, height in (size.comfortable_board, size.largest_board):
            for entry in entries[start:] + entries[:start]:
                found = entry.loaded
                if isinstance(found, GameMap) and found.width <= width and found.height <= height:
                    with suppress(UserError):  # it may have no room for this many
                        return with_spawns(found, players)
    return _generated(choice == "fit", players, seed, size)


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
