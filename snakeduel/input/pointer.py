"""Mouse input as the screens see it. The display works out what the pointer is over."""

from enum import Enum, auto
from typing import NamedTuple

from snakeduel.arena.grid import Cell
from snakeduel.input.keys import Key

Target = tuple[Cell | None, int | None, str]  # the last three fields of a Pointer

_KEYS_IN_HINTS = {
    "Enter": "enter",
    "Esc": "escape",
    "Tab": "tab",
    "Space": "space",
    "Del": "delete",
    "Delete": "delete",
    "F2": "f2",
    "→": "right",
    "←→": "right",
}


class Action(Enum):
    """What a mouse button is doing. The wheel is not here, since it arrives as Up and Down keys."""

    PRESS = auto()
    DRAG = auto()
    RELEASE = auto()


class Pointer(NamedTuple):
    """What a mouse button does, and what the pointer is over."""

    action: Action
    is_right: bool = False
    cell: Cell | None = None  # the board's cell under the pointer
    line: int | None = None  # the panel's line under the pointer
    words: str = ""  # one piece of the footer or of that line, such as "Esc back"

    @property
    def hinted_key(self) -> Key | None:
        """The key that the words name, if this is a click on a hint such as "Tab edit"."""
        name, _, purpose = self.words.partition(" ")
        if self.action is not Action.PRESS or self.is_right or not purpose:
            return None
        if name in _KEYS_IN_HINTS:
            return Key(_KEYS_IN_HINTS[name])
        return Key(name.lower()) if len(name) == 1 and not name.isdigit() else None
