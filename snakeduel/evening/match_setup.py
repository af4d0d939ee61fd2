"""From settings to a match: its rules and its seats."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import chain, repeat
from pathlib import PurePath
from typing import Any

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import ADJUSTABLE, MODES, STARTING_TICK_MS, VERSUS_MODES, Rules
from snakeduel.errors import UserError
from snakeduel.formats.decoding import SAVE_AS_UTF_8
from snakeduel.formats.specs import BATTLESNAKE_MS, is_url
from snakeduel.match.person import person_called
from snakeduel.match.seat import HUMAN, Seat, teams_of
from snakeduel.settings.names import seat_names
from snakeduel.settings.preferences import Preferences
from snakeduel.settings.readers import NO_TEAM
from snakeduel.settings.table import SPECIAL_MAPS, Settings

CUP = "cup"
USUAL_WINS = 3
CUP_WINS = 5
CUP_SUMMARY = "A new game every round, and whoever lost picks it."


def adjusted_rules(settings: Settings, flags: Container[str] = ()) -> Rules:
    """Return the rules of the chosen mode, with the settings that adjust that mode applied.

    `flags` names the settings that came from the command line. A flag can apply where the stored
    setting would not. For example, `--closing` closes the walls in `trails` too.
    """
    rules = MODES[settings.mode]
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


def usual_rules(mode: str) -> Rules:
    """Return a mode's rules under the default settings, which close the walls in a duel."""
    return adjusted_rules(Settings(mode=mode))


def rules_of(preferences: Preferences) -> Rules:
    return adjusted_rules(preferences.settings, preferences.flags)


def as_chosen(seats: Sequence[Seat], settings: Settings) -> tuple[Seat, ...]:
    """Give each seat the choices of whoever is in it."""
    return tuple(seat.choosing(person_called(settings.people, seat.name).choices) for seat in seats)


def check_teams(seats: Sequence[Seat]) -> None:
    if len(set(teams_of(seats))) == 1:
        raise UserError("Everyone is on one team, so there is nobody to play against.")


def map_choice(settings: Settings) -> str:
    return settings.map or MODES[settings.mode].default_map


def game_of(settings: Settings) -> str:
    """Return what the menus call the coming match: CUP, or its mode."""
    return CUP if settings.cup and MODES[settings.mode].last_alive_wins else settings.mode


def wins_needed(settings: Settings) -> int:
    return settings.rounds or (CUP_WINS if game_of(settings) == CUP else USUAL_WINS)


def as_a_cup(settings: Settings) -> Settings:
    return settings._replace(**mode_change(settings, CUP))


def summary_of(game: str) -> str:
    return CUP_SUMMARY if game == CUP else MODES[game].summary


def mode_change(settings: Settings, game: str) -> dict[str, Any]:
    """Return the changes to the settings that switch to this game, which is a mode or CUP.

    The chosen map is kept, unless the old and the new mode have different default maps.
    """
    mode = VERSUS_MODES[0] if game == CUP else game
    changes = {"mode": mode, "cup": game == CUP}
    if MODES[mode].default_map == MODES[settings.mode].default_map:
        return changes
    return changes | {"map": ""}


def versus_mode(settings: Settings) -> str:
    """Return the current mode, or the first multiplayer mode if the current one is solo."""
    return settings.mode if settings.mode in VERSUS_MODES else VERSUS_MODES[0]


def player_specs(settings: Settings) -> tuple[str, ...]:
    rules = MODES[settings.mode]
    if rules.solitary and len(settings.players) > 1:
        return (HUMAN,)
    return settings.players + (HUMAN,) * (rules.min_players - len(settings.players))


def map_label(settings: Settings, game_map: GameMap | None = None) -> str:
    """Return what a menu calls the chosen map.

    That is the map's own name. It is the file's name if the map has not been read, or if its own
    name depends on a guess at the file's encoding.
    """
    choice = map_choice(settings)
    if game_map and choice not in SPECIAL_MAPS:
        return game_map.without_guess().name
    return PurePath(choice).stem.title()


def guess_about(game_map: GameMap | None) -> str:
    """Return one line for wherever a map is chosen, if its file's encoding had to be guessed."""
    if not game_map or not game_map.guess:
        return ""
    return f"The encoding of this map was guessed: {SAVE_AS_UTF_8}."


def seats_of(settings: Settings) -> tuple[Seat, ...]:
    specs = player_specs(settings)
    teams = chain((None if team == NO_TEAM else team for team in settings.team), repeat(None))
    named = zip(seat_names(specs, settings.names), specs, teams, strict=False)
    return as_chosen([Seat(name, spec, team=team) for name, spec, team in named], settings)
