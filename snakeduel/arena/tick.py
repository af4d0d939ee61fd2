"""What the stages of one step pass to each other."""

from collections.abc import Container, Sequence

from snakeduel.arena.events import Event
from snakeduel.arena.grid import Cell, Direction
from snakeduel.arena.snake import Death, Snake


class Tick:
    """One step in progress: its inputs, and what the stages so far have found."""

    __slots__ = ("absent", "deaths", "elapsed_ms", "events", "movers", "moves", "vacated")

    def __init__(
        self, moves: Sequence[Direction | None], elapsed_ms: int, absent: Container[int]
    ) -> None:
        self.moves = moves
        self.elapsed_ms = elapsed_ms
        self.absent = absent
        self.movers: list[Snake] = []
        self.vacated: dict[Cell, Snake] = {}  # what tails have left, and whose they were
        self.deaths: dict[int, Death] = {}  # by player
        self.events: list[Event] = []
