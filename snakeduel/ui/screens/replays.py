"""The list of recent rounds, and the viewer."""

from functools import partial
from pathlib import PurePath

from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import MIN_TICK_MS
from snakeduel.errors import UserError
from snakeduel.evening.store import StoredFile
from snakeduel.input.keys import Key
from snakeduel.match.falls import trap_of
from snakeduel.text import clip, columns, printable
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import Go, Move, Watch
from snakeduel.ui.screen import Screen
from snakeduel.view.playback import Playback
from snakeduel.view.view import Role, Span, View, hints, line, too_small

SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8)
SHORTEST_PERIOD_MS = 10
SEEK_TICKS = 50
SLOW_REPLAY_MS = 2000
SLOW_TICKS = 6
RESULT_SECONDS = 2  # before the next replay of a folder


class ReplayList(MenuScreen):
    """The recent rounds."""

    title = "Replays"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._replays: list[StoredFile] = []
        with context.notices.reporting_errors():
            self._replays = context.store.replays()

    def items(self) -> list[MenuItem]:
        items = [
            MenuItem(
                self._fitted(title), partial(self._watch, key), note=title.rpartition(" · ")[0]
            )
            for key, title in self._replays
        ]
        return [
            *items,
            MenuItem("Back", Go.BACK, note="" if items else "No round has been played yet."),
        ]

    def _fitted(self, title: str) -> str:
        """Shorten all but the result, which comes last."""
        start, dot, result = title.rpartition(" · ")
        room = max(1, self.context.size.columns - 8 - columns(dot + result))
        return title if columns(start) <= room else f"{clip(start, room - 1)}…{dot}{result}"

    def _watch(self, key: str) -> Move:
        return Watch(self.context.store.load_replay(key))


class Viewer(Screen):
    """Plays a recording at any speed, and seeks in it."""

    def __init__(self, context: Context, recording: Recording) -> None:
        super().__init__(context)
        self._playback = Playback(recording)
        self._speed = SPEEDS.index(1)
        self._paused = bool(recording.opening)  # a test case is often over in one tick

    @property
    def period(self) -> int | None:
        playback = self._playback
        if self._paused or playback.finished or not self.context.size.fits(playback.board):
            return None
        return max(SHORTEST_PERIOD_MS, round(playback.tick_ms / SPEEDS[self._speed]))

    def tick(self, elapsed_ms: int) -> None:
        self._playback.advance()

    def interrupted(self) -> None:
        self._paused = True

    def key(self, key: Key) -> Move | None:
        now = self._playback.tick
        last = self._playback.recording.ticks
        jumps = {"pageup": now - SEEK_TICKS, "pagedown": now + SEEK_TICKS, "home": 0, "end": last}
        jumps |= {str(tenth): last * tenth // 10 for tenth in range(10)}
        if key.name in ("escape", "enter", "q"):
            return Go.BACK
        if key.name in ("left", "right"):
            self._paused = True
            self._playback.seek(now + (1 if key.name == "right" else -1))
        elif key.name == "x" and self._playback.recording.missed:
            self._paused = True
            self._playback.seek_missed_move()
        elif key.name == "g":
            self._paused = True
            self.context.gifs.make(self._playback.recording, now, self.context.settings.theme)
        elif key.name in jumps:
            self._playback.seek(jumps[key.name])
        elif key.name in ("up", "+", "=", "down", "-"):
            by = -1 if key.name in ("down", "-") else 1
            self._speed = max(0, min(self._speed + by, len(SPEEDS) - 1))
        elif key.name == "r" or (key.name == "space" and self._playback.finished):
            self._rewind()
        elif key.name in ("space", "p"):
            self._paused = not self._paused
        return None

    def _rewind(self) -> None:
        self._playback.seek(0)
        self._paused = False

    def view(self) -> View:
        playback = self._playback
        size = self.context.size
        state = "Paused" if self._paused else f"×{SPEEDS[self._speed]:g}"
        footer = (
            Span(f"Replay {playback.tick}/{playback.recording.ticks} {state}", width=24),
            self._remark(),
        )
        view = playback.view(size.columns, footer)
        if not size.fits(playback.board):
            return View(view.header, footer, tuple(too_small(playback.board, size)))
        return view._replace(glide_ms=self.period or 0)

    def _remark(self) -> Span:
        playback = self._playback
        if playback.missed_by:
            who = " and ".join(playback.missed_by)
            return Span(f"{who} missed turn {playback.tick - 1} · X next", Role.WARNING)
        if playback.recording.missed:
            return Span("X missed move · Space pause · ←→ step · Esc back", Role.DIM)
        return Span("Space pause · ←→ step · ↑↓ speed · G GIF · Esc back", Role.DIM)


class Playlist(Viewer):
    """The replays of a folder, one after another. One that cannot be read is passed over."""

    def __init__(self, context: Context, keys: list[str]) -> None:
        self.context = context
        self._keys = keys
        self._place = -1
        first = self._load_next(1)
        if not first:
            raise UserError(context.notices.messages[-1])
        super().__init__(context, first)

    def _load_next(self, by: int) -> Recording | None:
        place = self._place + by
        while 0 <= place < len(self._keys):
            with self.context.notices.reporting_errors():
                recording = self.context.store.load_replay(self._keys[place])
                self._place = place
                return recording
            del self._keys[place]
            if by < 0:
                place = place - 1
                self._place = self._place - 1
        return None

    def _move_on(self, by: int) -> None:
        if recording := self._load_next(by):
            self._playback = Playback(recording)
            self._paused = False

    @property
    def work_delay(self) -> float | None:
        has_more = self._place + 1 < len(self._keys)
        return RESULT_SECONDS if self._playback.finished and has_more and not self._paused else None

    def work(self) -> None:
        self._move_on(1)

    def key(self, key: Key) -> Move | None:
        if key.name in ("n", "b"):
            self._move_on(1 if key.name == "n" else -1)
            return None
        return super().key(key)

    def _remark(self) -> Span:
        if self._playback.missed_by:
            return super()._remark()
        name = clip(printable(PurePath(self._keys[self._place]).stem), 14)
        keys = "X missed" if self._playback.recording.missed else "Space pause"
        where = f"{self._place + 1}/{len(self._keys)}"
        return Span(f"{name} {where} · N next · B back · {keys}", Role.DIM)


class SlowReplay(Viewer):
    """The last seconds of a round, to settle who hit whom."""

    def __init__(self, context: Context, live: LiveMatch, asked_by: str = "") -> None:
        super().__init__(context, live.match.recording)
        self._asked_by = asked_by
        self._venue = live.match.venue
        self._speed = SPEEDS.index(0.25)
        self._rewind()

    def _rewind(self) -> None:
        recording = self._playback.recording
        tick_ms = max(MIN_TICK_MS, recording.duration_ms(recording.ticks))
        self._playback.seek(recording.ticks - max(4, SLOW_REPLAY_MS // tick_ms))
        self._paused = False

    def after_tick(self) -> Move | None:
        return Go.BACK if self._asked_by and self._playback.finished else None

    def view(self) -> View:
        view = super().view()
        return view._replace(footer=hints(self._title, "Esc skip")) if self._asked_by else view

    @property
    def _title(self) -> str:
        return f"{self._asked_by} asked for a slow replay" if self._asked_by else "Slow replay"

    def guest_view(self) -> View | None:
        if not self._venue.is_shown_to_guests:
            return None
        return self.view()._replace(
            header_for=self._playback.header, footer=line(self._title), board=self._playback.board
        )


class KillReplay(SlowReplay):
    """The end of a match, from the move that closed the trap if there was one."""

    _title = "The winning moment"
    _has_shown_the_end = False

    def __init__(self, context: Context, live: LiveMatch) -> None:
        arena = live.match.arena
        self._controls = live.controls
        traps = filter(None, (trap_of(arena, snake) for snake in arena.snakes))
        self._closed_at = arena.tick - max((trap.ticks_ago for trap in traps), default=0)
        super().__init__(context, live)

    def _rewind(self) -> None:
        self._playback.seek(self._closed_at - SLOW_TICKS)

    @property
    def is_menu(self) -> bool:
        return False

    @property
    def period(self) -> int:
        """The milliseconds between frames.

        The closing of the trap and the crash are slow. The moves between them are fast.
        """
        tick = self._playback.tick
        last = self._playback.recording.ticks
        is_slow = tick < self._closed_at + 2 or tick >= last - 2
        tick_ms = max(MIN_TICK_MS, self._playback.tick_ms)
        return 3 * tick_ms if is_slow else tick_ms // 2

    def tick(self, elapsed_ms: int) -> None:
        self._has_shown_the_end = self._playback.finished
        super().tick(elapsed_ms)

    def after_tick(self) -> Move | None:
        return Go.BACK if self._has_shown_the_end else None

    def key(self, key: Key) -> Move | None:
        is_meant = key.name in ("enter", "escape") or self._controls.actor(key) is not None
        return Go.BACK if is_meant else None

    def view(self) -> View:
        footer = Span(self._title, Role.TITLE), Span(" · Enter skips", Role.DIM)
        return super().view()._replace(footer=footer, panel=())
