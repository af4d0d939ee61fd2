"""The terminal as a display. Writes never block, so a stalled terminal cannot hang the game."""

import codecs
import locale
import os
import select
import signal
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from snakeduel.devices.display import Alert, Input
from snakeduel.devices.keyboard import KeyboardDisplay
from snakeduel.devices.terminal.glyphs import Glyphs
from snakeduel.devices.terminal.renderer import Renderer
from snakeduel.devices.themes import EIGHT_COLOURS, MONOCHROME, THEMES, Theme
from snakeduel.errors import UserError
from snakeduel.mapping.fairness import TEXT_ROWS
from snakeduel.ui.view import DisplaySize, View

STDOUT = 1
CLOSING_SECONDS = 1.0  # the longest that leaving waits for a stalled terminal


class Capabilities(NamedTuple):
    """What a terminal can do, and how to take it over and give it back."""

    enter: str
    leave: str
    colours: int


def _capabilities() -> Capabilities:
    # With NO_COLOR, blessed would also blank the alternate screen and the cursor controls.
    no_colour = os.environ.pop("NO_COLOR", "")
    try:
        from blessed import Terminal

        # Given a stream of its own it has no keyboard, so it sends no queries and waits for none.
        with open(STDOUT, "w", closefd=False) as stream:
            term = Terminal(stream=stream)
    finally:
        if no_colour:
            os.environ["NO_COLOR"] = no_colour
    if os.environ.get("TERM") == "dumb" or not term.move_xy(1, 1).startswith("\x1b["):
        raise UserError(f"this terminal (TERM={os.environ.get('TERM')}) cannot move its cursor")
    wipe = "\x1b[0m\x1b[H\x1b[2J"
    return Capabilities(
        f"{term.enter_fullscreen}{term.hide_cursor}\x1b[?7l{wipe}",
        f"{wipe}\x1b[?7h{term.normal_cursor}{term.exit_fullscreen}",
        0 if no_colour else term.number_of_colors,
    )


def _speaks_unicode() -> bool:
    # Python turns the C locale into UTF-8 for itself, which says nothing of the terminal.
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return False
    return codecs.lookup(locale.getencoding()).name == "utf-8"


class TerminalDisplay(KeyboardDisplay):
    """Draws with characters on standard output."""

    signals = (signal.SIGWINCH,)

    def __init__(self, ascii_only: bool = False) -> None:
        if not os.isatty(STDOUT):
            raise UserError("there is no terminal to draw on: run it in a terminal")
        super().__init__()
        self._capabilities = _capabilities()
        self._unicode = _speaks_unicode() and not ascii_only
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
            self.size = DisplaySize(columns, rows, (columns // 2, free), (columns, 2 * free))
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
        self._unwritten += self._capabilities.enter.encode()
        self._measure()

    def close(self) -> None:
        if self._output is not None:
            self._keyboard.undo_ctrl_s()
            self._unwritten += self._capabilities.leave.encode()
            deadline = time.monotonic() + CLOSING_SECONDS
            self.flush()
            while self._unwritten and (left := deadline - time.monotonic()) > 0:
                select.select((), [self._output], (), left)
                self.flush()
            os.close(self._output)
            self._output, self._unwritten = None, b""
        self._keyboard.close()

    def signalled(self, number: int) -> Sequence[Input]:
        self._measure()
        return (Alert.LOOKED_AWAY,)

    def draw(self, view: View, theme: str) -> None:
        if self._renderer is None or theme != self._theme:
            glyphs = Glyphs(self._colours(theme), self._unicode)
            self._renderer, self._theme = Renderer(self.size.columns, self.size.rows, glyphs), theme
        self._unwritten += self._renderer.render(view).encode()
        self.flush()

    def _colours(self, theme: str) -> Theme:
        if self._capabilities.colours >= 256:
            return THEMES[theme]
        return EIGHT_COLOURS if self._capabilities.colours >= 8 else MONOCHROME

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
