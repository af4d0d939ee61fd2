"""A case and its results, as pictures and as code."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise, zip_longest
from textwrap import indent

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Cell
from snakeduel.arena.notation import ARROW_FOR, rows_of
from snakeduel.arena.snake import path_of
from snakeduel.testing.situations import PlayedTick

Bodies = Sequence[list[Cell] | None]
MOST_CELLS_SHOWN = 24
SHARED = "X"


def pasteable(case: PlayedTick) -> str:
    """Return a program that builds the case."""
    arena = repr(case.before)
    is_one_tick = case.keys == [[[move] for move in case.moves]]
    names = ", ".join(
        name for name in ("MODES", "Direction", "Rules") if name in f"Direction{arena}"
    )
    lines = ["from dataclasses import replace"] if "replace(" in arena else []
    lines += f"from snakeduel import {names}", "from snakeduel.testing import position"
    lines += (
        f"arena = {arena}",
        f"ticks = [{[*case.moves]}]" if is_one_tick else f"keys = {case.keys}",
    )
    return "\n".join(lines)


def shared_cells(bodies: Bodies) -> list[Cell]:
    counts = Counter(cell for body in bodies if body for cell in set(body))
    return [cell for cell, count in counts.items() if count > 1]


def shown(case: PlayedTick, results: Mapping[str, Bodies]) -> list[str]:
    """Return the position beside each named result, and under them what each snake did."""
    arena = case.before
    start = case.bodies_before
    columns = [("Before", str(arena).splitlines()[: arena.map.height])]
    columns += [(name.title(), drawn(arena, bodies)) for name, bodies in results.items()]
    cells = [
        cell for bodies in (start, *results.values()) for body in bodies for cell in body or ()
    ]
    lines = strip(arena, columns, [*cells, *arena.map.twins])
    for index, move in enumerate(case.moves):
        bodies = [result[index] for result in results.values()]
        if len({*map(str, bodies)}) == 1:
            fate = "lives" if bodies[0] else "dies"
        else:
            fate = ", ".join(f"{name} {_fate(b)}" for name, b in zip(results, bodies, strict=True))
        lines.append(f"snake {index + 1} moves {move.word}: {fate}")
    if any(map(shared_cells, results.values())):
        lines.append(f"{SHARED} has two snakes on it")
    return lines


def strip(
    arena: Arena, columns: Sequence[tuple[str, list[str]]], cells: Collection[Cell]
) -> list[str]:
    """Return titled pictures in a row, cropped to these cells. Rows below a board are kept."""
    width, height = arena.map.width, arena.map.height
    xs, ys = zip(*cells, strict=True)
    left, right = max(0, min(xs) - 1), min(width, max(xs) + 2)
    top, bottom = max(0, min(ys) - 1), min(height, max(ys) + 2)
    parts = [
        [title, *(row[left:right] for row in rows[top:bottom]), *rows[height:]]
        for title, rows in columns
    ]
    rooms = [max(map(len, part)) + 4 for part in parts]
    rows = zip_longest(*parts, fillvalue="")
    lines = ["".join(map(str.ljust, row, rooms)).rstrip() for row in rows]
    is_cropped = (right - left, bottom - top) != (width, height)
    return lines + [f"This is from {left}, {top} on a board of {width}x{height}"] * is_cropped


def side_by_side(*pictures: list[str]) -> str:
    width = max(len(line) for picture in pictures for line in picture) + 6
    rows = zip_longest(*pictures, fillvalue="")
    return indent(
        "\n".join("".join(part.ljust(width) for part in row).rstrip() for row in rows), "    "
    )


def _fate(body: list[Cell] | None) -> str:
    if body is None:
        return "dies"
    return f"is {body[:MOST_CELLS_SHOWN]}{'...' if len(body) > MOST_CELLS_SHOWN else ''}"


def drawn(arena: Arena, bodies: Bodies, food: Iterable[Cell] = ()) -> list[str]:
    """Draw any bodies on the arena's board, even ones that no position could hold."""
    game_map = arena.map
    marks = dict.fromkeys((*game_map.walls, *arena.timed_walls), "#")
    marks.update((cell, "]" if arena.is_floor(cell) else "[") for cell in game_map.doors)
    for letter, one, other in game_map.portals:
        marks[one] = marks[other] = letter
    for body in filter(None, bodies):
        for ahead, cell in pairwise(path_of(body)):
            way = game_map.direction_between(cell, ahead)
            marks[cell] = ARROW_FOR[way] if way else "o"
    for number, head_first in enumerate(bodies, 1):
        if head_first:
            marks[head_first[0]] = str(number)
    marks.update(dict.fromkeys(shared_cells(bodies), SHARED))
    return rows_of(marks | dict.fromkeys(food, "*"), game_map)
