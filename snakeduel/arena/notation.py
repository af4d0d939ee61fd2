"""Positions as text, in both directions. docs/testing.md describes the notation.

This file has the picture. What a picture cannot show is on `key: value` lines, in facts.py.
"""

from dataclasses import fields, replace
from itertools import groupby, pairwise
from string import ascii_lowercase, ascii_uppercase
from textwrap import indent

from snakeduel.arena import facts
from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import (
    DIRECTIONS,
    MAX_PLAYERS,
    MAX_SIDE,
    Cell,
    Direction,
    GameMap,
    Portal,
)
from snakeduel.arena.rules import MODES, Rules
from snakeduel.arena.stages import ITEM_KINDS
from snakeduel.arena.stages.closing import restore_closed_rings
from snakeduel.arena.stages.food import FOOD

_ARROWS = dict(zip("^>v<", DIRECTIONS, strict=True))
_ARROW_FOR = {way: arrow for arrow, way in _ARROWS.items()}
_HEADS = [str(number) for number in range(1, MAX_PLAYERS + 1)]
# A map may have 52 pairs, and v is an arrow.
_PORTAL_MARKS = (ascii_uppercase + ascii_lowercase).replace("v", "Ω")
_MARKS = {".", "#", *_ARROWS, *_HEADS, *_PORTAL_MARKS, *(kind.mark for kind in ITEM_KINDS)}


def as_text(arena: Arena) -> str:
    game_map = arena.open_map
    marks = {cell: "." if arena.is_floor(cell) else "#" for cell in game_map.cells()}
    # Closed portals are drawn only while a snake still reaches through one.
    links = (pair for s in arena.snakes if s.alive for pair in pairwise(s.body))
    is_parted = any(a != b and not arena.map.direction_between(a, b) for a, b in links)
    drawn_map = game_map if is_parted else arena.map
    for letter, one, other in drawn_map.portals:
        marks[one] = marks[other] = letter.replace("v", "Ω")
    marks.update((cell, kind.mark) for cell, kind in arena.items)
    for snake in arena.snakes:
        if snake.alive:
            for ahead, cell in pairwise(cell for cell, _ in groupby(snake.body)):
                way = drawn_map.direction_between(cell, ahead)
                marks[cell] = _ARROW_FOR[way or snake.heading]
            marks[snake.body[0]] = str(snake.index + 1)[-1]
    rows = ["".join(marks[x, y] for x in range(game_map.width)) for y in range(game_map.height)]
    return "\n".join([*rows, *facts.lines_for(arena, drawn_map)])


def as_code(arena: Arena) -> str:
    """A call of `position` that can be pasted into a test."""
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


def position(text: str, rules: Rules = MODES["duel"], seed: int = 0) -> Arena:
    """Return the arena that the text shows. A ValueError names the place and the cause."""
    lines = text.splitlines()
    stated = facts.Facts([line for line in lines if ":" in line])
    marks = _marks_of([row for line in lines if ":" not in line for row in line.split()])
    game_map = stated.without_stones(_map_of(marks, stated.wraps()))
    paths = _paths(marks, game_map)
    players = range(max([*paths, *stated.players], default=0) + 1)
    bodies = [stated.body(player, paths.get(player)) for player in players]
    anywhere = next(filter(game_map.is_floor, game_map.cells()), (0, 0))
    homes = [stated.home(p, paths.get(p, [anywhere])[0], game_map) for p in players]
    game_map = replace(game_map, spawns=tuple(homes), facing=(Direction.UP,) * len(homes))
    arena = Arena(game_map, rules, seed, bodies=bodies, food=marks.get(FOOD.mark, []))
    for kind in ITEM_KINDS:
        for cell in marks.get(kind.mark, []):
            arena.place(kind, cell)
    stated.apply_to(arena)
    restore_closed_rings(arena)
    return arena


def _marks_of(rows: list[str]) -> dict[str, list[Cell]]:
    """The cells that have each mark."""
    if not 1 <= len(rows) <= MAX_SIDE or len(rows[0]) > MAX_SIDE:
        raise ValueError(f"a picture is from 1x1 to {MAX_SIDE}x{MAX_SIDE}")
    marks: dict[str, list[Cell]] = {}
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {y + 1} has {len(row)} cells, not {len(rows[0])}")
        for x, mark in enumerate(row):
            if mark not in _MARKS:
                raise _error((x, y), f"{mark!r} is not a cell")
            marks.setdefault(mark, []).append((x, y))
    return marks


def _map_of(marks: dict[str, list[Cell]], wrap: bool) -> GameMap:
    portals = []
    for mark in _PORTAL_MARKS:
        if cells := marks.get(mark):
            if len(cells) != 2:
                raise _error(cells[-1], f"portal {mark} must stand exactly twice")
            portals.append(Portal(mark.replace("Ω", "v"), *cells))
    right, bottom = max(max(cells) for cells in marks.values())
    walls = frozenset(marks.get("#", ()))
    return GameMap(right + 1, bottom + 1, walls, portals=tuple(portals), wrap=wrap, name="Position")


def _paths(marks: dict[str, list[Cell]], game_map: GameMap) -> dict[int, list[Cell]]:
    """The cells of each player who is drawn, head first."""
    behind: dict[Cell, Cell] = {}
    for arrow, way in _ARROWS.items():
        for cell in marks.get(arrow, ()):
            if behind.setdefault(game_map.step(cell, way), cell) != cell:
                raise _error(cell, "two segments point at one cell")
    paths = {}
    for player, digit in enumerate(_HEADS):
        if heads := marks.get(digit):
            if len(heads) > 1:
                raise _error(heads[1], f"head {digit} stands more than once")
            path = paths[player] = [heads[0]]
            while path[-1] in behind:
                path.append(behind.pop(path[-1]))
    if behind:
        raise _error(min(behind.values()), "this segment leads to no head")
    return paths


def _error(cell: Cell, cause: str) -> ValueError:
    return ValueError(f"row {cell[1] + 1}, column {cell[0] + 1}: {cause}")
