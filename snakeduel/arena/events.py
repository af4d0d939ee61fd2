"""What `Arena.step` reports."""

from enum import StrEnum
from typing import NamedTuple

from snakeduel.arena.grid import Cell


class EventKind(StrEnum):
    """The things that can happen on a tick, besides snakes moving."""

    TOOK = "took"  # a snake took an item
    DIED = "died"
    RESPAWNED = "respawned"
    PLACED = "placed"  # an item appeared
    REMOVED = "removed"  # an item went without being taken
    DASHED = "dashed"  # the extra move, onto this cell
    SHED = "shed"  # a tail left this cell early, because of a dash or scissors
    MARKED = "marked"  # this cell or door is about to close
    WALLED = "walled"  # this cell became wall, from a closing ring, a stone or a door
    OPENED = "opened"  # a stone has gone, or a door has opened
    USED = "used"  # a snake used the pickup that it held
    FLEW = "flew"  # a drop of spit passed over this cell
    HIT = "hit"  # this player's bite or spit struck here; the next event says whom it cut
    CUT = "cut"  # this player was cut here
    SEVERED = "severed"  # a cut took this cell from the player


class Event(NamedTuple):
    """One thing that happened during a tick. `Arena.step` returns a list of these.

    `what` is the kind of event, which equals a string such as "took" or "died", and `cell` is where
    it happened. docs/rules.md lists the kinds. `player` is the index of the snake and `item` is the
    name of the item, and each is None where it does not apply.

    >>> from snakeduel.testing import position
    >>> arena = position(">1*.")
    >>> (event,) = arena.step([None])
    >>> event.what == "took", event.cell, event.player, event.item
    (True, (2, 0), 0, 'food')

    An ordinary move is not an event:

    >>> arena.step([None])
    []
    """

    what: EventKind
    cell: Cell
    player: int | None = None
    item: str | None = None
