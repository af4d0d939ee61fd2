"""What every kind of item declares."""

from collections.abc import Callable
from typing import NamedTuple

from snakeduel.arena.snake import Snake
from snakeduel.arena.state import Stage, State, Tick


class ItemKind(NamedTuple):
    """All that the rules know about one kind of item. It sets only the parts that it needs."""

    name: str
    mark: str  # its character in the text notation for positions
    # Runs at once for each head that lands on it, even a dying one, and returns the points.
    on_contact: Callable[[State, Snake], int] | None = None

    # The rest is for pickups.
    # Runs once everyone has moved, if the taker is alive, so the order of players never matters.
    effect: Callable[[State, Tick, Snake], None] | None = None
    # Makes it a pickup that is held. It runs when its holder uses it, before anyone moves.
    on_use: Callable[[State, Tick, Snake], None] | None = None
    # Returns whether this kind may be the next pickup to appear.
    is_offered: Callable[[State], bool] | None = None
    # Its keys in `Snake.effects`. Copies, the notation and bots' messages all carry them.
    counters: tuple[str, ...] = ()
    # A stage that runs after each move, a dash's too, and before collisions are found.
    after_moving: Stage | None = None
    # A stage that runs once a tick, after the usual move and before its cuts and collisions.
    before_collisions: Stage | None = None
    # A stage that runs near the end of each tick.
    upkeep: Stage | None = None
