"""Hypothesis strategies. docs/testing.md describes them, and the limits that they all take."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, TypeVar

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import MAX_PLAYERS, Direction, GameMap
from snakeduel.arena.rules import VERSUS_MODES, Rules
from snakeduel.arena.snake import Snake
from snakeduel.testing.careful_moves import careful_move
from snakeduel.testing.limits import Limits, rules_named
from snakeduel.testing.scenes import SCENES, best_take
from snakeduel.testing.situations import PlayedTick
from snakeduel.testing.staging import (
    CAUTION,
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
    from hypothesis import HealthCheck, Phase, assume, event, given, settings
    from hypothesis import strategies as st
except ModuleNotFoundError:
    raise ModuleNotFoundError("these strategies need Hypothesis: pip install hypothesis") from None


__all__ = ["collisions", "games", "long_games", "maps", "positions"]

T = TypeVar("T")
AnyRules = Rules | str | st.SearchStrategy[Rules] | None
SHORT_PERCENT = 30  # of games, which are not meant to last
LASTING_TICKS = 10
MOST_CUT = 16  # of the 256 values of a byte, this many cut a game short
MOST_LEAN = 12  # and about this many lean towards simple choices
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


class _Dice:
    """The source of all the randomness in one example, taken from Hypothesis in a single draw.

    Given many draws, Hypothesis spends most of a run on near copies of a few examples, and whole
    kinds of collision go untried. The draw is nine bytes, of which six are a seed. A smaller seed
    gives no simpler example, so the other three are there for Hypothesis to shrink: they pick the
    scene, the lean towards simple choices, and how early the game is cut short.
    """

    def __init__(self, draw: st.DrawFn) -> None:
        scene, lean, cut, *seed = draw(st.binary(min_size=9, max_size=9))
        self.scene = SCENES[scene * len(SCENES) // 256]
        self.cut = cut + 1 if cut < MOST_CUT else None  # the ticks that are kept of a game
        self.rng = Random(bytes(seed))
        self._lean = max(1, MOST_LEAN - lean) ** 2

    def choose(self, choices: Sequence[T], /) -> T:
        """Pick one choice. The greater the lean, the likelier are the first and simplest ones."""
        return choices[int(self.rng.random() ** self._lean * len(choices))]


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
    """Generate small maps, which may have walls, portals and wrapping edges.

    Each side is from `smallest` to `largest` cells long, and a map has from `least_spawns` to
    `most_spawns` spawns. Any other argument is one of the limits in docs/testing.md.

    >>> from hypothesis import given, settings
    >>> from snakeduel.testing import strategies
    >>> @settings(max_examples=10, derandomize=True)
    ... @given(strategies.maps(largest=5, portals=False))
    ... def test_a_map_is_small(game_map):
    ...     assert 3 <= game_map.width <= 5 and not game_map.portals
    >>> test_a_map_is_small()

    The limits `size` and `players` take the place of those ranges. A map need not be fair or
    connected, so a spawn may be walled in.
    """
    within = Limits.of(**limits)
    spawns = range(within.players or least_spawns, (within.players or most_spawns) + 1)
    return any_map(_choices_by(draw), spawns, range(smallest, largest + 1), within)


@st.composite
def positions(draw: st.DrawFn, /, rules: AnyRules = None, **limits: Any) -> Arena:
    """Generate arenas on small maps, in most of which some snakes are about to meet.

    Every snake is alive. `rules` is a Rules, the name of a mode, or a strategy that generates
    Rules. Any other argument is one of the limits in docs/testing.md.

    >>> from hypothesis import given, settings
    >>> from snakeduel.testing import strategies
    >>> @settings(max_examples=10, derandomize=True)
    ... @given(strategies.positions("feast", players=3))
    ... def test_all_three_are_alive(arena):
    ...     assert [snake.alive for snake in arena.snakes] == [True, True, True]
    >>> test_all_three_are_alive()

    If `rules` is None, the rules for growth, health and collisions vary between examples, so read
    them from `arena.rules`.
    """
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
) -> list[Moves]:
    """Return the inputs of each tick."""
    arena = first.copy()
    inputs = []
    while not arena.outcome and arena.tick < first.tick + ticks:
        moves = Moves(move(arena, snake) for snake in arena.snakes)
        if acting:
            players = [s for s in arena.snakes if s.alive and acting.random() < ACTION_CHANCE]
            moves.actions = {
                "dash": [s.index for s in players if arena.rules.dash and not s.holding],
                "use": [s.index for s in players if s.holding],
            }
        inputs.append(moves)
        arena.step(moves, **moves.actions)  # type: ignore[arg-type]
    return inputs


def _report_situations(first: Arena, ticks: Sequence[Moves]) -> None:
    """Tell Hypothesis what a game meets, for its statistics."""
    arena = first.copy()
    for moves in ticks:
        for situation in PlayedTick(arena, moves).situations:
            event(situation)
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
    """Generate pairs `(arena, ticks)`: a position, and the moves of each tick from there.

    Most games begin with a collision, after which the survivors move carefully, so that most last
    at least ten ticks. `rules` and the limits are as for `positions`.

    >>> from hypothesis import given, settings
    >>> from snakeduel.testing import strategies
    >>> @settings(max_examples=5, derandomize=True)
    ... @given(strategies.games("duel", most_ticks=5))
    ... def test_a_living_head_is_on_floor(game):
    ...     arena, ticks = game
    ...     for moves in ticks:
    ...         arena.step(moves)
    ...         assert all(arena.is_floor(s.body[0]) for s in arena.snakes if s.alive)
    >>> test_a_living_head_is_on_floor()

    A game has at most `most_ticks` ticks and none after the end of the round, but the round may
    still be running after the last tick. With `actions=True`, snakes also dash and use pickups, and
    you must play each tick with `arena.step(moves, **moves.actions)`.
    """
    within = Limits.of(**limits)
    chosen = _drawn_rules(draw, rules)
    dice = _Dice(draw)
    choose = dice.choose
    to_last = choose(range(100)) >= SHORT_PERCENT

    def game_from(first: Arena, opening: Sequence[Direction] = ()) -> Game:
        careful_until = first.tick + (choose((LASTING_TICKS, 15, 20)) if to_last else 0)

        def move(arena: Arena, snake: Snake) -> Direction:
            if opening and arena.tick == first.tick:
                return opening[snake.index]
            if arena.tick < careful_until:
                return careful_move(arena, snake, dice.rng, within)
            return likely_move(choose, arena, snake, CAUTION, within)

        return first, _played(first, most_ticks, move, dice.rng if actions else None)

    def from_a_scene() -> Game:
        take = best_take(choose, chosen, within, dice.scene, to_last)
        return game_from(take.before, take.moves)

    def from_a_real_start() -> Game:
        its_rules = chosen or any_collision_rules(choose, Plot.ROAMING, to_last)
        return game_from(_real_start(choose, its_rules, within, choose(range(2**32))))

    first, ticks = from_a_scene()
    if to_last and len(ticks) < min(most_ticks, LASTING_TICKS):
        first, ticks = from_a_real_start()
    ticks = ticks[: dice.cut]
    _report_situations(first, ticks)
    return first, ticks


@st.composite
def collisions(
    draw: st.DrawFn, /, rules: AnyRules = None, **limits: Any
) -> tuple[Arena, list[Direction]]:
    """Generate pairs `(arena, moves)` for one tick in which something collides.

    In that tick, a head enters a cell that a snake is on or is entering, or it hits a wall or a
    solid edge. `rules` and the limits are as for `positions`.

    >>> from hypothesis import given, settings
    >>> from snakeduel.testing import strategies
    >>> @settings(max_examples=5, derandomize=True)
    ... @given(strategies.collisions())
    ... def test_living_heads_never_share_a_cell(case):
    ...     arena, moves = case
    ...     arena.step(moves)
    ...     heads = [snake.body[0] for snake in arena.snakes if snake.alive]
    ...     assert len(heads) == len(set(heads))
    >>> test_living_heads_never_share_a_cell()

    It is possible that no snake dies, since following a tail counts as a collision here.
    """
    within = Limits.of(**limits)
    chosen = _drawn_rules(draw, rules)
    dice = _Dice(draw)
    take = best_take(dice.choose, chosen, within, dice.scene)
    assume(take.has_collision)
    moves = Moves(take.moves)
    _report_situations(take.before, [moves])
    return take.before, moves


@st.composite
def long_games(
    draw: st.DrawFn,
    /,
    rules: AnyRules = None,
    most_ticks: int = 150,
    actions: bool = False,
    **limits: Any,
) -> Game:
    """Generate pairs `(arena, ticks)` as `games` does, but from the start of a round.

    The snakes move carefully throughout, so that a game lasts long enough for food, pickups and
    respawns to play a part.

    >>> from hypothesis import given, settings
    >>> from snakeduel.testing import strategies
    >>> @settings(max_examples=3, derandomize=True)
    ... @given(strategies.long_games("brawl", most_ticks=20, actions=True))
    ... def test_no_move_comes_after_the_end(game):
    ...     arena, ticks = game
    ...     for moves in ticks:
    ...         assert arena.outcome is None
    ...         arena.step(moves, **moves.actions)
    >>> test_no_move_comes_after_the_end()

    If `rules` is None, each example is in one of the game's modes for several players. A round
    starts with stacked snakes, so with `stacked=False` a game starts from a generated position
    instead.
    """
    choose = _choices_by(draw)
    within = Limits.of(**limits)
    seed = draw(SEEDS)
    chosen = _drawn_rules(draw, rules) or rules_named(choose(VERSUS_MODES))
    rng = Random(seed)
    first = _real_start(choose, chosen, within, seed)
    move = partial(careful_move, rng=rng, limits=within)
    ticks = choose((min(30, most_ticks), *[most_ticks] * 4))
    return first, _played(first, ticks, move, rng if actions else None)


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
