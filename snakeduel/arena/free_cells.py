"""The empty cells, indexed so that adding, removing and drawing one take constant time."""

from collections.abc import Iterable, Iterator
from itertools import count
from random import Random

from snakeduel.arena.chance import below
from snakeduel.arena.grid import Cell


class FreeCells:
    """The floor cells with nothing on them, in an order that replays depend on."""

    __slots__ = ("_cells", "_doors", "_places")

    def __init__(self, cells: Iterable[Cell], doors: frozenset[Cell] = frozenset()) -> None:
        self._doors = doors  # these are never free, so nothing is placed on one
        self._cells = [cell for cell in cells if cell not in doors] if doors else list(cells)
        self._places = dict(zip(self._cells, count()))

    def __len__(self) -> int:
        return len(self._cells)

    def __contains__(self, cell: object) -> bool:
        return cell in self._places

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._cells)

    def copy(self) -> "FreeCells":
        twin = FreeCells((), self._doors)
        twin._cells = self._cells.copy()
        twin._places = self._places.copy()
        return twin

    def exchange(self, freed: Iterable[Cell] = (), taken: Iterable[Cell] = ()) -> None:
        """Add the `freed` cells, then remove the `taken` ones.

        Both are sorted first, so that later random draws do not depend on the order of the players.
        """
        cells = self._cells
        places = self._places
        if self._doors:
            freed = [cell for cell in freed if cell not in self._doors]
        for cell in sorted(freed):
            places[cell] = len(cells)
            cells.append(cell)
        for cell in sorted(taken):
            place = places.pop(cell, None)
            if place is not None:
                last = cells.pop()
                if place < len(cells):
                    cells[place] = last
                    places[last] = place

    def draw(self, rng: Random) -> Cell:
        return self._cells[below(rng, len(self._cells))]
