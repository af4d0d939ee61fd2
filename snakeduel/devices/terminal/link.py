"""How much output the link to the terminal can carry.

On a slow link, the game first stops the snakes gliding, and then goes from pictures to text.

Buffers on the way, such as ssh's, go on taking output long after the link has fallen behind. So
while pictures move, the game now and then sends the terminal a question after a frame, and times
the answer.
"""

from enum import IntEnum

MOST_LAG = 0.15  # seconds, beyond the quickest answer so far
QUESTION_GAP = 0.25
SETTLING = 0.6  # seconds for the backlog to drain after the quality is lowered
# Seconds until a higher quality is tried again. This doubles each further time that the quality is
# lowered.
FIRST_RETRY = 60


class Quality(IntEnum):
    """How the board is sent: as text, as one picture a tick, or as pictures that glide."""

    TEXT = 0
    PICTURES = 1
    GLIDING = 2


class Link:
    """Chooses the quality from the times of questions, answers and stalled writes."""

    def __init__(self) -> None:
        self.quality = Quality.GLIDING
        self.asked_at: float | None = None  # while an answer is owed
        self._quickest: float | None = None  # None until the terminal has answered once
        self._answered_at = 0.0
        self._lowered_at = float("-inf")
        self._retry_after = FIRST_RETRY / 2

    def wants_to_ask(self, now: float) -> bool:
        is_free = self._quickest is not None and self.asked_at is None
        return is_free and now >= self._answered_at + QUESTION_GAP

    def answered(self, now: float) -> None:
        if self.asked_at is not None:
            took = now - self.asked_at
            self._quickest = took if self._quickest is None else min(took, self._quickest)
        self.asked_at = None
        self._answered_at = now

    def judge(self, now: float, stalled_seconds: float, is_gliding: bool) -> None:
        """Lower the quality if the link is lagging. Call this before each moving frame."""
        lag = stalled_seconds
        if self.asked_at is not None and self._quickest is not None:
            lag = max(lag, now - self.asked_at - self._quickest)
        if lag > MOST_LAG and now >= self._lowered_at + SETTLING:
            self.quality = Quality.PICTURES if is_gliding else Quality.TEXT
            self._lowered_at = now
            self._retry_after *= 2

    def retry(self, now: float) -> None:
        """Raise the quality by one step, if it has been low for long enough.

        Call this while nothing moves, when trying costs the players nothing.
        """
        if self.quality < Quality.GLIDING and now >= self._lowered_at + self._retry_after:
            self.quality = Quality(self.quality + 1)
            self._lowered_at = now
