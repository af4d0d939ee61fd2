"""Undo and redo for a map. A step keeps only the cells that it changed."""

from dataclasses import replace
from typing import NamedTuple

from snakeduel.arena.grid import Cell, GameMap


def _difference(one: frozenset[Cell], other: frozenset[Cell]) -> frozenset[Cell]:
    return (one - other) | (other - one)  # `^` would keep a table as large as a whole set


def _without_cells(game_map: GameMap) -> GameMap:
    return replace(game_map, walls=frozenset(), shut_doors=frozenset(), open_doors=frozenset())


class _Step(NamedTuple):
    """The way from one map to another."""

    walls: frozenset[Cell]  # the cells that are a wall in only one of the two
    shut_doors: frozenset[Cell]
    open_doors: frozenset[Cell]
    rest: GameMap  # the destination, with none of those three sets

    @classmethod
    def between(cls, start: GameMap, end: GameMap) -> "_Step":
        return cls(
            _difference(start.walls, end.walls),
            _difference(start.shut_doors, end.shut_doors),
            _difference(start.open_doors, end.open_doors),
            _without_cells(end),
        )

    def taken_from(self, start: GameMap) -> GameMap:
        return replace(
            self.rest,
            walls=start.walls ^ self.walls,
            shut_doors=start.shut_doors ^ self.shut_doors,
            open_doors=start.open_doors ^ self.open_doors,
        )


class History:
    """A map, with the ways back to its earlier states and forward again."""

    def __init__(self, game_map: GameMap) -> None:
        self.map = game_map
        self._before_stroke: GameMap | None = None  # while changes are joined into one step
        self._back: list[_Step] = []
        self._forward: list[_Step] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._back or self._before_stroke)

    def change(self, game_map: GameMap, joins_stroke: bool = False) -> None:
        """Replace the map. Changes that join a stroke are undone together."""
        if game_map == self.map:
            return
        if not joins_stroke:
            self.end_stroke()
        self._before_stroke = self._before_stroke or self.map
        self._forward.clear()
        self.map = game_map
        if not joins_stroke:
            self.end_stroke()

    def end_stroke(self) -> None:
        if self._before_stroke:
            self._back.append(_Step.between(self.map, self._before_stroke))
            self._before_stroke = None

    def cancel_stroke(self) -> None:
        """Undo the stroke that is being made, if it has changed anything. It can be redone."""
        if self._before_stroke:
            self.undo()

    def undo(self) -> None:
        self._travel(self._back, self._forward)

    def redo(self) -> None:
        self._travel(self._forward, self._back)

    def _travel(self, source: list[_Step], destination: list[_Step]) -> None:
        self.end_stroke()
        if source:
            step = source.pop()
            destination.append(step._replace(rest=_without_cells(self.map)))
            self.map = step.taken_from(self.map)
