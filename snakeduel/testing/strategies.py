"""Hypothesis strategies. docs/testing.md describes them, and the limits that they all take."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, TypeVar

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import MAX_PLAYERS, Direction, GameMap
from snakeduel.arena.rules import VERSUS_MODES, Rules
from snakeduel.arena.snake import Snake
from snakeduel.testing.careful_moves import careful_move
from snakeduel.testing.limits import Limits, rules_named
from snakeduel.testing.situations import PlayedTick
from snakeduel.testing.staging import (
    PLOTS,
    Choose,
    Plot,
    any_collision_rules,
    any_map,
    likely_move,
    player_count,
    staged,
)

try:
    from hypothesis import HealthCheck, Phase, event, given, settings
    from hypothesis import strategies as st
except ModuleNotFoundError:
    raise ModuleNotFoundError("these strategies need Hypothesis: pip install hypothesis") from None


__all__ = ["games", "long_games", "maps", "positions"]

T = TypeVar("T")
AnyRules = Rules | str | st.SearchStrategy[Rules] | None
CAUTION = 20
ACTION_CHANCE = 0.1  # for each snake on each tick
SEEDS = st.integers(0, 2**32)
ROOMY_SIDES = range(9, 14)


class Moves(list[Direction]):
    """One tick's moves. With `actions=True`, play `arena.step(moves, **moves.actions)`."""

    actions: Mapping[str, list[int]] = {}


Game = tuple[Arena, list[Moves]]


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


def _real_start(choose: Choose, rules: Rules, limits: Limits, seed: int) -> Arena:
    rules = limits.applied_to(rules)
    if not limits.stacked:
        return staged(choose, rules, limits, Plot.ROAMING)[0]
    players = player_count(choose, rules, limits)
    game_map = any_map(choose, range(players, players + 1), ROOMY_SIDES, limits)
    length = max(rules.start_length, limits.min_length)
    bodies = [([spawn] * length)[: limits.max_length] for spawn in game_map.spawns]
    first = Arena(game_map, rules, seed, bodies=bodies)
    for snake, heading in zip(first.snakes, game_map.facing, strict=True):
        snake.heading = heading
    return first


def _played(
    first: Arena, ticks: int, move: Callable[[Arena, Snake], Direction], acting: Random | None
) -> Iterator[tuple[Arena, Moves]]:
    """Yield the arena before each tick, with that tick's inputs."""
    arena = first.copy()
    while not arena.outcome and arena.tick < first.tick + ticks:
        moves = Moves(move(arena, snake) for snake in arena.snakes)
        if acting:
            players = [s for s in arena.snakes if s.alive and acting.random() < ACTION_CHANCE]
            moves.actions = {
                "dash": [s.index for s in players if arena.rules.dash and not s.holding],
                "use": [s.index for s in players if s.holding],
            }
        yield arena, moves
        arena.step(moves, **moves.actions)  # type: ignore[arg-type]


@st.composite
def games(
    draw: st.DrawFn,
    /,
    rules: AnyRules = None,
    most_ticks: int = 25,
    actions: bool = False,
    **limits: Any,
) -> Game:
    """An arena, and the moves of each tick from there. No tick comes after the round's end.

    A third begin with a collision. In the rest, the snakes are careful before they are reckless.
    """
    choose, within, chosen = _choices_by(draw), Limits.of(**limits), _drawn_rules(draw, rules)
    rng, planned, careful_ticks = Random(seed := draw(SEEDS)), dict[int, Direction](), 0
    if seed % 3 == 0:
        first, planned = staged(choose, chosen, within, choose(PLOTS))
        most_ticks = min(most_ticks, choose([1, 2, 5, *[most_ticks] * 5]))
    else:
        chosen = chosen or replace(any_collision_rules(choose, Plot.ROAMING), health=0)
        first, careful_ticks = _real_start(choose, chosen, within, seed), choose((10, 15, 20))

    def move(arena: Arena, snake: Snake) -> Direction:
        if arena.tick < first.tick + careful_ticks:
            return careful_move(arena, snake, rng, within)
        return planned.pop(snake.index, None) or likely_move(choose, arena, snake, CAUTION, within)

    ticks, seen = [], set[str]()
    for arena, moves in _played(first, most_ticks, move, rng if actions else None):
        ticks.append(moves)
        seen |= PlayedTick(arena, moves).situations if len(ticks) > careful_ticks else set()
    for situation in seen:
        event(situation)
    return first, ticks


@st.composite
def long_games(
    draw: st.DrawFn,
    /,
    rules: AnyRules = None,
    most_ticks: int = 150,
    actions: bool = False,
    **limits: Any,
) -> Game:
    """Like `games`, but always from a round's real start, and careful to the end."""
    choose, within, seed = _choices_by(draw), Limits.of(**limits), draw(SEEDS)
    chosen, rng = _drawn_rules(draw, rules) or rules_named(choose(VERSUS_MODES)), Random(seed)
    first = _real_start(choose, chosen, within, seed)
    move = partial(careful_move, rng=rng, limits=within)
    ticks = choose((min(30, most_ticks), *[most_ticks] * 4))
    return first, [moves for _, moves in _played(first, ticks, move, rng if actions else None)]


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
