"""Telling a held key from fresh presses, on a terminal that reports both alike."""

from math import inf

from snakeduel.input.keys import Key

# The same key again within this long is a repeat. The slowest usual rate is macOS's, at 90 ms, and
# a quick finger takes more than 100 ms.
QUICKEST_FINGER = 0.1
# A keyboard can be set to repeat more slowly than that. It still keeps better time than a finger.
SLOWEST_REPEAT = 0.3
STEADY = 0.012  # seconds by which two gaps may differ
STILL_STEADY = 0.04  # the same, once the key is known to be held


class RepeatGuesser:
    """Remembers the latest key, which is the only one that a keyboard repeats."""

    def __init__(self) -> None:
        self._latest = Key("")
        self._heard_at, self._gap = -inf, inf

    def judged(self, key: Key, now: float) -> Key:
        gap = now - self._heard_at if key.name == self._latest.name else inf
        slack = STILL_STEADY if self._latest.is_repeat else STEADY
        is_steady = gap <= SLOWEST_REPEAT and abs(gap - self._gap) <= slack
        self._latest = key._replace(is_repeat=gap < QUICKEST_FINGER or is_steady)
        self._heard_at, self._gap = now, gap
        return self._latest
