"""Reading stages.toml, whose first lines describe its format, and setting up a stage's match."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import MODES, Rules
from snakeduel.errors import UserError, reason
from snakeduel.evening.match_setup import as_chosen
from snakeduel.evening.store import Maps
from snakeduel.formats.maps.native import parse_map
from snakeduel.formats.specs import LADDER
from snakeduel.gauntlet.goal import Goal
from snakeduel.gauntlet.stars import CONDITIONS, Challenge, Condition
from snakeduel.mapmaking.spawns import with_spawns
from snakeduel.match.config import MatchConfig
from snakeduel.match.handicap import Handicap
from snakeduel.match.seat import HUMAN, PARTNERS, Seat
from snakeduel.match.venue import GAUNTLET
from snakeduel.settings.names import seat_names
from snakeduel.settings.preferences import Preferences
from snakeduel.settings.readers import one_of
from snakeduel.settings.table import Settings

SEED = 1  # every try is the same game, so that a stage can be learned and its times compared
# The first person and the first opponent have spawns 1 and 2. On a bundled map, 4 is beside 1.
PEOPLES_SPAWNS = (0, 3)
OPPONENTS_SPAWNS = (1, 2, 4, 5)
# Rules values that the stages keep even if their mode changes, since the stars and best times
# that players have stored were earned under them.
_AS_LEARNED: dict[str, dict[str, Any]] = {
    "brawl": {"start_length": 10, "pickup_after": 2, "starts_armed": False}
}


class Stage(NamedTuple):
    """One game of the Gauntlet, as stages.toml describes it."""

    number: int
    chapter: str
    name: str
    advice: str
    map: str  # a bundled map's name, or the text of a map
    rules: Rules
    goal: Goal
    conditions: tuple[Condition, ...]
    opponents: tuple[str, ...]
    pair_opponents: tuple[str, ...]
    lives: int  # the spare lives of the first opponent, which make it a boss

    @property
    def stars_needed(self) -> int:
        """The number of stars that unlocks this stage.

        It is half of the stars that the earlier stages offer, not counting the stage just before
        this one, so that a player who is stuck on one stage can go past it.
        """
        return max(0, 3 * (self.number - 2) // 2)

    def challenge(self, people: int) -> Challenge:
        conditions = (
            each._replace(amount=each.amount * people)
            if CONDITIONS[each.kind].is_for_each_person
            else each
            for each in self.conditions
        )
        return Challenge(self.name, self.goal._replace(eat=self.goal.eat * people), (*conditions,))

    def opposition(self, people: int) -> tuple[str, ...]:
        return self.opponents if people == 1 else self.pair_opponents

    def goal_in_words(self, people: int) -> str:
        names = [LADDER[level][0] for level in self.opposition(people)]
        counts = {name: names.count(name) for name in names}
        opponents = [name if count == 1 else f"{name} ×{count}" for name, count in counts.items()]
        return self.challenge(people).goal.words(opponents)

    def config(self, names: Sequence[str], settings: Settings) -> MatchConfig:
        """Return the stage's match. People keep their colours and bumps, but get no spare lives."""
        specs = (HUMAN,) * len(names) + self.opposition(len(names))
        named = [
            Seat(name, spec) for name, spec in zip(seat_names(specs, names), specs, strict=True)
        ]
        seats = [
            replace(
                seat,
                team=1 if seat.is_bot else PARTNERS,
                handicap=Handicap(seat.handicap.bumps, self.lives if index == len(names) else 0),
            )
            for index, seat in enumerate(as_chosen(named, settings))
        ]
        challenge = self.challenge(len(names))
        return MatchConfig(
            self.rules, tuple(seats), SEED, challenge, settings.strict, venue=GAUNTLET
        )

    def game_map(self, maps: Maps, people: int) -> GameMap:
        """Return the map with one spawn for each seat, in the order of the seats."""
        drawn = (
            replace(parse_map(self.map), name=self.name)
            if "\n" in self.map
            else maps.find(self.map)
        )
        order = PEOPLES_SPAWNS[:people] + OPPONENTS_SPAWNS[: len(self.opposition(people))]
        drawn = with_spawns(drawn, max(order) + 1)
        spawns = tuple(drawn.spawns[n] for n in order)
        return replace(drawn, spawns=spawns, facing=tuple(drawn.facing[n] for n in order))


def switch_bumps(preferences: Preferences, names: Sequence[str], is_on: bool) -> None:
    """Turn these people's bumps on or off. A stage allows no other part of a handicap."""
    for name in names:
        preferences.choose_for(name, {"bumper": "on" if is_on else "off"})


@cache
def stages() -> tuple[Stage, ...]:
    return parse_stages(files(__package__).joinpath("stages.toml").read_text(encoding="utf-8"))


def parse_stages(text: str) -> tuple[Stage, ...]:
    found: list[Stage] = []
    for number, entry in enumerate(tomllib.loads(text)["stage"], 1):
        try:
            found.append(_stage(number, entry.pop("chapter", "") or found[-1].chapter, **entry))
        except (TypeError, ValueError, LookupError, UserError) as error:
            raise UserError(f"stages.toml: stage {number}: {reason(error)}") from None
    return tuple(found)


def _stage(
    number: int,
    chapter: str,
    name: str,
    advice: str,
    map: str,
    stars: list[str],
    mode: str = "duel",
    rules: dict[str, Any] | None = None,
    goal: dict[str, int] | None = None,
    opponents: Sequence[str] = (),
    pair_opponents: Sequence[str] = (),
    lives: int = 0,
) -> Stage:
    alone = tuple(one_of(LADDER)(level) for level in opponents)
    as_a_pair = tuple(one_of(LADDER)(level) for level in pair_opponents) or alone + alone[-1:]
    played = replace(MODES[one_of(MODES)(mode)], **_AS_LEARNED.get(mode, {}) | (rules or {}))
    played = replace(played, rivals_return=False)  # a boss's spare life is no handicap
    conditions = tuple(_condition(text) for text in stars)
    aim = Goal(**goal or {})
    return Stage(
        number, chapter, name, advice, map, played, aim, conditions, alone, as_a_pair, lives
    )


def _condition(text: str) -> Condition:
    kind, _, amount = text.partition(" ")
    return Condition(one_of(CONDITIONS)(kind), int(amount or 0))
