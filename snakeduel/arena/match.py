"""A match: players, their direction locks, and rounds until one has won enough."""

from dataclasses import dataclass

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Direction, GameMap
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import Rules
from snakeduel.arena.steering import DirectionLock

HUMAN = "human"
REMOTE = "remote"


@dataclass
class Seat:
    name: str
    spec: str = HUMAN  # HUMAN, REMOTE, or a bot
    wins: int = 0
    present: bool = True
    earlier_points: int = 0  # from before this round; they count towards a party level

    @property
    def is_bot(self) -> bool:
        return self.spec not in (HUMAN, REMOTE)


class Match:
    def __init__(
        self,
        game_map: GameMap,
        rules: Rules,
        seats: list[Seat],
        *,
        seed: int = 0,
        wins_needed: int = 1,
        strict: bool = False,
    ) -> None:
        self.rules = rules
        self.seats = seats
        self.wins_needed = wins_needed
        self.strict = strict
        self.round = 1
        self._begin(game_map, seed)

    def _begin(self, game_map: GameMap, seed: int) -> None:
        self.resume(Recording(game_map, self.rules, seed, [seat.name for seat in self.seats]))

    def resume(self, recording: Recording) -> None:
        """Make the recorded round the current one, at its last tick."""
        self.recording = recording
        self.arena = recording.play_through()
        self.locks = [DirectionLock(snake.heading, self.strict) for snake in self.arena.snakes]

    def next_round(self, new_map: GameMap | None = None) -> None:
        """Everyone moves on one spawn, on the same map or a new one."""
        players = len(self.seats)
        if new_map:
            rotated = new_map.with_sides_rotated(players, self.round)
        else:
            rotated = self.arena.map.with_sides_rotated(players, 1)
        self.round += 1
        self._begin(rotated, self.recording.seed + 1)

    def rematch(self, new_map: GameMap | None = None) -> None:
        for seat in self.seats:
            seat.wins = 0
        self.next_round(new_map)
        self.round = 1

    def command(self, player: int, move: Direction) -> None:
        """Take a bot's move as it is: unlike a key, it can reverse a snake into its neck."""
        self.locks[player].turns = [move]

    def step(self, elapsed_ms: int | None = None) -> list[Event]:
        arena = self.arena
        if arena.outcome:
            return []
        elapsed_ms = arena.tick_ms if elapsed_ms is None else elapsed_ms
        moves = [lock.take() for lock in self.locks]
        absent = [player for player, seat in enumerate(self.seats) if not seat.present]
        self.recording.append(moves, elapsed_ms, absent)
        events = arena.step(moves, elapsed_ms=elapsed_ms, absent=absent)
        for event in events:
            if event.what is EventKind.RESPAWNED and event.player is not None:
                heading = arena.snakes[event.player].heading
                self.locks[event.player] = DirectionLock(heading, self.strict)
        self._credit_winner()
        return events

    def stop(self) -> None:
        if not self.arena.outcome:
            self.arena.stop()
            self.recording.stopped = True
            self._credit_winner()

    def _credit_winner(self) -> None:
        if self.arena.outcome and self.arena.outcome.winner is not None:
            self.seats[self.arena.outcome.winner].wins += 1

    @property
    def single_round(self) -> bool:
        return self.rules.solitary or self.rules.endless

    @property
    def over(self) -> bool:
        if not self.arena.outcome:
            return False
        return self.single_round or any(seat.wins >= self.wins_needed for seat in self.seats)
