"""Hypothesis strategies. docs/testing.md describes them, and the limits that they all take."""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import MAX_PLAYERS, Direction, GameMap
from snakeduel.arena.rules import VERSUS_MODES, Rules
from snakeduel.testing.limits import Limits, rules_named
from snakeduel.testing.situations import PlayedTick
from snakeduel.testing.staging import Choose, Plot, any_map, likely_move, player_count, staged

try:
    from hypothesis import HealthCheck, Phase, event, given, settings
    from hypothesis import strategies as st
except ModuleNotFoundError:
    raise ModuleNotFoundError("these strategies need Hypothesis: pip install hypothesis") from None

from snakeduel.testing.long_games import play_on
from snakeduel.testing.staging import PLOTS

__all__ = ["games", "long_games", "maps", "positions"]

T = TypeVar("T")
AnyRules = Rules | str | st.SearchStrategy[Rules] | None
Game = tuple[Arena, list[list[Direction]]]
CAUTION = 20
ROOMY_SIDES = range(9, 14)


def _choices_by(draw: st.DrawFn) -> Choose:
    def choose(choices: Sequence[T], /) -> T:
        return draw(st.sampled_from(choices))

    return choose


def _drawn_rules(draw: st.DrawFn, rules: AnyRules) -> Rules | None:
    if isinstance(rules, str):
        return rules_named(rules)
    return rules if rules is None or isinstance(rules, Rules) else draw(rules)


@st.composite
def maps(
    draw: st.DrawFn,
    /,
    least_spawns: int = 2,
    most_spawns: int = MAX_PLAYERS,
    smallest: int = 3,
    largest: int = 7,
    **limits: Any,
) -> GameMap:
    """Maps from `smallest` to `largest` each way, with walls, portals and either kind of edge."""
    within = Limits.of(**limits)
    spawns = range(within.players or least_spawns, (within.players or most_spawns) + 1)
    return any_map(_choices_by(draw), spawns, range(smallest, largest + 1), within)


@st.composite
def positions(draw: st.DrawFn, /, rules: AnyRules = None, **limits: Any) -> Arena:
    """Arenas whose snakes are all alive. By default the collision rules vary too."""
    choose = _choices_by(draw)
    return staged(choose, _drawn_rules(draw, rules), Limits.of(**limits), choose(PLOTS))[0]


@st.composite
def games(draw: st.DrawFn, /, rules: AnyRules = None, most_ticks: int = 25, **limits: Any) -> Game:
    """An arena, and the moves of each tick from there. No tick comes after the round's end."""
    choose = _choices_by(draw)
    plot, within = choose(PLOTS), Limits.of(**limits)
    first, planned = staged(choose, _drawn_rules(draw, rules), within, plot)
    lengths = [10, most_ticks] if plot is Plot.ROAMING else [1, 2, 5, *[most_ticks] * 5]
    arena, ticks, seen = first, [], set[str]()
    for _ in range(min(most_ticks, choose(lengths))):
        moves = [
            planned.get(s.index) or likely_move(choose, arena, s, CAUTION, within)
            for s in arena.snakes
        ]
        ticks.append(moves)
        played = PlayedTick(arena, moves)
        arena, planned = played.after, {}
        seen |= played.situations
        if arena.outcome:
            break
    for situation in seen:
        event(situation)
    return first, ticks


@st.composite
def long_games(
    draw: st.DrawFn, /, rules: AnyRules = None, most_ticks: int = 150, **limits: Any
) -> Game:
    """Like `games`, but from a round's real start, and with snakes that avoid crashes and eat."""
    choose, within = _choices_by(draw), Limits.of(**limits)
    chosen = within.applied_to(_drawn_rules(draw, rules) or rules_named(choose(VERSUS_MODES)))
    players = player_count(choose, chosen, within)
    game_map = any_map(choose, range(players, players + 1), ROOMY_SIDES, within)
    length, seed = max(chosen.start_length, within.min_length), draw(st.integers(0, 2**32))
    bodies = [([spawn] * length)[: within.max_length] for spawn in game_map.spawns]
    first = Arena(game_map, chosen, seed, bodies=bodies)
    for snake, heading in zip(first.snakes, game_map.facing, strict=True):
        snake.heading = heading
    if not within.stacked:
        first = staged(choose, chosen, within, Plot.ROAMING)[0]
    ticks = choose((min(30, most_ticks), *[most_ticks] * 4))
    return first, play_on(first, ticks, Random(seed), within)


def examples_of(strategy: st.SearchStrategy[T]) -> list[T]:
    found: list[T] = []

    @settings(
        database=None,
        deadline=None,
        derandomize=True,
        max_examples=100,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def collect(example: T) -> None:
        found.append(example)

    collect()
    return found
