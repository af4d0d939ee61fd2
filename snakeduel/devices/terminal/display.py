"""The terminal as a display. Writes never block, so a stalled terminal cannot hang the game."""

import codecs
import fcntl
import gc
import locale
import os
import re
import select
import signal
import struct
import sys
import termios
import time
from binascii import b2a_base64
from collections.abc import Sequence
from contextlib import suppress

from snakeduel.devices.display import Alert, Input
from snakeduel.devices.glide import Glide
from snakeduel.devices.keyboard import KeyboardDisplay
from snakeduel.devices.terminal.charsets import ASCII, LINUX_CONSOLE, UNICODE, WIDE_SYMBOLS, Charset
from snakeduel.devices.terminal.escapes import Escapes
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.link import Link, Quality
from snakeduel.devices.terminal.modes import (
    CELL_QUESTION,
    CURSOR_QUESTION,
    FEATURES_ANSWER,
    FEATURES_QUESTION,
    REPORTS_PLACES,
    REPORTS_REPEATS,
    Modes,
)
from snakeduel.devices.terminal.renderer import Renderer
from snakeduel.devices.themes import theme_for
from snakeduel.errors import UserError
from snakeduel.input.keys import Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.settings.table import Settings
from snakeduel.terminal_size import TEXT_ROWS
from snakeduel.view.view import DisplaySize, View

STDOUT = 1
CLOSING_SECONDS = 1.0  # the longest that leaving waits for a stalled terminal
# A terminal that takes no byte for this long is stalled. macOS takes only 1,024 bytes at a time,
# but is ready for more at once.
STALL_SECONDS = 0.05
FIRST_ANSWER_SECONDS = 1.0  # a terminal that has been silent this long is taken never to answer
LAST_ANSWER_SECONDS = 3.0  # how long to wait at exit for a terminal that does answer
GLIDE_RATE = 30  # frames a second
# The size of a character in pixels, as on a VT340. It is assumed if the user asks for pictures and
# the real size is unknown.
USUAL_CELL = (10, 20)
SMALL_FRAME = 200  # characters; a frame this short arrives in one piece
_MOUSE_REPORT = re.compile(r"\x1b\[<(\d{1,3});(\d{1,5});(\d{1,5})([Mm])")  # a release ends in m
_STILL = View()
_BUTTON = 3
_DRAG = 32
_WHEEL = 64


def _locale_is_utf_8() -> bool:
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG")]
    # Python sets LC_CTYPE to this by itself in the C locale, so it says nothing about the terminal.
    if sys.flags.utf8_mode and names[1] == "C.UTF-8":
        del names[1]
    if next(filter(None, names), None) in ("C", "POSIX"):
        return False
    return codecs.lookup(locale.getencoding()).name == "utf-8"


def _charset(ascii_only: bool) -> Charset:
    if ascii_only or not _locale_is_utf_8():
        return ASCII
    return LINUX_CONSOLE if os.environ.get("TERM", "").startswith("linux") else UNICODE


class TerminalDisplay(KeyboardDisplay):
    """Draws with characters on standard output."""

    signals = (signal.SIGWINCH,)

    def __init__(self, ascii_only: bool = False) -> None:
        if not os.isatty(STDOUT):
            raise UserError("there is no terminal to draw on: run it in a terminal")
        super().__init__()
        kind = os.environ.get("TERM")
        if kind == "dumb" or not self._term.move_xy(1, 1).startswith("\x1b["):
            raise UserError(
                f"this terminal (TERM={kind}) cannot move its cursor: use another terminal, or "
                "correct TERM"
            )
        self._escapes = Escapes(self._term)
        self._charset = _charset(ascii_only)
        self._may_have_pictures = self._charset is UNICODE and self._escapes.colours >= 8
        self._modes = Modes(self._term, not self._charset.is_ascii, self._may_have_pictures)
        self._link = Link()
        self._glide = Glide(GLIDE_RATE)
        self._cell_pixels: tuple[int, int] | None = None  # a character's size, from the kernel
        self._writing_since: float | None = None  # while a frame is being written in parts
        self._progress_at = 0.0
        self._is_stalled = False
        self._writing_seconds = 0.0  # for the latest frame
        self._was_moving = False
        self._first_answer_due = 0.0
        self._output: int | None = None
        self._unwritten = b""
        self._renderer: Renderer | None = None
        self._drawn_with: tuple[object, ...] = ()  # all that the renderer was made for
        self._measure()

    def _measure(self) -> None:
        with suppress(OSError):
            window = fcntl.ioctl(STDOUT, termios.TIOCGWINSZ, bytes(8))
            rows, columns, width, height = struct.unpack("4H", window)
            columns, rows = columns or 80, rows or 24
            cell = width // columns, height // rows
            self._cell_pixels = cell if min(cell) > 0 and max(cell) < 1000 else None
            free = max(0, rows - TEXT_ROWS)
            boards = (columns // 2, free), (columns, 2 * free)
            self.size = DisplaySize(
                columns, rows, *boards, knows_key_places=self.size.knows_key_places
            )
        self._drawn_with = ()

    def open(self) -> None:
        self._keyboard.open()
        if self._output is None:
            # Open the terminal afresh. Making standard output non-blocking would also affect the
            # shell, which shares that descriptor's flags.
            try:
                self._output = os.open(
                    os.ttyname(STDOUT), os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK
                )
            # This happens after su. A stalled terminal then blocks the write, which also holds the
            # tick back.
            except OSError:
                self._output = os.dup(STDOUT)
        self.writers = (self._output,)
        if not self._modes.was_asked:
            self._first_answer_due = time.monotonic() + FIRST_ANSWER_SECONDS
            self._link.asked_at = time.monotonic() if self._may_have_pictures else None
        self._keyboard.rescuer.promise(self._modes.rescue())
        self._unwritten += self._modes.enter().encode()
        self._measure()

    def close(self) -> None:
        if self._output is not None:
            self._keyboard.undo_ctrl_s()
            self._unwritten += (self._drop_renderer() + self._modes.leave()).encode()
            self._drain(self._output)
            self._await_last_answer(self._output)
            os.close(self._output)
            self._output = None
            self._unwritten = b""
        self._keyboard.close()

    def _drain(self, output: int) -> None:
        deadline = time.monotonic() + CLOSING_SECONDS
        self.flush()
        while self._unwritten and (left := deadline - time.monotonic()) > 0:
            select.select((), [output], (), left)
            self.flush()

    def _await_last_answer(self, output: int) -> None:
        """Before leaving, read and discard whatever the terminal is still sending.

        Answers and key releases may be on their way, and would otherwise be typed into the shell.
        """
        seconds = LAST_ANSWER_SECONDS
        answers = 1
        if not self._modes.has_answered:
            seconds = self._first_answer_due - time.monotonic()
            answers = 2
        if seconds > 0 and not self._unwritten:
            self._unwritten = CURSOR_QUESTION.encode()
            self._drain(output)
            # One answer shows that the terminal is not silent, and so the other will come.
            if (heard := self._keyboard.skip_to_cursor_answer(seconds)) and heard < answers:
                self._keyboard.skip_to_cursor_answer(LAST_ANSWER_SECONDS)
            self._modes.has_answered |= bool(heard)
        self._link.asked_at = None

    @property
    def _is_told_of_repeats(self) -> bool:
        return bool(self._modes.key_flags & REPORTS_REPEATS)

    def _answered(self, sequence: str) -> list[Input]:
        if found := _MOUSE_REPORT.fullmatch(sequence):
            code, column, row = map(int, found.group(1, 2, 3))
            return self._pointed(code, column, row, is_release=found[4] == "m")
        modes = self._modes
        if FEATURES_ANSWER.fullmatch(sequence):
            self._link.answered(time.monotonic())
            if modes.has_answered:
                return []
        self._unwritten += modes.hear(sequence).encode()
        self._keyboard.rescuer.promise(modes.rescue())
        if modes.has_wide_symbols:
            self._charset = WIDE_SYMBOLS
        self.size = self.size._replace(knows_key_places=bool(modes.key_flags & REPORTS_PLACES))
        return [Alert.CHANGED]

    def _pointed(self, code: int, column: int, row: int, is_release: bool) -> list[Input]:
        if not self._renderer or not self._renderer.takes_mouse:
            return []  # this report was sent before mouse reporting was turned off
        button = code & _BUTTON
        if code & _WHEEL:
            return [Key("down" if button else "up")] if button < 2 and not is_release else []
        action = Action.RELEASE if is_release else Action.DRAG if code & _DRAG else Action.PRESS
        under = self._renderer.under((column - 1, row - 1))
        return [Pointer(action, button == 2, *under)] if button in (0, 2) else []

    def signalled(self, number: int) -> Sequence[Input]:
        self._measure()
        if self._modes.cell_pixels:  # the font may have changed
            self._unwritten += CELL_QUESTION.encode()
        return (Alert.LOOKED_AWAY,)

    def draw(self, view: View, settings: Settings) -> None:
        self._keyboard.take_shortcuts(view.takes_shortcuts)
        if self._link.quality is not Quality.GLIDING or (
            self._renderer and self._renderer.shows_a_picture
        ):
            self._watch_link(view)
        frame, renderer = self._renderer_for(view, settings)
        progress = 1.0
        if self._glides or self._glide.is_under_way:
            progress = self._glide.progress(view if self._glides else _STILL, time.monotonic())
        frame += renderer.render(view, progress)
        if len(frame) > SMALL_FRAME:
            frame = self._modes.all_at_once(frame)
        if copied := self.newly_copied(view):
            frame += f"\x1b]52;c;{b2a_base64(copied.encode(), newline=False).decode()}\x1b\\"
        self._unwritten += (self._modes.take_mouse(view.takes_mouse) + frame).encode()
        self.flush()

    def _watch_link(self, view: View) -> None:
        now = time.monotonic()
        link = self._link
        is_moving = bool(view.glide_ms and self._renderer and self._renderer.shows_a_picture)
        if is_moving and self._was_moving:
            link.judge(now, self._writing_seconds, self._glides)
            if link.wants_to_ask(now):
                self._unwritten += FEATURES_QUESTION.encode()
                link.asked_at = now
        elif not view.glide_ms:
            link.retry(now)
        self._was_moving = is_moving
        self._writing_seconds = 0

    def _renderer_for(self, view: View, settings: Settings) -> tuple[str, Renderer]:
        """Return the text that erases the old renderer's pictures, if any, and the renderer."""
        protocol, cell = self._protocol_and_cell(settings.pictures)
        theme = theme_for(settings.theme, view)
        wanted = theme, self._charset, protocol, cell
        if self._renderer and wanted == self._drawn_with:
            return "", self._renderer
        erasing = self._drop_renderer()
        glyphs = Glyphs(theme, self._charset, self._escapes, cell)
        self._renderer = Renderer(self.size.columns, self.size.rows, glyphs, protocol)
        self._drawn_with = wanted
        if erasing:
            gc.collect()  # the old pictures' caches are large, and refer to their owner
        return erasing, self._renderer

    def _protocol_and_cell(self, choice: str) -> tuple[str, tuple[int, int] | None]:
        # The kernel's size may include a margin, so the terminal's own answer comes first.
        cell = self._modes.cell_pixels or self._cell_pixels
        protocol = choice
        if choice == "auto" and cell:
            protocol = self._modes.picture_protocol(self.size.columns, self.size.rows)
        if protocol not in ("kitty", "sixel") or self._link.quality is Quality.TEXT:
            return "", None
        return protocol, cell or USUAL_CELL

    def _drop_renderer(self) -> str:
        """Discard the renderer, and return the text that removes its pictures."""
        renderer, self._renderer = self._renderer, None
        return renderer.remove_pictures() if renderer else ""

    @property
    def _glides(self) -> bool:
        can_glide = bool(self._renderer and self._renderer.can_glide)
        return can_glide and self._link.quality is Quality.GLIDING

    @property
    def timeout(self) -> float | None:
        for_keys = self._keyboard.timeout
        if not self._glide.is_under_way or self._unwritten:
            return for_keys
        next_frame = self._glide.seconds_to_next_frame(time.monotonic())
        return next_frame if for_keys is None else min(next_frame, for_keys)

    @property
    def animating(self) -> bool:
        return self._glide.is_under_way and not self._glide.seconds_to_next_frame(time.monotonic())

    def ring(self) -> None:
        self._unwritten += b"\a"

    @property
    def has_pending_output(self) -> bool:
        return bool(self._unwritten)

    def flush(self) -> None:
        if not self._unwritten or self._output is None:
            return
        waiting = len(self._unwritten)
        now = time.monotonic()
        try:
            self._unwritten = self._unwritten[os.write(self._output, self._unwritten) :]
        except BlockingIOError:
            pass
        except OSError:  # it hung up, and the keyboard is about to say so
            self._unwritten = b""
        if len(self._unwritten) < waiting or self._writing_since is None:
            self._progress_at = now
        self._is_stalled = now - self._progress_at > STALL_SECONDS
        if self._unwritten:
            self._writing_since = self._writing_since or now
        elif self._writing_since:
            self._writing_seconds = now - self._writing_since
            self._writing_since = None

    @property
    def is_stalled(self) -> bool:
        return self._is_stalled and bool(self._unwritten)
