"""The direction lock: one turn a tick, and one more remembered."""

from snakeduel.arena.grid import Direction


class DirectionLock:
    """One player's heading, and the turns that wait for the coming ticks."""

    def __init__(self, heading: Direction, strict: bool = False) -> None:
        self.heading = heading
        self.turns: list[Direction] = []
        self._capacity = 1 if strict else 2

    @property
    def intended(self) -> Direction:
        """The heading once every waiting turn is made."""
        return self.turns[-1] if self.turns else self.heading

    def turn(self, direction: Direction) -> bool:
        """Queue a turn. A repeat or a reversal is dropped, and leaves room for a real one."""
        if len(self.turns) == self._capacity or direction in (
            self.intended,
            self.intended.opposite,
        ):
            return False
        self.turns.append(direction)
        return True

    def aim(self, direction: Direction) -> None:
        """Choose the first move during a countdown, where the latest key wins."""
        if direction is not self.heading.opposite:
            self.turns.clear()
            self.turn(direction)

    def take(self) -> Direction:
        """Return this tick's move."""
        if self.turns:
            self.heading = self.turns.pop(0)
        return self.heading
