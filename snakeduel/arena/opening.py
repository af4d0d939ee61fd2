"""A position that a recording starts from, in place of a map's spawns."""

from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.free_cells import FreeCells
from snakeduel.arena.grid import Cell
from snakeduel.arena.rules import Rules


class Opening(NamedTuple):
    """An arena as text, with the state of chance if its seed alone would give other food."""

    text: str
    generator: tuple[int, ...] = ()  # the words of Python's Mersenne Twister, and its index
    free: tuple[Cell, ...] = ()  # in the order that is drawn from

    @classmethod
    def of(cls, arena: Arena) -> "Opening":
        first = arena.copy()
        first.tick = 0
        for snake in first.snakes:
            snake.since -= arena.tick
            snake.next_growth -= arena.tick
        plain = cls(str(first))
        fresh = plain.arena(arena.rules, arena.seed)
        if fresh.rng.getstate() == arena.rng.getstate() and [*fresh.free] == [*arena.free]:
            return plain
        return cls(plain.text, arena.rng.getstate()[1], tuple(arena.free))

    def arena(self, rules: Rules, seed: int) -> Arena:
        from snakeduel.arena.notation import position

        arena = position(self.text, rules, seed)
        if self.generator:
            taken = {*arena.occupants, *(cell for cell, _ in arena.items)}
            usable = {cell for cell in self.free if arena.is_floor(cell) and cell not in taken}
            if len(usable) != len(self.free):
                raise ValueError("its free cells are not all free")
            arena.rng.setstate((3, self.generator, None))
            arena.free = FreeCells(self.free)
        return arena
