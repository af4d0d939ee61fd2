"""Hypothesis strategies. Boards are tiny, so that nearly every move is a near miss."""

from dataclasses import replace

from hypothesis import event
from hypothesis import strategies as st

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import DIRECTIONS, MAX_PLAYERS, Cell, Direction, GameMap, Portal
from snakeduel.arena.rules import Rules
from snakeduel.arena.snake import Snake
from snakeduel.testing.situations import situations
from snakeduel.testing.staging import Plot, Staging

__all__ = ["games", "maps", "positions"]

AnyRules = Rules | st.SearchStrategy[Rules] | None
Game = tuple[Arena, list[list[Direction]]]

# These rules use no randomness, so a game is the same wherever it is rebuilt.
_COLLISION_RULES = st.builds(
    Rules,
    grow_every=st.sampled_from([0, 1, 2, 3]),
    longest_survives=st.booleans(),
    fallen_are_solid=st.sampled_from([True, False]),
    health=st.sampled_from([0, 0, 0, 9]),
)
_PLOTS = st.sampled_from([*Plot, *list(Plot)[1:], Plot.CHASE, Plot.CROWD, Plot.ROAMING])


@st.composite
def maps(
    draw: st.DrawFn,
    least_spawns: int = 2,
    most_spawns: int = MAX_PLAYERS,
    smallest: int = 3,
    largest: int = 7,
) -> GameMap:
    """Maps from `smallest` to `largest` each way, with walls, portals and either kind of edge."""
    width, height = (draw(st.integers(smallest, largest)) for _ in range(2))
    cells = [(x, y) for y in range(height) for x in range(width)]

    def take() -> Cell:
        return cells.pop(draw(st.integers(0, len(cells) - 1)))

    spawns = [take() for _ in range(draw(st.integers(least_spawns, most_spawns)))]
    portals = []
    for letter in "AB"[: draw(st.integers(0, min(2, len(cells) // 4)))]:
        portals.append(Portal(letter, *sorted([take(), take()], key=lambda cell: cell[::-1])))
    walls = frozenset(take() for _ in range(draw(st.integers(0, len(cells) // 6))))
    facing = tuple(draw(st.sampled_from(DIRECTIONS)) for _ in spawns)
    return GameMap(width, height, walls, tuple(spawns), facing, tuple(portals), draw(st.booleans()))


@st.composite
def positions(draw: st.DrawFn, rules: AnyRules = None) -> Arena:
    """Arenas whose snakes are all alive. By default the collision rules vary too."""
    return _staged(draw, rules, draw(_PLOTS))[0]


@st.composite
def games(draw: st.DrawFn, rules: AnyRules = None, most_ticks: int = 25) -> Game:
    """An arena, and the moves of each tick from there. No tick comes after the round's end."""
    plot = draw(_PLOTS)
    first, planned = _staged(draw, rules, plot)
    lengths = [10, most_ticks] if plot is Plot.ROAMING else [1, 2, 5, *[most_ticks] * 5]
    arena, ticks, seen = first, [], set[str]()
    for _ in range(min(most_ticks, draw(st.sampled_from(lengths)))):
        moves = [planned.get(s.index) or _likely_move(draw, arena, s) for s in arena.snakes]
        ticks.append(moves)
        before, arena, planned = arena, arena.copy(), {}
        arena.step(moves)
        seen.update(situations(before, moves, arena))
        if arena.outcome:
            break
    for situation in seen:
        event(situation)
    return first, ticks


def _staged(draw: st.DrawFn, given: AnyRules, plot: Plot) -> tuple[Arena, dict[int, Direction]]:
    rules = (
        given if isinstance(given, Rules) else draw(_COLLISION_RULES if given is None else given)
    )
    if given is None and plot is Plot.BLOCKED_CHASE:
        rules = replace(rules, grow_every=rules.grow_every or 1)
    if given is None and plot is Plot.UNEVEN_CROWD:
        rules = replace(rules, longest_survives=True)
    is_crowd = plot in (Plot.CROWD, Plot.UNEVEN_CROWD)
    wanted = draw(st.integers(3 if is_crowd else min(2, rules.min_players), 4))
    players = max(rules.min_players, min(wanted, rules.max_players))
    game_map = draw(maps(players, players, smallest=6 if plot is Plot.ROAMING else 3))
    staging = Staging(draw, game_map, rules, plot)
    return staging.arena(has_food=given is None or bool(rules.food or rules.food_chance))


def _likely_move(draw: st.DrawFn, arena: Arena, snake: Snake) -> Direction:
    """Draw a move, usually onto empty floor that has an exit, so that games last."""
    if not snake.alive:
        return snake.heading
    game_map = arena.map

    def is_open(cell: Cell) -> bool:
        return arena.is_floor(cell) and cell not in arena.occupants

    landings = {way: game_map.step(snake.body[0], way) for way in DIRECTIONS}
    hopeful = [
        way
        for way, cell in landings.items()
        if is_open(cell) and any(map(is_open, game_map.neighbours(cell)))
    ]
    return draw(st.sampled_from([*hopeful * 20, *DIRECTIONS]))
