"""A recorded round, played again as a picture."""

from snakeduel.arena.arena import Arena
from snakeduel.arena.recording import Recording
from snakeduel.match.falls import latest_falls
from snakeduel.text import counted, short_names
from snakeduel.view.board import Board
from snakeduel.view.commentary import deaths_in_words, explanations, verdict
from snakeduel.view.live_board import LiveBoard
from snakeduel.view.status import status_line
from snakeduel.view.view import Line, Role, View, line

# Bookmarks are copies of the arena, so that going back seldom replays the whole round.
MOST_BOOKMARKS = 40
MOST_BOOKMARKED_CELLS = 500_000  # a copy takes up to 90 bytes a cell


class Playback:
    """A position in a recording, for the viewer and for GIFs."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._bookmarks = [recording.start()]
        cells = recording.map.width * recording.map.height
        bookmarks = max(1, min(MOST_BOOKMARKS, MOST_BOOKMARKED_CELLS // cells))
        self._spacing = max(200, recording.ticks // bookmarks + 1)
        self.picture = LiveBoard(self._bookmarks[0].copy())

    @property
    def tick(self) -> int:
        return self.picture.arena.tick

    @property
    def tick_ms(self) -> int:
        """How long this position lasted."""
        return self.recording.duration_ms(self.tick)

    @property
    def board(self) -> Board:
        return self.picture.board

    @property
    def finished(self) -> bool:
        return not self.recording.has_more(self.picture.arena)

    @property
    def missed_by(self) -> list[str]:
        """The bots that gave no move for the step that has just been made."""
        missed = self.recording.missed
        return [self.recording.names[seat] for seat in missed if self.tick - 1 in missed[seat]]

    def seek_missed_move(self) -> None:
        """Seek to the next missed move, wrapping round to the first."""
        ticks = sorted(turn + 1 for turns in self.recording.missed.values() for turn in turns)
        if ticks:
            self.seek(next((tick for tick in ticks if tick > self.tick), ticks[0]))

    def advance(self) -> None:
        if not self.finished:
            self.picture.follow(self.recording.advance(self.picture.arena))
            self._bookmark(self.picture.arena)

    def seek(self, tick: int) -> None:
        nearest = min(max(0, tick) // self._spacing, len(self._bookmarks) - 1)
        del self.picture  # on a large map, two pictures at once would take tens of megabytes
        arena = self._bookmarks[nearest].copy()
        while arena.tick < tick and self.recording.has_more(arena):
            self.recording.advance(arena)
            self._bookmark(arena)
        self.picture = LiveBoard(arena)

    def _bookmark(self, arena: Arena) -> None:
        if arena.tick == len(self._bookmarks) * self._spacing:
            self._bookmarks.append(arena.copy())

    @property
    def _names(self) -> list[str]:
        return short_names(self.recording.names_at(self.tick))

    def header(self, columns: int) -> Line:
        return status_line(self.picture.arena, self._names, columns)

    def view(self, columns: int, footer: Line) -> View:
        arena = self.picture.arena
        names = self._names
        panel: tuple[Line, ...] = ()
        if arena.outcome:
            story = deaths_in_words(latest_falls(arena), names) + explanations(arena, names)
            panel = (verdict(arena, names), *map(line, story))
            if left_over := self.recording.left_over(arena):
                more = counted(left_over, "more move")
                text = f"The file has {more} after the round's end, so it has been changed"
                panel += (line(text, Role.WARNING),)
            for seat, turns in self.recording.missed.items():
                text = f"{names[seat]} missed {counted(len(turns), 'move')}"
                panel += (line(f"{text}, the last on turn {turns[-1]}", Role.WARNING),)
        header = self.header(columns)
        crashes = tuple(self.picture.crashes)
        colours = self.recording.colours
        return View(header, footer, panel, board=self.board, keep_clear=crashes, colours=colours)
