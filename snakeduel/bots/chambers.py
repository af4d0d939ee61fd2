"""How much of a region a snake can really use.

A region falls into chambers, made of overlapping 2x2 squares, and the corridors between them. A
snake that leaves a chamber by a corridor cannot come back, so only the best chain of them counts.
"""

from snakeduel.bots.terrain import Terrain

CELL = 100  # the worth of a cell in open ground, and the unit of every score
# Ground with more links between its cells leaves more choices, and is filled with less waste.
_BARE_CELL, _LINK = 22, 39
_CORRIDOR = _BARE_CELL + _LINK
_DEEPEST = 150


def open_worth(cells: int, stride: int) -> int:
    links = (cells & cells >> 1).bit_count() + (cells & cells >> stride).bit_count()
    return _BARE_CELL * cells.bit_count() + _LINK * links


def usable(terrain: Terrain, head: int, region: int, sealed: bool) -> int:
    """The worth of the best chain of chambers. If `sealed`, it is the cells that can be filled."""
    stride, spread, dark = terrain.stride, terrain.spread, terrain.dark
    pairs = region & region >> 1
    squares = pairs & pairs >> stride
    corridor = CELL if sealed else _CORRIDOR
    left = region

    def beyond(exits: int, depth: int) -> int:
        nonlocal left, squares
        best = 0
        while exits := exits & left:
            cell = exits & -exits
            exits ^= cell
            pair = cell | cell >> 1
            if front := (pair | pair >> stride) & squares:
                before = squares
                while front:
                    squares ^= front
                    front = (front << 1 | front >> 1 | front << stride | front >> stride) & squares
                chamber = before ^ squares
                chamber |= chamber << 1
                chamber = (chamber | chamber << stride) & left
                if sealed:  # a path alternates colours, starting with that of `cell`
                    alike = (chamber & dark if cell & dark else chamber & ~dark).bit_count()
                    worth = CELL * min(2 * alike, 2 * (chamber.bit_count() - alike) + 1)
                else:
                    worth = open_worth(chamber, stride) + _LINK
            else:
                chamber, worth = cell, corridor
            left ^= chamber
            if depth < _DEEPEST and (onward := spread(chamber) & left):
                worth += beyond(onward, depth + 1)
            if worth > best:
                best = worth
        return best

    return beyond(spread(head), 0)
