"""Telling a held key from fresh presses, on a terminal that reports both alike."""

from math import inf

from snakeduel.input.keys import Key

# The same key again within this long is a repeat. The slowest usual rate is macOS's, at 90 ms, and
# a quick finger takes more than 100 ms.
QUICKEST_FINGER = 0.1
# A held key starts to repeat after a delay, which is usually a quarter to two thirds of a second.
SHORTEST_DELAY = 0.2
LONGEST_DELAY = 1.05
# A keyboard can be set to repeat slowly. Such repeats are told from presses by the delay before
# them and by their even spacing.
SLOWEST_REPEAT = 0.3
STEADY = 0.012  # seconds by which two gaps may differ
STILL_STEADY = 0.04  # the same, once the key is known to be held


class RepeatGuesser:
    """Marks keys as repeats by their timing.

    It remembers only the latest key, since that is the only key that a keyboard repeats.
    """

    def __init__(self) -> None:
        self._latest = Key("")
        self._heard_at = -inf
        self._gap = inf
        self._earlier_gap = inf

    def judged(self, key: Key, now: float) -> Key:
        gap = now - self._heard_at if key.name == self._latest.name else inf
        # Repeats start after a delay, so a quick second press is a double tap.
        is_quick_repeat = gap < QUICKEST_FINGER and self._gap <= LONGEST_DELAY
        is_repeat = is_quick_repeat or self._is_steady(gap)
        may_be_repeat = not is_repeat and SHORTEST_DELAY <= gap <= LONGEST_DELAY
        self._latest = key._replace(is_repeat=is_repeat, may_be_repeat=may_be_repeat)
        self._heard_at = now
        self._earlier_gap = self._gap
        self._gap = gap
        return self._latest

    def _is_steady(self, gap: float) -> bool:
        if gap > SLOWEST_REPEAT:
            return False
        if self._latest.is_repeat:
            return abs(gap - self._gap) <= STILL_STEADY
        follows_a_delay = gap + QUICKEST_FINGER <= self._earlier_gap <= LONGEST_DELAY
        return follows_a_delay and abs(gap - self._gap) <= STEADY
