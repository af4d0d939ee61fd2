"""The list of recent rounds, and the viewer."""

from functools import partial

from snakeduel.arena.arena import Arena
from snakeduel.ui.commentary import status, story, verdict
from snakeduel.ui.keys import Key
from snakeduel.ui.live_board import LiveBoard
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.ports import StoredFile
from snakeduel.ui.screen import Go, Screen
from snakeduel.ui.session import Session
from snakeduel.ui.view import Line, Role, Span, View, line, too_small

SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8)
SHORTEST_PERIOD_MS = 10
SEEK_TICKS = 50
SLOW_REPLAY_MS = 2000
BOOKMARKS = 40  # copies of the arena, so that going back never replays the whole round


class ReplayList(MenuScreen):
    title = "Replays"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._replays: list[StoredFile] = []
        with session.surviving():
            self._replays = session.store.replays()

    def items(self) -> list[MenuItem]:
        items = [MenuItem(title, partial(self._watch, key)) for key, title in self._replays]
        return [
            *items,
            MenuItem("Back", Go.BACK, note="" if items else "No round has been played yet."),
        ]

    def _watch(self, key: str) -> Go:
        self.session.replay = self.session.store.load_replay(key)
        return Go.WATCH


class Viewer(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        assert session.replay, "whoever opens the viewer chooses a replay first"
        self._recording = session.replay
        self._bookmarks = [self._recording.start()]
        self._spacing = max(200, self._recording.ticks // BOOKMARKS)
        self._live = LiveBoard(self._bookmarks[0].copy())
        self._speed = SPEEDS.index(1)
        self._paused = False

    @property
    def finished(self) -> bool:
        return not self._recording.has_more(self._live.arena)

    @property
    def period(self) -> int | None:
        if self._paused or self.finished or not self.session.size.fits(self._live.board):
            return None
        milliseconds = self._recording.duration_ms(self._live.arena.tick) / SPEEDS[self._speed]
        return max(SHORTEST_PERIOD_MS, round(milliseconds))

    def tick(self, elapsed_ms: int) -> None:
        if not self.finished:
            self._live.follow(self._recording.advance(self._live.arena))
            self._bookmark(self._live.arena)

    def interrupted(self) -> None:
        self._paused = True

    def _bookmark(self, arena: Arena) -> None:
        if arena.tick == len(self._bookmarks) * self._spacing:
            self._bookmarks.append(arena.copy())

    def _seek(self, tick: int) -> None:
        tick = max(0, tick)
        arena = self._bookmarks[min(tick // self._spacing, len(self._bookmarks) - 1)].copy()
        while arena.tick < tick and self._recording.has_more(arena):
            self._recording.advance(arena)
            self._bookmark(arena)
        self._live = LiveBoard(arena)

    def key(self, key: Key) -> Go | None:
        now, last = self._live.arena.tick, self._recording.ticks
        jumps = {"pageup": now - SEEK_TICKS, "pagedown": now + SEEK_TICKS, "home": 0, "end": last}
        jumps |= {str(tenth): last * tenth // 10 for tenth in range(10)}
        if key.name in ("escape", "enter", "q"):
            return Go.BACK
        if key.name in ("left", "right"):
            self._paused = True
            self._seek(now + (1 if key.name == "right" else -1))
        elif key.name in jumps:
            self._seek(jumps[key.name])
        elif key.name in ("up", "+", "=", "down", "-"):
            by = -1 if key.name in ("down", "-") else 1
            self._speed = max(0, min(self._speed + by, len(SPEEDS) - 1))
        elif key.name == "r" or (key.name == "space" and self.finished):
            self._rewind()
        elif key.name in ("space", "p"):
            self._paused = not self._paused
        return None

    def _rewind(self) -> None:
        self._seek(0)
        self._paused = False

    def view(self) -> View:
        arena, board, names = self._live.arena, self._live.board, self._recording.names
        size = self.session.size
        state = "Paused" if self._paused else f"×{SPEEDS[self._speed]:g}"
        keys = "Space pause · ←→ step · 0-9 seek · ↑↓ speed · Esc back"
        footer = (
            Span(f"Replay {arena.tick}/{self._recording.ticks} {state}", width=24),
            Span(keys, Role.DIM),
        )
        header = status(arena, names, None, size.columns)
        if not size.fits(board):
            return View(header, footer, tuple(too_small(board, size)))
        panel: tuple[Line, ...] = ()
        if arena.outcome:
            panel = (verdict(arena, names, "the round"), *map(line, story(arena, names)))
        crashes = tuple(self._live.crashes)
        return View(header, footer, panel, 0, board, keep_clear=crashes, glide_ms=self.period or 0)


class SlowReplay(Viewer):
    """The last seconds of a round, to settle who hit whom."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._speed = SPEEDS.index(0.25)
        self._rewind()

    def _rewind(self) -> None:
        last = self._recording.ticks
        self._seek(last - max(4, SLOW_REPLAY_MS // max(20, self._recording.duration_ms(last))))
        self._paused = False
