"""From settings to the configuration of a match."""

from collections.abc import Container

from snakeduel.arena.rules import Rules
from snakeduel.formats.settings import Settings
from snakeduel.lineup.match_setup import adjusted_rules, map_choice, seats_of
from snakeduel.lineup.preferences import Preferences
from snakeduel.match.config import MatchConfig
from snakeduel.match.scoring import Scoring, usual_scoring


def match_config(preferences: Preferences, settings: Settings) -> MatchConfig:
    rules = adjusted_rules(settings, preferences.flags)
    return MatchConfig(
        rules,
        seats_of(settings),
        preferences.next_seed(),
        scoring_of(rules, settings, preferences.flags),
        settings.strict,
        map_choice(settings),
        catch_up=settings.catch_up,
    )


def scoring_of(rules: Rules, settings: Settings, flags: Container[str]) -> Scoring:
    difficulty = f"{rules.tick_ms} ms" if "tick" in flags else settings.difficulty
    return usual_scoring(rules).chosen(settings.rounds, difficulty)
