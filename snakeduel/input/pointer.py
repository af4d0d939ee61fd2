"""Mouse input as the screens see it. The display works out what the pointer is over."""

from enum import Enum, auto
from typing import NamedTuple

from snakeduel.arena.grid import Cell

Target = tuple[Cell | None, int | None, int | None]  # the last three fields of a Pointer


class Action(Enum):
    """What a button is doing. A wheel arrives as the Up and Down keys."""

    PRESS = auto()
    DRAG = auto()


class Pointer(NamedTuple):
    """A press or a drag, over a cell of the board, a line of the panel or a span of the footer."""

    action: Action
    is_right: bool = False
    cell: Cell | None = None
    line: int | None = None
    button: int | None = None
