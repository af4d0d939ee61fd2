"""The direction lock: one turn a tick, and one more remembered.

Keys come at any moment, but snakes move only on a tick. Without the lock, Up and then Left within
one tick would turn a snake that faces right straight back into its own neck. With it, Up is played
on this tick and Left on the next.
"""

from snakeduel.arena.grid import Direction


class DirectionLock:
    """One player's heading, and the turns that wait for the coming ticks."""

    def __init__(self, heading: Direction, strict: bool = False) -> None:
        self.heading = heading
        self.turns: list[Direction] = []
        self._capacity = 1 if strict else 2

    @property
    def coming(self) -> Direction:
        """The move of the next tick."""
        return self.turns[0] if self.turns else self.heading

    @property
    def intended(self) -> Direction:
        """The heading once every waiting turn is made."""
        return self.turns[-1] if self.turns else self.heading

    def would_reverse(self, direction: Direction) -> bool:
        return direction is self.intended.opposite

    def turn(self, direction: Direction) -> bool:
        """Queue a turn, and return whether it was taken.

        A repeat or a reversal is dropped, and leaves room for a real turn.
        """
        is_a_turn = direction is not self.intended and not self.would_reverse(direction)
        if not is_a_turn or len(self.turns) == self._capacity:
            return False
        self.turns.append(direction)
        return True

    def aim(self, direction: Direction) -> bool:
        """Choose the first move during a countdown, where the latest key wins."""
        if direction is self.heading.opposite:
            return False
        self.turns.clear()
        self.turn(direction)
        return True

    def take(self) -> Direction:
        """Return this tick's move."""
        if self.turns:
            self.heading = self.turns.pop(0)
        return self.heading
