"""Pickups: one at a time, placed about equally far from all heads.

One takes effect once everyone has moved, if its taker is alive. So no order of the players matters.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.free_cells import below
from snakeduel.arena.grid import Cell
from snakeduel.arena.items import ItemKind
from snakeduel.arena.snake import Snake
from snakeduel.arena.stages.closing import marked_cells
from snakeduel.arena.stages.move import shed
from snakeduel.arena.stages.stones import STONE_CELLS
from snakeduel.arena.tick import Tick

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena

SHORTEST_CUT = 3
NEAREST = 4  # steps from a head, where there is a choice
# Walking a larger board would hold up the tick, so there some cells are tried as the crow flies.
MOST_CELLS_WALKED = 3000
CELLS_TRIED = 300


def _no_points(arena: Arena, snake: Snake) -> int:
    return 0


LIFE = ItemKind("life", "+", _no_points)
SCISSORS = ItemKind("scissors", "%", _no_points)
STONE = ItemKind("stone", "@", _no_points)
PICKUPS = (LIFE, SCISSORS, STONE)


def use_pickups(arena: Arena, tick: Tick) -> None:
    taken = [(e.item, e.player) for e in tick.events if e.what is EventKind.TOOK]
    for item, player in taken:
        if player is None or not (taker := arena.snakes[player]).alive:
            continue
        if item == LIFE.name:
            taker.spare_lives += 1
        elif item == STONE.name:
            taker.stones_left = STONE_CELLS
        elif item == SCISSORS.name:
            _cut_rivals(arena, tick, taker)


def _cut_rivals(arena: Arena, tick: Tick, taker: Snake) -> None:
    cleared = []
    for rival in arena.snakes:
        if rival.alive and rival is not taker:
            length = len(rival.body)
            for cell in shed(arena, rival, min(length // 2, length - SHORTEST_CUT)):
                cleared.append(cell)
                tick.events.append(Event(EventKind.SHED, cell, rival.index))
    arena.free.exchange(filter(arena.is_floor, cleared))


def place_pickup(arena: Arena, tick: Tick) -> None:
    if any(arena.items.of(kind) for kind in PICKUPS):
        arena.counts["pickup_seen_ms"] = arena.clock_ms
        return
    is_due = arena.clock_ms >= arena.counts["pickup_seen_ms"] + 1000 * arena.rules.pickup_after
    heads = [snake.body[0] for snake in arena.snakes if snake.alive]
    if is_due and heads and arena.free and not any(snake.returning for snake in arena.snakes):
        arena.counts["pickup_seen_ms"] = arena.clock_ms
        if cells := _fairest_cells(arena, heads):
            # A store of lives would decide the round, so none is offered while anyone has one.
            kinds = (SCISSORS, STONE) if any(s.spare_lives for s in arena.snakes) else PICKUPS
            kind = kinds[below(arena.rng, len(kinds))]
            tick.events.append(arena.place(kind, cells[below(arena.rng, len(cells))]))


def _fairest_cells(arena: Arena, heads: list[Cell]) -> list[Cell]:
    steps: list[Mapping[Cell, int]]
    if len(arena.free) <= MOST_CELLS_WALKED:
        cells = set(arena.free)
        steps = [arena.map.distances([head]) for head in heads]
    else:
        cells = {arena.free.draw(arena.rng) for _ in range(CELLS_TRIED)}
        steps = [{c: abs(c[0] - x) + abs(c[1] - y) for c in cells} for x, y in heads]
    unfairness = {}
    for cell in cells.intersection(*steps) - marked_cells(arena):
        distances = [from_head[cell] for from_head in steps]
        unfairness[cell] = max(distances) - min(distances) + max(0, NEAREST - min(distances))
    least = min(unfairness.values(), default=0)
    return sorted(cell for cell, value in unfairness.items() if value == least)
