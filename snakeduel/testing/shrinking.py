"""Making a failing case as small as it can be, by editing its text."""

import re
from collections.abc import Callable, Iterator
from itertools import product

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import DIRECTIONS, Cell, Direction
from snakeduel.arena.position import position

Moves = list[Direction]


def smallest(
    arena: Arena, moves: Moves, fails: Callable[[Arena, Moves], bool]
) -> tuple[Arena, Moves]:
    """Take away whatever the failure does not need. Every snake must be alive."""
    while smaller := next((case for case in _smaller(arena, moves) if fails(*case)), None):
        arena, moves = smaller
    return arena, moves


def _smaller(arena: Arena, moves: Moves) -> Iterator[tuple[Arena, Moves]]:
    for text, fewer_moves in _simpler_cases(arena, moves):
        try:
            simpler = position(text, arena.rules)
        except ValueError:  # the edit has broken a snake or a portal
            continue
        if len(simpler.snakes) == len(fewer_moves) and str(simpler) != str(arena):
            yield simpler, fewer_moves
            if len(fewer_moves) <= 2:  # on the new board, other moves may fail
                for others in product(DIRECTIONS, repeat=len(fewer_moves)):
                    yield simpler, list(others)


def _simpler_cases(arena: Arena, moves: Moves) -> Iterator[tuple[str, Moves]]:
    lines = str(arena).splitlines()
    rows, facts = lines[: arena.map.height], lines[arena.map.height :]
    if len(moves) > max(1, arena.rules.min_players):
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
    for x, y in arena.map.cells():
        if rows[y][x] != ".":
            yield _cleared(rows, {(x, y)})


def _cleared(rows: list[str], cells: set[Cell]) -> list[str]:
    return [
        "".join("." if (x, y) in cells else mark for x, mark in enumerate(row))
        for y, row in enumerate(rows)
    ]


def _without_snake(arena: Arena, player: int, rows: list[str], facts: list[str]) -> str:
    def renumbered(found: re.Match[str]) -> str:
        number = int(found[0])
        return str(number - 1 if number > player else number)

    rows = [re.sub(r"\d", renumbered, row) for row in _cleared(rows, {*arena.snakes[player].body})]
    facts = [fact for fact in facts if not fact.startswith(f"snake {player + 1}:")]
    return "\n".join(rows + [re.sub(r"(?<=^snake )\d", renumbered, fact) for fact in facts])
