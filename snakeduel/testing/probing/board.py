"""Finding an engine's edges: it may follow each case's size, or have a fixed board of any size."""

from enum import Enum, auto
from typing import NamedTuple

from snakeduel.arena.grid import Cell
from snakeduel.testing.probing.adapter import AdapterSlip
from snakeduel.testing.probing.rig import CannotPlay, Rig, Size

FARTHEST = 200  # cells that are walked in search of an edge
NO_EDGE = 1_000_000  # stands for a side that is longer than that
ROOM_PAST_THE_HEAD = 4  # cells, so that an engine which follows the case's size sees no edge


class Entry(Enum):
    """What happens to a snake that enters a column."""

    LIVES = auto()
    WRAPS = auto()
    FAILS = auto()  # it dies, now or on the next tick, or the engine cannot play the move


class Board(NamedTuple):
    """What has been found out about an engine's edges."""

    wrapping_axes: tuple[int, ...] = ()
    only_size: Size | None = None  # unless it follows the size of each case
    is_measured: bool = False  # it ignores the size of a case, and `only_size` is its own


def entry(rig: Rig, column: int, way: int = 1) -> Entry:
    """Enter a column and turn along it, so that a crash which is noticed late shows too."""
    try:
        game = rig.game([rig.line(column - way, way)], ["R D" if way == 1 else "L D"])
        course = rig.course(game)
    except CannotPlay:
        return Entry.FAILS
    if None in course:
        return Entry.FAILS
    if not rig.engine.tells_bodies:  # all that shows is whether it outlives the edge
        return Entry.LIVES if game.before.map.contains(rig.placed((column, 1))) else Entry.WRAPS
    columns = {body[0][rig.is_upright] for body in course if body}
    if columns == {column}:
        return Entry.LIVES
    return Entry.WRAPS if len(columns) == 1 and (columns == {0} or way == -1) else Entry.FAILS


def _keeps_to(rig: Rig, size: Size) -> Board | None:
    """Return the board if the right and bottom edges are where a case of this size has them."""
    axes = []
    for axis, side in enumerate(size):
        turned = rig.but(size=size).along(axis)
        beyond = entry(turned, side)
        if entry(turned, side - 1) is not Entry.LIVES or beyond is Entry.LIVES:
            return None
        if beyond is Entry.WRAPS:
            axes.append(axis)
    return Board(tuple(axes))


def _first_edge(rig: Rig, axis: int) -> tuple[int, Entry]:
    """Walk along cases that are always large enough, so that only a fixed edge can stop a snake."""
    for column in range(rig.length + 1, FARTHEST):
        size = list(rig.size)
        size[axis] = max(size[axis], column + ROOM_PAST_THE_HEAD)
        if (found := entry(rig.but(size=tuple(size)).along(axis), column)) is not Entry.LIVES:
            return column, found
    return NO_EDGE, Entry.LIVES


def _after_a_walk(rig: Rig, column: int, keys: str) -> list[Cell] | None:
    """Return the snake's last body, or None if it dies or the engine cannot play the walk."""
    try:
        return rig.course(rig.game([rig.line(column, 1 if keys[0] == "R" else -1)], [keys]))[-1]
    except CannotPlay:
        return None


def _follows_roughly(rig: Rig) -> bool:
    """Whether the edges move with the size of the case, although they are a cell or two out."""
    for axis in 0, 1:
        side = rig.size[axis]
        larger = rig.but(size=(rig.size[0] + 9, rig.size[1] + 9)).along(axis)
        if entry(larger, side + 3) is not Entry.LIVES:
            return False
    for axis in 0, 1:
        side = rig.size[axis]
        turned = rig.along(axis)
        if any(entry(turned, column) is not Entry.LIVES for column in (side - 1, side)):
            return True
        if rig.engine.play and not _after_a_walk(turned, side - 1, "R - - - -"):
            return True
    return False


def _check_the_first_cell(rig: Rig) -> None:
    for axis, name in enumerate(("column", "row")):
        turned = rig.along(axis)
        if entry(turned, 0, way=-1) is not Entry.LIVES and entry(turned, 1, way=-1) is Entry.LIVES:
            raise AdapterSlip(
                f"A snake moved into {name} 0, which is floor, and did not live there.",
                "Your engine seems to count cells from 1, or to have a border of wall. Here the "
                "first cell of floor is [0, 0], so add 1 on the way in, and subtract 1 on the way "
                f"out. If your players see {name} 0 as floor, then its edge is a cell too near.",
            )


def _check_the_corner(rig: Rig) -> None:
    def goes_far_below_0(turned: Rig) -> bool:
        body = _after_a_walk(turned, 0, "L - - -")
        return bool(body and body[0][turned.is_upright] == -4)

    if rig.engine.play and all(goes_far_below_0(rig.along(axis)) for axis in (0, 1)):
        raise AdapterSlip(
            "A snake lived on at x = -4, and another at y = -4.",
            "Your engine seems to count cells from the middle of its board. Here [0, 0] is the top "
            "left corner, so shift each cell on the way in and on the way out. If it does count "
            "from that corner, then it has no left or top edge.",
        )


def find_board(rig: Rig, is_size_known: bool) -> Board:
    """Find out where the engine's edges are, and whether they wrap.

    If the edges follow the size of a case but are misplaced, return an empty Board, so that the
    laws will show the mistake.
    """
    width, height = rig.size
    if is_size_known:
        if not (board := _keeps_to(rig, rig.size)):
            _check_the_first_cell(rig)
        return (board or Board())._replace(only_size=rig.size)
    if _keeps_to(rig, (width + 1, height + 3)) and (board := _keeps_to(rig, (width + 2, height))):
        return board
    if _keeps_to(rig, (width + 2, height + 2)) and (board := _keeps_to(rig, rig.size)):
        return board._replace(only_size=rig.size)  # it has square boards only
    _check_the_first_cell(rig)
    if _follows_roughly(rig):
        return Board()
    edges = [_first_edge(rig, axis) for axis in (0, 1)]
    size = edges[0][0], edges[1][0]
    if NO_EDGE not in size:
        _check_the_corner(rig)
    axes = tuple(axis for axis, (_, found) in enumerate(edges) if found is Entry.WRAPS)
    return Board(axes, size, is_measured=True)
