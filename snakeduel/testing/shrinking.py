"""Making a failing case as small as it can be, by editing its text."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Cell
from snakeduel.arena.position import position
from snakeduel.arena.snake import path_of
from snakeduel.testing.limits import Limits
from snakeduel.testing.situations import PlayedTick

Case = TypeVar("Case", bound=PlayedTick)
Failure = TypeVar("Failure")
MOST_CELLS_TRIED = 100_000  # over all the tries on one failure, so that a large board is quick too


def smallest(
    case: Case, failure: Failure, limits: Limits, failure_in: Callable[[Case], Failure | None]
) -> tuple[Case, Failure]:
    """Take away whatever the failure does not need. Return what is left, and how that fails."""
    candidates = _simpler_cases(case, limits)
    for _ in range(MOST_CELLS_TRIED // (case.before.map.width * case.before.map.height)):
        if not (simpler := next(candidates, None)):
            break
        if found := failure_in(simpler):
            case = simpler
            failure = found
            candidates = _simpler_cases(simpler, limits)
    return case, failure


def _simpler_cases(case: Case, limits: Limits) -> Iterator[Case]:
    """Yield the cases that have one thing less. Every snake must be alive."""
    yield from case.with_fewer_keys()
    arena = case.before
    text = str(case.before)
    for simpler_text, players in _simpler_texts(arena, can_crop=not limits.size):
        try:
            simpler = position(simpler_text, arena.rules)
        except ValueError:  # the edit has broken a snake or a portal
            continue
        least_players = limits.players or arena.rules.min_players
        if len(simpler.snakes) != len(players) or not limits.allow(simpler, least_players):
            continue
        moves = [case.moves[player] for player in players]
        limits.face(simpler, moves)
        can_move = all(limits.allow_move(simpler, s, moves[s.index]) for s in simpler.snakes)
        if can_move and str(simpler) != text:
            yield case.rebuilt(simpler, players)


def _simpler_texts(arena: Arena, can_crop: bool) -> Iterator[tuple[str, list[int]]]:
    """Yield each text with the players that it keeps."""
    lines = str(arena).splitlines()
    players = list(range(len(arena.snakes)))
    rows = lines[: arena.map.height]
    facts = lines[arena.map.height :]
    for gone in players if len(players) > 1 else ():
        yield _without_snake(arena, gone, rows, facts), players[:gone] + players[gone + 1 :]
    for simpler_rows in _simpler_pictures(arena, rows, can_crop):
        yield "\n".join(simpler_rows + facts), players
    for index, fact in enumerate(facts):
        key, _, value = fact.partition(": ")
        parts = value.split(", ")
        for part in parts:
            kept = ", ".join(other for other in parts if other != part)
            rest = [f"{key}: {kept}"] if kept else []
            yield "\n".join(rows + facts[:index] + rest + facts[index + 1 :]), players


def _simpler_pictures(arena: Arena, rows: list[str], can_crop: bool) -> Iterator[list[str]]:
    for y in range(len(rows) if can_crop else 0):
        yield rows[:y] + rows[y + 1 :]
    for x in range(len(rows[0]) if can_crop else 0):
        yield [row[:x] + row[x + 1 :] for row in rows]
    for _, one, other in arena.map.portals:
        yield _cleared(rows, {one, other})
    for snake in arena.snakes:  # half of a long body at once saves many rounds of editing
        if far_half := set(list(snake.body)[1 + snake.length // 2 :]) - {snake.body[0]}:
            yield _cleared(rows, far_half)
    held = {cell for snake in arena.snakes for cell in path_of(snake.body)[:-1]}
    for x, y in arena.map.cells():
        if rows[y][x] != "." and (x, y) not in held:
            yield _cleared(rows, {(x, y)})


def _cleared(rows: list[str], cells: set[Cell]) -> list[str]:
    rows = list(rows)
    for x, y in cells:
        rows[y] = f"{rows[y][:x]}.{rows[y][x + 1 :]}"
    return rows


def without_snake(case: PlayedTick, player: int) -> PlayedTick:
    arena = case.before
    lines = str(case.before).splitlines()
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
