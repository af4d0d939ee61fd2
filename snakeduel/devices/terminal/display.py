"""The terminal as a display. Writes never block, so a stalled terminal cannot hang the game."""

import codecs
import locale
import os
import re
import select
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from snakeduel.devices.display import Alert, Input
from snakeduel.devices.keyboard import KeyboardDisplay
from snakeduel.devices.terminal.charsets import ASCII, LINUX_CONSOLE, UNICODE, WIDE_SYMBOLS, Charset
from snakeduel.devices.terminal.escapes import Escapes
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.modes import Modes
from snakeduel.devices.terminal.renderer import Renderer
from snakeduel.devices.themes import THEMES
from snakeduel.errors import UserError
from snakeduel.input.keys import Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.mapping.fairness import TEXT_ROWS
from snakeduel.picture.view import DisplaySize, View

STDOUT = 1
CLOSING_SECONDS = 1.0  # the longest that leaving waits for a stalled terminal
ANSWER_SECONDS = 0.3  # after the questions, in which leaving waits for their answers
SMALL_FRAME = 200  # characters; a frame this short arrives in one piece
_MOUSE_REPORT = re.compile(r"\x1b\[<(\d{1,3});(\d{1,5});(\d{1,5})M")  # a release ends in m
_BUTTON, _DRAG, _WHEEL = 3, 32, 64


def _locale_is_utf_8() -> bool:
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG")]
    # Python puts this in place of the C locale for itself, which says nothing of the terminal.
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
            raise UserError(f"this terminal (TERM={kind}) cannot move its cursor")
        self._escapes = Escapes(self._term)
        self._charset = _charset(ascii_only)
        self._modes = Modes(self._term, probes_width=not self._charset.is_ascii)
        self._answers_due = 0.0
        self._output: int | None = None
        self._unwritten = b""
        self._renderer: Renderer | None = None
        self._theme = ""
        self._measure()

    def _measure(self) -> None:
        with suppress(OSError):
            size = os.get_terminal_size(STDOUT)
            columns, rows = size.columns or 80, size.lines or 24
            free = max(0, rows - TEXT_ROWS)
            boards = (columns // 2, free), (columns, 2 * free)
            self.size = DisplaySize(
                columns, rows, *boards, knows_key_places=self._modes.has_kitty_keys
            )
        self._renderer = None

    def open(self) -> None:
        self._keyboard.open()
        if self._output is None:
            try:  # opened afresh, because the shell shares the flags of the descriptor it gave us
                self._output = os.open(
                    os.ttyname(STDOUT), os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK
                )
            except OSError:  # as after su: then a stall blocks the write, which also holds the tick
                self._output = os.dup(STDOUT)
        self.writers = (self._output,)
        if not self._modes.was_asked:
            self._answers_due = time.monotonic() + ANSWER_SECONDS
        self._unwritten += self._modes.enter().encode()
        self._measure()

    def close(self) -> None:
        if self._output is not None:
            self._keyboard.undo_ctrl_s()
            self._await_answers()
            self._unwritten += self._modes.leave().encode()
            deadline = time.monotonic() + CLOSING_SECONDS
            self.flush()
            while self._unwritten and (left := deadline - time.monotonic()) > 0:
                select.select((), [self._output], (), left)
                self.flush()
            os.close(self._output)
            self._output, self._unwritten = None, b""
        self._keyboard.close()

    def _await_answers(self) -> None:
        """One that came after the game had gone would be typed into the shell."""
        self.flush()
        while not self._modes.has_answered and (left := self._answers_due - time.monotonic()) > 0:
            select.select(self.readers, (), (), left)
            if Alert.CLOSED in self.read():
                break

    def _answered(self, sequence: str) -> list[Input]:
        if found := _MOUSE_REPORT.fullmatch(sequence):
            return self._pointed(*map(int, found.groups()))
        modes = self._modes
        self._unwritten += modes.hear(sequence).encode()
        if modes.has_wide_symbols and self._charset is not WIDE_SYMBOLS:
            self._charset, self._renderer = WIDE_SYMBOLS, None
        self.size = self.size._replace(knows_key_places=modes.has_kitty_keys)
        return [Alert.CHANGED]

    def _pointed(self, code: int, column: int, row: int) -> list[Input]:
        if not self._renderer or not self._renderer.takes_mouse:
            return []  # it was on its way when the mouse was handed back
        button = code & _BUTTON
        if code & _WHEEL:
            return [Key("down" if button else "up")] if button < 2 else []
        action = Action.DRAG if code & _DRAG else Action.PRESS
        under = self._renderer.under((column - 1, row - 1))
        return [Pointer(action, button == 2, *under)] if button in (0, 2) else []

    def signalled(self, number: int) -> Sequence[Input]:
        self._measure()
        return (Alert.LOOKED_AWAY,)

    def draw(self, view: View, theme: str) -> None:
        if self._renderer is None or theme != self._theme:
            glyphs = Glyphs(THEMES[theme], self._charset, self._escapes)
            self._renderer, self._theme = Renderer(self.size.columns, self.size.rows, glyphs), theme
        frame = self._renderer.render(view)
        if len(frame) > SMALL_FRAME:
            frame = self._modes.all_at_once(frame)
        self._unwritten += (self._modes.take_mouse(view.takes_mouse) + frame).encode()
        self.flush()

    def ring(self) -> None:
        self._unwritten += b"\a"

    @property
    def has_pending_output(self) -> bool:
        return bool(self._unwritten)

    def flush(self) -> None:
        if not self._unwritten or self._output is None:
            return
        try:
            self._unwritten = self._unwritten[os.write(self._output, self._unwritten) :]
        except BlockingIOError:
            pass
        except OSError:  # it hung up, and the keyboard is about to say so
            self._unwritten = b""
