"""What each seat has asked for, and has not yet been played: turns, dashes and uses."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from snakeduel.arena.arena import Arena
from snakeduel.arena.direction_lock import DirectionLock
from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Direction
from snakeduel.arena.items.bite import BITE, is_biting
from snakeduel.arena.items.flip import FLIP, heading_after_flip
from snakeduel.arena.stages.dash import SHORTEST_DASHER
from snakeduel.match.foresight import crashes, room, turns_from

MOST_WAITING_DASHES = 8


class Orders(NamedTuple):
    """The inputs of one tick."""

    moves: list[Direction]
    dashers: list[int]
    users: list[int]


class WaitingInputs(NamedTuple):
    """All that one seat has waiting, for a save."""

    turns: Sequence[Direction] = ()
    dashes: int = 0
    is_using: bool = False
    turns_after_flip: Sequence[Direction] = ()
    bumps_used: int = 0


class Inputs:
    """The waiting inputs of one round."""

    def __init__(self, arena: Arena, strict: bool) -> None:
        self._arena = arena
        self._strict = strict
        self._locks = [DirectionLock(snake.heading, strict) for snake in arena.snakes]
        self._dashes: Counter[int] = Counter()
        self._users: set[int] = set()
        self.bumps_used: Counter[int] = Counter()
        # A turn that is pressed after a flip is meant for the snake's other end.
        self._locks_after_flip: dict[int, DirectionLock] = {}
        self.first_moves: dict[int, Direction] = {}  # of snakes whose respawn is marked

    def _lock_for_keys(self, seat: int) -> DirectionLock:
        return self._locks_after_flip.get(seat, self._locks[seat])

    def intended(self, seat: int) -> Direction:
        """Return where a seat means to go, once any flip and all its waiting turns are made."""
        return self.first_moves.get(seat) or self._lock_for_keys(seat).intended

    def coming_move(self, seat: int) -> Direction:
        """Return the move that the snake's present head would make on the next tick."""
        return self._locks[seat].coming

    def turns_of_head(self, seat: int) -> tuple[Direction, ...]:
        """Return the turns that wait for the present head. One that is about to flip has none."""
        return () if seat in self._locks_after_flip else tuple(self._locks[seat].turns)

    def would_reverse(self, seat: int, direction: Direction) -> bool:
        return seat not in self.first_moves and self._lock_for_keys(seat).would_reverse(direction)

    def turn(self, seat: int, direction: Direction) -> bool:
        """Take a steering key during play, and return whether it has changed anything."""
        return self._choose_first_move(seat, direction) or self._lock_for_keys(seat).turn(direction)

    def aim(self, seat: int, direction: Direction) -> bool:
        """Like `turn`, but during a countdown, where the latest key replaces any earlier one."""
        return self._choose_first_move(seat, direction) or self._locks[seat].aim(direction)

    def _choose_first_move(self, seat: int, direction: Direction) -> bool:
        if seat in self.first_moves:
            self.first_moves[seat] = direction
        return seat in self.first_moves

    def force(self, seat: int, direction: Direction) -> None:
        """Make this the coming move, in place of any turns that wait. It may even reverse."""
        self._locks[seat].turns = [direction]

    def press_action(self, seat: int) -> None:
        """Use what the snake holds, or else dash. A press during a dash waits for its end."""
        snake = self._arena.snakes[seat]
        if snake.holding and seat not in self._users:
            self.use(seat)
        elif self._arena.rules.dash and snake.alive:
            self._dashes[seat] = min(MOST_WAITING_DASHES, self._dashes[seat] + 1)

    def dash(self, seat: int) -> None:
        """Dash on the coming tick, unless the snake is already dashing."""
        if self._arena.rules.dash and not self._arena.snakes[seat].dash_left:
            self._dashes[seat] = 1

    def use(self, seat: int) -> None:
        snake = self._arena.snakes[seat]
        if snake.holding:
            self._users.add(seat)
        if snake.holding == FLIP.name:
            heading = heading_after_flip(self._arena, snake)
            self._locks_after_flip[seat] = DirectionLock(heading, self._strict)

    def ways_out(self, seat: int) -> list[Direction]:
        """If a seat's coming move would hit a wall or a body, return those that would not."""
        arena = self._arena
        lock = self._locks[seat]
        snake = arena.snakes[seat]
        is_using = seat in self._users
        if not snake.alive or (is_using and snake.holding == FLIP.name):
            return []
        leaps = bool(snake.dash_left or self._dashes[seat]) and snake.length >= SHORTEST_DASHER
        bites = is_biting(snake) or (is_using and snake.holding == BITE.name)
        if not crashes(arena, snake, lock.coming, leaps, bites):
            return []
        ways = lock.heading, *turns_from(lock.heading)
        return [way for way in ways if not crashes(arena, snake, way, leaps, bites)]

    def is_late(self, seat: int) -> bool:
        """Whether the snake is about to crash, could still avoid it, and has no turn waiting."""
        return not self._locks[seat].turns and bool(self.ways_out(seat))

    def bump(self, seat: int, most: int) -> bool:
        """Spend a bump on a snake that is about to crash. Return whether that has turned it."""
        ways = self.ways_out(seat) if self.bumps_used[seat] < most else []
        if ways:
            roomier = max(ways, key=partial(room, self._arena, self._arena.snakes[seat]))
            self.force(seat, roomier)
            self.bumps_used[seat] += 1
        return bool(ways)

    def take(self) -> Orders:
        """Return the inputs for the coming tick."""
        orders = Orders([lock.take() for lock in self._locks], [], [])
        for seat in sorted(+self._dashes) if self._dashes else ():
            if not self._arena.snakes[seat].dash_left:
                self._dashes[seat] -= 1
                orders.dashers.append(seat)
        if self._users:
            orders.users.extend(sorted(self._users))
            for seat, lock in self._locks_after_flip.items():
                self._locks[seat] = lock
            self._users = set()
            self._locks_after_flip = {}
        return orders

    def waiting(self, seat: int) -> WaitingInputs:
        after_flip = self._locks_after_flip[seat].turns if seat in self._locks_after_flip else ()
        turns = [self.first_moves[seat]] if seat in self.first_moves else self._locks[seat].turns
        is_using = seat in self._users
        bumps = self.bumps_used[seat]
        return WaitingInputs(turns, self._dashes[seat], is_using, after_flip, bumps)

    def restore(self, seat: int, waiting: WaitingInputs) -> None:
        self._locks[seat].turns = list(waiting.turns)
        self._dashes[seat] = waiting.dashes
        self.bumps_used[seat] = waiting.bumps_used
        if (
            waiting.turns
            and not self._arena.snakes[seat].alive
            and self._arena.snakes[seat].respawn_at
        ):
            self.first_moves[seat] = waiting.turns[0]
        if waiting.is_using:
            self.use(seat)
        for direction in waiting.turns_after_flip:
            self.turn(seat, direction)

    def follow(self, events: list[Event]) -> None:
        for what, cell, player, _ in events:
            if what is EventKind.RESPAWNED and player is not None:
                self.forget(player)
                way = self.first_moves.pop(player, None)
                if way and cell == self._arena.snakes[player].respawn_at:
                    self.force(player, way)  # with no body yet, it may go any way

    def forget(self, seat: int) -> None:
        """Drop a seat's waiting turns and dashes, because its snake or its player is new."""
        self._locks[seat] = DirectionLock(self._arena.snakes[seat].heading, self._strict)
        del self._dashes[seat]
