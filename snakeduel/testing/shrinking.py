"""Making a failing case as small as it can be, by editing its text."""

import re
from collections.abc import Callable, Iterator

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Cell, Direction
from snakeduel.arena.position import position
from snakeduel.testing.limits import Limits
from snakeduel.testing.situations import PlayedTick

Moves = list[Direction]


def smallest(
    case: PlayedTick, limits: Limits, still_fails: Callable[[PlayedTick], object]
) -> PlayedTick:
    """Take away whatever the failure does not need."""
    while simpler := next(filter(still_fails, _simpler_cases(case, limits)), None):
        case = simpler
    return case


def _simpler_cases(case: PlayedTick, limits: Limits) -> Iterator[PlayedTick]:
    """Yield the cases that have one thing less. Every snake must be alive."""
    arena, text = case.before, str(case.before)
    for simpler_text, moves in _simpler_texts(arena, list(case.moves)):
        try:
            simpler = position(simpler_text, arena.rules)
        except ValueError:  # the edit has broken a snake or a portal
            continue
        least_players = limits.players or arena.rules.min_players
        if len(simpler.snakes) != len(moves) or not limits.allow(simpler, least_players):
            continue
        limits.face(simpler, moves)
        can_move = all(limits.allow_move(simpler, s, moves[s.index]) for s in simpler.snakes)
        if can_move and str(simpler) != text:
            yield PlayedTick(simpler, moves)


def _simpler_texts(arena: Arena, moves: Moves) -> Iterator[tuple[str, Moves]]:
    lines = str(arena).splitlines()
    rows, facts = lines[: arena.map.height], lines[arena.map.height :]
    if len(moves) > 1:
        for player in range(len(moves)):
            yield _without_snake(arena, player, rows, facts), moves[:player] + moves[player + 1 :]
    for simpler_rows in _simpler_pictures(arena, rows):
        yield "\n".join(simpler_rows + facts), moves
    for index, fact in enumerate(facts):
        key, _, value = fact.partition(": ")
        parts = value.split(", ")
        for part in parts:
            kept = ", ".join(other for other in parts if other != part)
            rest = [f"{key}: {kept}"] if kept else []
            yield "\n".join(rows + facts[:index] + rest + facts[index + 1 :]), moves


def _simpler_pictures(arena: Arena, rows: list[str]) -> Iterator[list[str]]:
    for y in range(len(rows)):
        yield rows[:y] + rows[y + 1 :]
    for x in range(len(rows[0])):
        yield [row[:x] + row[x + 1 :] for row in rows]
    for _, one, other in arena.map.portals:
        yield _cleared(rows, {one, other})
    for snake in arena.snakes:  # half of a long body at once saves many rounds of editing
        if far_half := set(list(snake.body)[1 + snake.length // 2 :]) - {snake.body[0]}:
            yield _cleared(rows, far_half)
    for x, y in arena.map.cells():
        if rows[y][x] != ".":
            yield _cleared(rows, {(x, y)})


def _cleared(rows: list[str], cells: set[Cell]) -> list[str]:
    return [
        "".join("." if (x, y) in cells else mark for x, mark in enumerate(row))
        for y, row in enumerate(rows)
    ]


def without_snake(case: PlayedTick, player: int) -> PlayedTick:
    arena, lines = case.before, str(case.before).splitlines()
    text = _without_snake(arena, player, lines[: arena.map.height], lines[arena.map.height :])
    return PlayedTick(
        position(text, arena.rules), [*case.moves[:player], *case.moves[player + 1 :]]
    )


def _without_snake(arena: Arena, player: int, rows: list[str], facts: list[str]) -> str:
    def renumbered(found: re.Match[str]) -> str:
        number = int(found[0])
        return str(number - 1 if number > player else number)

    rows = [re.sub(r"\d", renumbered, row) for row in _cleared(rows, {*arena.snakes[player].body})]
    facts = [fact for fact in facts if not fact.startswith(f"snake {player + 1}:")]
    return "\n".join(rows + [re.sub(r"(?<=^snake )\d", renumbered, fact) for fact in facts])
