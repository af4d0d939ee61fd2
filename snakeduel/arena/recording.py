"""A round stored as its inputs. Map, rules, seed and moves give the same game everywhere."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.events import Event
from snakeduel.arena.free_cells import FreeCells
from snakeduel.arena.grid import BY_LETTER, Cell, Direction, GameMap
from snakeduel.arena.rules import Rules


class Opening(NamedTuple):
    """A starting position as text, plus the random state if the seed alone cannot restore it."""

    text: str
    generator: tuple[int, ...] = ()  # the words of Python's Mersenne Twister, and its index
    free: tuple[Cell, ...] = ()  # in the order that random draws index them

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
        from snakeduel.arena.position import stored_position

        arena = stored_position(self.text, rules, seed)
        if self.generator:
            taken = {*arena.occupants, *(cell for cell, _ in arena.items)}
            usable = {cell for cell in self.free if arena.is_floor(cell) and cell not in taken}
            if len(usable) != len(self.free):
                raise ValueError("its list of free cells has a repeat, or a cell that is not empty")
            arena.rng.setstate((3, self.generator, None))
            arena.free = FreeCells(self.free, arena.map.doors)
        return arena


class Handover(NamedTuple):
    """After `tick`, someone else has the seat. They start with no points."""

    tick: int
    seat: int
    name: str

    def apply(self, arena: Arena) -> None:
        arena.snakes[self.seat].points = 0


class Forfeit(NamedTuple):
    """After `tick`, the seat can no longer win the round."""

    tick: int
    seat: int

    def apply(self, arena: Arena) -> None:
        arena.snakes[self.seat].forfeited = True


class RespawnMark(NamedTuple):
    """After `tick`, the seat's dead snake is to come back on this cell."""

    tick: int
    seat: int
    x: int
    y: int

    def apply(self, arena: Arena) -> None:
        arena.snakes[self.seat].respawn_at = self.x, self.y


SeatChange = Handover | Forfeit | RespawnMark


@dataclass
class Recording:
    """Everything needed to replay a round: its start, and the inputs of each tick.

    Every change to the round's arena must be recorded here, or a replay will not match the round.
    """

    map: GameMap
    rules: Rules
    seed: int
    names: list[str]  # at the start
    # One letter of UDLR a tick for each player, in lower case while that player is absent.
    moves: list[bytearray] = field(default_factory=list)
    # (first tick, milliseconds a tick) for each stretch of play at one speed.
    pace: list[tuple[int, int]] = field(default_factory=list)
    stopped: bool = False  # the players or a referee ended the round after its last move
    seat_changes: list[SeatChange] = field(default_factory=list)  # in order
    opening: Opening | None = None
    spare_lives: list[int] = field(default_factory=list)  # empty if nobody has any
    # The players who ask to dash, by tick.
    dashes: dict[int, list[int]] = field(default_factory=dict)
    uses: dict[int, list[int]] = field(default_factory=dict)  # and those who use a pickup
    teams: list[int] = field(default_factory=list)  # empty if each plays alone
    # The remaining fields have no effect on the game.
    missed: dict[int, list[int]] = field(default_factory=dict)  # a seat's unanswered turns
    move_ms: int = 0  # the time for a move, if it was not the tick
    colours: tuple[int, ...] = ()  # of the snakes, as in `View.colours`

    def __post_init__(self) -> None:
        self.moves = self.moves or [bytearray() for _ in self.names]

    @property
    def ticks(self) -> int:
        return len(self.moves[0])

    def start(self) -> Arena:
        if self.opening:
            arena = self.opening.arena(self.rules, self.seed)
        else:
            players = len(self.names)
            lives = self.spare_lives
            arena = Arena(
                self.map, self.rules, self.seed, players, spare_lives=lives, teams=self.teams
            )
        self._between_ticks(arena)
        return arena

    def names_at(self, tick: int) -> list[str]:
        names = list(self.names)
        for change in self.seat_changes:
            if isinstance(change, Handover) and change.tick <= tick:
                names[change.seat] = change.name
        return names

    def append(
        self,
        moves: Sequence[Direction],
        elapsed_ms: int,
        absent: Container[int],
        dashers: Sequence[int] = (),
        users: Sequence[int] = (),
    ) -> None:
        if users:
            self.uses[self.ticks] = list(users)
        if dashers:
            self.dashes[self.ticks] = list(dashers)
        if not self.pace or self.pace[-1][1] != elapsed_ms:
            self.pace.append((self.ticks, elapsed_ms))
        for player, move in enumerate(moves):
            self.moves[player].append(ord(move.letter.lower() if player in absent else move.letter))

    def duration_ms(self, tick: int) -> int:
        """How long the game waited before it moved on from `tick`."""
        stretch = bisect_right(self.pace, tick, key=lambda change: change[0])
        return self.pace[stretch - 1][1] if stretch else self.rules.tick_ms

    def has_more(self, arena: Arena) -> bool:
        return arena.tick < self.ticks and not arena.outcome

    def left_over(self, arena: Arena) -> int:
        """Return how many ticks are recorded after the round's end. Only an edited file has any."""
        return self.ticks - arena.tick if arena.outcome else 0

    def advance(self, arena: Arena) -> list[Event]:
        """Play the arena's next recorded tick."""
        letters = [chr(log[arena.tick]) for log in self.moves]
        events = arena.step(
            [BY_LETTER[letter.upper()] for letter in letters],
            elapsed_ms=self.duration_ms(arena.tick),
            absent=[player for player, letter in enumerate(letters) if letter.islower()],
            dash=self.dashes.get(arena.tick, ()),
            use=self.uses.get(arena.tick, ()),
        )
        self._between_ticks(arena)
        return events

    def _between_ticks(self, arena: Arena) -> None:
        first = bisect_left(self.seat_changes, arena.tick, key=attrgetter("tick"))
        last = bisect_right(self.seat_changes, arena.tick, key=attrgetter("tick"))
        for change in self.seat_changes[first:last]:
            change.apply(arena)
        if self.stopped and arena.tick == self.ticks:
            arena.stop()

    def play_through(self) -> Arena:
        arena = self.start()
        while self.has_more(arena):
            self.advance(arena)
        return arena


def turns_by_seat(presses: dict[int, list[int]], seats: int) -> list[list[int]]:
    """Turn a recording's `dashes` or `uses` into a list of turns for each seat."""
    return [[turn for turn in sorted(presses) if seat in presses[turn]] for seat in range(seats)]
