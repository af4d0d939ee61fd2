"""Writing a position as text. docs/testing.md describes the notation, and position.py reads it.

A picture comes first. Under it, `key: value` lines give the facts that it cannot show, where they
differ from what a reader would assume. Times count from now, so a position means the same on any
tick.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from itertools import pairwise
from textwrap import indent

from snakeduel.arena.grid import DIRECTIONS, DOOR_SECONDS, Cell, GameMap
from snakeduel.arena.items import ITEM_KINDS, numbers_of
from snakeduel.arena.rules import MODES, Rules
from snakeduel.arena.snake import Snake, heading_of, path_of
from snakeduel.arena.state import State

ARROW_MARKS = dict(zip("^>v<", DIRECTIONS, strict=True))
ARROW_FOR = {way: arrow for arrow, way in ARROW_MARKS.items()}


def as_text(arena: State) -> str:
    game_map = arena.open_map
    marks = dict.fromkeys((*arena.map.walls, *arena.timed_walls), "#")
    # Closed portals are drawn only while a snake still reaches through one.
    links = (pair for s in arena.snakes if s.alive for pair in pairwise(s.body))
    is_parted = any(a != b and not arena.map.direction_between(a, b) for a, b in links)
    drawn_map = game_map if is_parted else arena.map
    for letter, one, other in drawn_map.portals:
        marks[one] = marks[other] = letter.replace("v", "Ω")
    marks.update(_door_marks(arena))
    marks.update((cell, ITEM_KINDS[name].mark) for cell, name in arena.items)
    for snake in arena.snakes:
        if snake.alive:
            for ahead, cell in pairwise(path_of(snake.body)):
                way = drawn_map.direction_between(cell, ahead)
                marks[cell] = ARROW_FOR[way or snake.heading]
            marks[snake.body[0]] = str(snake.index + 1)[-1]
    return "\n".join([*rows_of(marks, game_map), *_fact_lines(arena, drawn_map)])


def rows_of(marks: Mapping[Cell, str], game_map: GameMap) -> list[str]:
    rows = [["."] * game_map.width for _ in range(game_map.height)]
    for (x, y), mark in marks.items():
        if game_map.contains((x, y)):
            rows[y][x] = mark
    return ["".join(row) for row in rows]


def _door_marks(arena: State) -> dict[Cell, str]:
    doors = arena.map.doors - arena.map.walls
    return {cell: "[" if cell in arena.timed_walls else "]" for cell in doors}


def as_code(arena: State) -> str:
    """Return Python code that rebuilds the arena with `position`, for pasting into a test."""
    seed = f", seed={arena.seed}" if arena.seed else ""
    return f'position("""\n{indent(as_text(arena), "    ")}""", {_rules_code(arena.rules)}{seed})'


def _rules_code(rules: Rules) -> str:
    base = MODES.get(rules.name, Rules())
    names = [f.name for f in fields(rules) if getattr(rules, f.name) != getattr(base, f.name)]
    changes = ", ".join(f"{name}={getattr(rules, name)!r}" for name in names)
    if rules.name not in MODES:
        return f"Rules({changes})"
    mode = f'MODES["{rules.name}"]'
    return f"replace({mode}, {changes})" if changes else mode


def _fact_lines(arena: State, drawn_map: GameMap) -> list[str]:
    facts = dict(_arena_facts(arena))
    for snake in arena.snakes:
        facts[f"snake {snake.index + 1}"] = _listed(_snake_facts(arena, snake, drawn_map))
    if outcome := arena.outcome:
        winner = "" if outcome.winner is None else f" won by {outcome.winner + 1}"
        facts["ended"] = f"{outcome.reason}{winner}"
    return [f"{key}: {value}" for key, value in facts.items() if value]


def _listed(facts: Iterable[tuple[str, object]]) -> str:
    return ", ".join(f"{key} {value}" for key, value in facts if value)


def _arena_facts(arena: State) -> Iterator[tuple[str, object]]:
    if arena.map.wrap:
        yield "edges", "wrap"
    yield "tick", arena.tick
    if arena.clock_ms != arena.tick * arena.rules.tick_ms:
        yield "clock_ms", str(arena.clock_ms)
    if arena.tick_ms != arena.rules.tick_ms:
        yield "tick_ms", arena.tick_ms
    yield "counts", _listed(sorted(arena.counts.items()))
    if arena.map.door_seconds != DOOR_SECONDS and arena.map.doors:
        yield "door_seconds", arena.map.door_seconds
    covered = sorted(pair for pair in _door_marks(arena).items() if pair[0] in arena.occupants)
    yield "covered", ", ".join(f"{x} {y} {mark}" for (x, y), mark in covered)
    stones = sorted(pair for pair in arena.timed_walls.items() if pair[0] not in arena.map.doors)
    yield "stones", ", ".join(f"{x} {y} for {ms - arena.clock_ms}" for (x, y), ms in stones)
    drops = (
        f"{x} {y} {heading.word} by {owner + 1} for {cells_left}"
        for (x, y), heading, owner, cells_left in arena.drops
    )
    yield "drops", ", ".join(drops)


def _snake_facts(arena: State, snake: Snake, drawn_map: GameMap) -> Iterator[tuple[str, object]]:
    rules = arena.rules
    if snake.death:
        cause, culprit = snake.death
        yield "died", cause if culprit is None else f"{cause} by {culprit + 1}"
        yield "dead_for", arena.tick - snake.since
        if snake.returning != bool(rules.respawn_ticks):
            yield "returning", "yes" if snake.returning else "no"
    else:
        path = path_of(snake.body)
        stacked = len(snake.body) - len(path)
        yield "stacked", stacked
        if snake.heading is not heading_of(drawn_map, path):
            yield "heading", snake.heading.word
        if rules.grow_every and snake.next_growth - arena.tick != stacked + rules.grow_every:
            yield "grows_in", snake.next_growth - arena.tick
        if rules.health and snake.health != rules.health:
            yield "health", str(snake.health)
    if any(other.team != other.index for other in arena.snakes):
        yield "team", str(snake.team)
    yield "holding", snake.holding
    yield from numbers_of(snake).items()
    yield "forfeited", "yes" if snake.forfeited else ""
    # Food can appear on any cell reachable from a snake's home, so a dead snake's home matters.
    may_return = rules.respawn_ticks or rules.pickup_after or snake.spare_lives or snake.returning
    home_matters = may_return or (rules.food and not snake.alive)
    if home_matters and not arena.outcome and (not snake.alive or snake.start != snake.body[0]):
        yield "home", "{} {}".format(*snake.start)
