"""Who may try the join code, and when. Every guest passes here, by `join` or by ssh."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

MOST_WAITING = 64  # connections that have not yet given the code
WRONG_CODE_SECONDS = 1.0


@dataclass(eq=False)
class Caller:
    """One connection."""

    address: str
    hang_up: Callable[[], object]
    is_idle: bool = True  # it has not come as far as logging in


class Gate:
    """Limits the connections that wait, and each address's guesses."""

    def __init__(self, on_wrong_code: Callable[[str], None]) -> None:
        self._on_wrong_code = on_wrong_code
        self.waiting: list[Caller] = []  # the oldest first
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._next_guess_at: dict[str, float] = {}

    def arrive(self, caller: Caller) -> None:
        """Add a caller to those who wait. If too many are waiting, hang up on one of the others.

        That one is the oldest from the address with the most connections, and is idle if possible.
        The newcomer is never refused, or a flood of connections would keep everyone out.
        """
        if len(self.waiting) >= MOST_WAITING:
            crowds = Counter(other.address for other in self.waiting)
            oldest = max(self.waiting, key=lambda other: (crowds[other.address], other.is_idle))
            self.leave(oldest)
            oldest.hang_up()
        self.waiting.append(caller)

    def leave(self, caller: Caller) -> None:
        if caller in self.waiting:
            self.waiting.remove(caller)

    async def has_the_code(self, caller: Caller, is_right: Callable[[], bool]) -> bool:
        """Return whether a caller's guess at the join code is right.

        After a wrong guess, the next guess from that address has to wait. Even a right guess waits,
        or a guesser could take any delay as a "no" and hang up early.
        """
        async with self._turns[caller.address]:
            await asyncio.sleep(self._next_guess_at.get(caller.address, 0) - time.monotonic())
            if caller not in self.waiting:  # a guess ends with its connection
                return False
            if is_right():
                return True
            self._next_guess_at[caller.address] = time.monotonic() + WRONG_CODE_SECONDS
            self._on_wrong_code(caller.address)
            return False
