"""How much of a region a snake can really use.

A region falls into chambers that meet at single cells. A snake that passes such a cell cannot come
back, so only the best chain of chambers counts. They are found by a depth-first walk whose steps
are whole rooms (overlapping 2x2 squares) and corridor cells, which keeps it to a few floods.
"""

from snakeduel.bots.built_in.terrain import Terrain

CELL = 100  # the worth of a cell in open ground, and the unit of every score
# Ground with more links between its cells leaves more choices, and is filled with less waste.
_BARE_CELL = 22
_LINK = 39
_PASSING = 4 * CELL  # the worth of a chamber that the snake only hurries through
_DEEPEST = 300


def open_worth(cells: int, stride: int) -> int:
    links = (cells & cells >> 1).bit_count() + (cells & cells >> stride).bit_count()
    return _BARE_CELL * cells.bit_count() + _LINK * links


def usable(terrain: Terrain, head: int, region: int, border: int = 0) -> int:
    """Return the worth of the best chain of chambers that `head` can enter.

    `border` holds the cells where the region meets a rival's. Without a border, the result measures
    the cells that can be filled.
    """
    stride = terrain.stride
    spread = terrain.spread
    dark = terrain.dark
    pairs = region & region >> 1
    squares = pairs & pairs >> stride
    left = region

    def explore(room: int, behind: int, depth: int) -> tuple[int, int, int]:
        """Return the room's chamber, and the best worth beyond each of two kinds of exit.

        In a sealed region, the kinds are exits from dark and from light checkerboard cells.
        Otherwise they are exits to uncontested and to contested ground.
        """
        nonlocal left, squares
        chamber = room
        exits = spread(room)
        behind |= room
        best_first = best_second = 0
        while depth < _DEEPEST and (exits := exits & left):
            entry = part = exits & -exits
            pair = entry | entry >> 1
            if front := (pair | pair >> stride) & squares:
                before = squares
                while front:
                    squares ^= front
                    front = (front << 1 | front >> 1 | front << stride | front >> stride) & squares
                part = before ^ squares
                part |= part << 1
                part = (part | part << stride) & left
            left ^= part
            part, first, second = explore(part, behind, depth + 1)
            door = spread(part) & behind
            if door & door - 1:  # there are two ways in, so it is part of this chamber
                chamber |= part
            elif border:
                # The rival would take contested ground while we filled the chambers on the way, so
                # those count only as passed through.
                worth = open_worth(part, stride) + _LINK
                hurried = second and second + min(worth, _PASSING)
                worth += first
                first, second = (0, max(worth, hurried)) if part & border else (worth, hurried)
            else:
                if entry & dark:
                    worth = _fillable(part & dark, part & ~dark, first, second)
                else:
                    worth = _fillable(part & ~dark, part & dark, second, first)
                first, second = (worth, 0) if door & dark else (0, worth)
            if first > best_first:
                best_first = first
            if second > best_second:
                best_second = second
        return chamber, best_first, best_second

    return max(explore(head, 0, 0)[1:])


def _fillable(alike: int, unlike: int, beyond_alike: int, beyond_unlike: int) -> int:
    """Return the worth of the longest path through a chamber and beyond.

    A path alternates checkerboard colours, so its length depends on whether it ends on the colour
    that it began on. `alike` holds the cells of that colour, and `unlike` the others.
    """
    first = alike.bit_count()
    second = unlike.bit_count()
    return max(
        CELL * (2 * min(first - 1, second) + 1) + beyond_alike,
        CELL * 2 * min(first, second) + beyond_unlike,
    )
