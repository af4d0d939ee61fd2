"""The things that lie on the floor."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from snakeduel.arena.grid import Cell

if TYPE_CHECKING:
    from snakeduel.arena.arena import Arena
    from snakeduel.arena.snake import Snake


class ItemKind(NamedTuple):
    """A kind of item. The stage that places it also defines it."""

    name: str
    mark: str  # in a position drawn as text
    # What it does to each snake whose head lands on it. It returns the points that it is worth.
    effect: Callable[[Arena, Snake], int]


class Items:
    """The one table of what lies where. A cell holds at most one item."""

    __slots__ = ("cells",)

    def __init__(self) -> None:
        self.cells: dict[ItemKind, set[Cell]] = {}

    def __iter__(self) -> Iterator[tuple[Cell, ItemKind]]:
        return ((cell, kind) for kind, cells in self.cells.items() for cell in cells)

    def of(self, kind: ItemKind) -> set[Cell]:
        if kind not in self.cells:
            self.cells[kind] = set()
        return self.cells[kind]

    def copy(self) -> Items:
        twin = Items()
        twin.cells = {kind: cells.copy() for kind, cells in self.cells.items()}
        return twin
