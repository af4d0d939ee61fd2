"""The games of a cup: its modes, and the twists on them.

A twist is a named change to a mode's rules, so it needs no rule of its own, and a replay stores it.
"""

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from snakeduel.arena.rules import Rules
from snakeduel.evening.match_setup import adjusted_rules
from snakeduel.settings.table import Settings


class Twist(NamedTuple):
    """A named change to the rules of one mode, such as "giants", a duel of very long snakes.

    `summary` says in one line what a player will see, and `changes` holds fields of `Rules`.
    """

    mode: str
    summary: str
    changes: Mapping[str, Any]


# Each mode of the cup, with how it feels to play. A twist feels like its mode, and no two cards
# of a hand have the same feel.
FEELS = {
    "duel": "growing",
    "brawl": "armed",
    "trails": "trails",
    "feast": "eating",
    "arcade": "eating",
}

TWISTS = {
    "giants": Twist("duel", "Everyone starts huge. Last snake alive wins.", {"start_length": 50}),
    "squeeze": Twist("duel", "The walls close in after only five seconds.", {"closing_after": 5}),
    "sprint": Twist("duel", "A duel at high speed.", {"tick_ms": 75}),
    "quarry": Twist(
        "brawl",
        "Dash for the stone, and your tail lays a wall.",
        {"pickups": ("stone",), "pickup_after": 1},
    ),
    "flips": Twist(
        "brawl",
        "Every pickup is a flip: your tail becomes your head.",
        {"pickups": ("flip",), "starts_armed": True},
    ),
    "two-ended": Twist(
        "trails",
        "Flip, and go on from the other end of your trail.",
        {"pickups": ("flip",), "pickup_after": 1, "starts_armed": True, "tick_ms": 120},
    ),
    "famine": Twist(
        "feast",
        "Food is scarce. Eat, or starve.",
        {"health": 100, "food": 2, "start_length": 20},
    ),
    "orchard": Twist("feast", "Food is everywhere, so you grow fast.", {"food": 99}),
}

_RULE_OF_FLAG = {"tick": "tick_ms", "closing": "closing_after", "dash": "dash"}


def mode_of(game: str) -> str:
    """Return the mode of a game, which is the game itself unless that is a twist."""
    return TWISTS[game].mode if game in TWISTS else game


def cup_games(settings: Settings, flags: Container[str]) -> dict[str, Rules]:
    """Return the rules of each game in a cup that starts with these settings.

    A twist is left out if it would change what a flag has set, or a speed that has been chosen.
    """
    games = {mode: adjusted_rules(settings._replace(mode=mode), flags) for mode in FEELS}
    fixed = {rule for flag, rule in _RULE_OF_FLAG.items() if flag in flags}
    if settings.tick:
        fixed.add("tick_ms")
    for name, twist in TWISTS.items():
        if fixed.isdisjoint(twist.changes):
            games[name] = replace(
                games[twist.mode], name=name, summary=twist.summary, **twist.changes
            )
    return games
