"""From settings to a match: its rules and its seats."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import chain, repeat
from pathlib import PurePath

from snakeduel.arena.rules import (
    ADJUSTABLE,
    MODES,
    STARTING_TICK_MS,
    VERSUS_MODES,
    Rules,
    rules_for_play,
)
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.formats.settings import Settings
from snakeduel.formats.specs import BATTLESNAKE_MS, LEVELS, is_url, name_among
from snakeduel.lineup.preferences import Preferences
from snakeduel.match.config import HUMAN, MatchConfig, Seat
from snakeduel.text import unique_name

NOBODY = "nobody"


def adjusted_rules(settings: Settings, flags: Container[str] = ()) -> Rules:
    """`flags` are the settings from the command line, which hold in any mode."""
    rules = rules_for_play(settings.mode)
    changes = {name: getattr(settings, name) for name in ADJUSTABLE.get(rules.name, ())}
    is_adjustable = changes.pop("closing", None) is not None
    if is_adjustable or ("closing" in flags and rules.takes_closing):
        changes["closing_after"] = settings.closing
    if rules.solitary and "tick" not in flags:
        changes["tick_ms"] = STARTING_TICK_MS[settings.difficulty]
    elif settings.tick:
        changes["tick_ms"] = settings.tick
    elif any(map(is_url, player_specs(settings))):
        changes["tick_ms"] = BATTLESNAKE_MS
    return replace(rules, **changes)


def rules_of(preferences: Preferences) -> Rules:
    return adjusted_rules(preferences.settings, preferences.flags)


def with_lives(seats: Sequence[Seat], lives: Sequence[int]) -> tuple[Seat, ...]:
    handicaps = chain(lives, repeat(0))
    return tuple(replace(seat, lives=spare) for seat, spare in zip(seats, handicaps, strict=False))


def match_config(preferences: Preferences, settings: Settings) -> MatchConfig:
    rules = adjusted_rules(settings, preferences.flags)
    return MatchConfig(
        rules,
        with_lives(seats_of(settings), settings.lives),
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


def versus_mode(settings: Settings) -> str:
    """Return the current mode, or the first multiplayer mode if the current one is solo."""
    return settings.mode if settings.mode in VERSUS_MODES else VERSUS_MODES[0]


def player_specs(settings: Settings) -> tuple[str, ...]:
    rules = MODES[settings.mode]
    if rules.solitary and len(settings.players) > 1:
        return (HUMAN,)
    return settings.players + (HUMAN,) * (rules.min_players - len(settings.players))


def map_label(settings: Settings) -> str:
    return PurePath(map_choice(settings)).stem.title()


def seats_for(specs: tuple[str, ...], names: tuple[str, ...]) -> list[Seat]:
    people = iter(names)
    seats: list[Seat] = []
    for spec in specs:
        name = next(people) if spec == HUMAN else name_among(spec, specs)
        seats.append(Seat(unique_name(name, [seat.name for seat in seats]), spec))
    return seats


def seats_of(settings: Settings) -> list[Seat]:
    return seats_for(player_specs(settings), settings.names)


def seat_choices(settings: Settings, seat: int) -> list[str]:
    """Return who can be put in this seat. `seat` may be one past the last, to add a player."""
    specs = player_specs(settings)
    others = specs[:seat] + specs[seat + 1 :]
    choices = [HUMAN, *LEVELS] if others.count(HUMAN) < KEYBOARD_SEATS else list(LEVELS)
    if seat >= len(specs) - 1 and seat >= MODES[settings.mode].min_players:
        choices.append(NOBODY)
    return choices


def reseated(settings: Settings, seat: int, choice: str) -> tuple[str, ...]:
    specs = player_specs(settings)
    return specs[:seat] if choice == NOBODY else (*specs[:seat], choice, *specs[seat + 1 :])
