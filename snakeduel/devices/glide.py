"""When to draw the frames between two ticks, and how far the snakes have come in each."""

from math import ceil

from snakeduel.view.view import View

MOST_FRAMES = 12  # in one tick; few enough that every picture of a moving snake is soon cached


class Glide:
    """Times the frames of the latest tick."""

    def __init__(self, frames_a_second: float) -> None:
        self._rate = frames_a_second
        self._began = self._seconds = 0.0
        self._frames = self._frame = 1
        self.is_under_way = False  # the snakes have not yet arrived

    def progress(self, view: View, now: float) -> float:
        """Return how far to draw the snakes into their new cells now, as a fraction up to 1.

        The fraction is never 0, so a turn is visible in the very first frame of its tick.
        """
        if not view.glide_ms:
            self._frames = 1
        elif view.board and view.board.changes:
            self._began = now
            self._seconds = view.glide_ms / 1000
            self._frames = min(MOST_FRAMES, ceil(round(self._seconds * self._rate, 3)))
        if self._seconds:
            due = int((now - self._began) / self._seconds * self._frames) + 1
            self._frame = min(self._frames, due)
        self.is_under_way = self._frame < self._frames
        return self._frame / self._frames

    def seconds_to_next_frame(self, now: float) -> float:
        return max(0, self._began + self._seconds * self._frame / self._frames - now)
