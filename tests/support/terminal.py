"""The real program on a pty, with an emulator for its screen."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
import tty
from pathlib import Path

import pyte
import pytest

from snakeduel.formats.replays import parse_replay
from tests.support.driver import SUBMENUS

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ENTER, ESCAPE = "\r", "\x1b"
UNUSED_KEY = b"\x1b[2~"  # Insert
# What a terminal with every mode says to the game's questions, but for where its cursor is.
MODERN = "\x1b[?0u\x1b[?2026;2$y"
# For each screen, words that only it shows. test_harness.py checks that no other screen has them.
SCREENS = {
    "Title": "Esc quit",
    "Setup": "More options",
    "Picker": "Tab edit",
    "MoreMenu": "People and scores",
    "NetworkMenu": "Host a game",
    "Join": "Type an address",
    "Help": "Ctrl-C save and quit",
    "Paused": "Space resume",
}
MENUS = {
    "Setup": ("Start", "Map"),
    "MoreMenu": ("Help",),
    "NetworkMenu": ("Join a game",),
    "Join": ("Type an address",),
    "Title": ("Continue", "Match set-up", "More", "Network game"),
}
SNAKEDUEL = (sys.executable, "-m", "snakeduel")
ENVIRONMENT = {
    "TERM": "xterm-256color",
    "PYTHONPATH": str(Path(__file__).parent / "without_pygame"),
}
PATIENCE = 40  # seconds; only a failing test waits this long


def wait_until(condition, pause=lambda: time.sleep(0.01), explain=str):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting\n{explain()}"
        pause()
    return found


def proc(path):
    """Return a path under /proc. Where there is none, as on a Mac, the test is skipped."""
    if not os.path.exists("/proc/self/stat"):
        pytest.skip("it needs Linux's /proc")
    return Path("/proc", path)


def state_of(pid):
    try:
        return proc(f"{pid}/stat").read_text().rpartition(") ")[2][0]
    except OSError:
        return "Z"


def is_running(pid):
    return state_of(pid) != "Z"


class Terminal:
    def __init__(
        self,
        *words,
        size=(80, 24),
        env=None,
        program=SNAKEDUEL,
        script=None,
        answer="\x1b[2;1R",
        delay=0,
    ):
        self._answer, self._delay, self._owed = answer, delay, []
        program = (sys.executable, "-c", script) if script else program
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream, self._rows = pyte.ByteStream(self.screen), {}
        self.output = self._unfinished = b""
        self._text_before_keys = None  # until the first wait after them
        self._latest_keys = b""
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        # Opening the pty makes it the new session's terminal. A preexec_fn would need a slow fork.
        opening = "/bin/sh", "-c", ': <> "$0"; exec "$@"', os.ttyname(self.slave)
        self.process = subprocess.Popen(
            [*opening, *program, *map(str, words)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=os.environ | ENVIRONMENT | (env or {}),
            start_new_session=True,
        )

    def resize(self, columns, rows, cell=(0, 0)):
        self.screen.resize(rows, columns)
        fcntl.ioctl(
            self.master,
            termios.TIOCSWINSZ,
            struct.pack("4H", rows, columns, columns * cell[0], rows * cell[1]),
        )

    def pump(self, seconds=0.02):
        """Read until the output stops, so that a frame is not looked at half drawn."""
        data = b""
        while select.select([self.master], (), (), 0.002 if data else seconds)[0]:
            data += os.read(self.master, 65536)
            if len(data) > 200_000:
                break
        self.output += data
        for _ in range(data.count(b"\x1b[6n")):
            self._owed.append(time.monotonic() + self._delay)
        while self._owed and self._owed[0] <= time.monotonic():
            self._owed.pop(0)
            os.write(self.master, self._answer.encode())
        self.show(data)
        return data

    def show(self, data):
        data, self._unfinished = self._unfinished + data, b""
        data = re.sub(
            rb"\x1b\[[<>?]\d*u|\x1b[_P][^\x1b]*\x1b\\", b"", data
        )  # pyte would print these
        if picture := re.search(rb"\x1b([_P][^\x1b]*\x1b?)?\Z", data):
            data, self._unfinished = data[: picture.start()], picture[0]
        self._stream.feed(data)

    @property
    def text(self):
        screen = self.screen
        while screen.dirty:  # the rows that have changed since the last look
            row = screen.buffer[y := screen.dirty.pop()]
            self._rows[y] = "".join([row[x].data for x in range(screen.columns)])
        return "\n".join(self._rows[y] for y in range(screen.lines))

    def until(self, condition):
        """Wait for something that is not on the screen. `expect` is for what is."""
        return wait_until(condition, self.pump, lambda: self.text)

    def expect(self, *texts, gone="", already=False):
        """Wait until the screen has all these texts or patterns, and does not have `gone`.

        A wait that the screen met before the latest keys would wait for nothing, so it is refused,
        unless the test says `already`.
        """

        def is_met(text):
            found = (t.search(text) if isinstance(t, re.Pattern) else t in text for t in texts)
            return all(found) and not (gone and gone in text)

        before, self._text_before_keys = self._text_before_keys, None
        is_idle = before is not None and is_met(before)
        assert already or not is_idle, f"{texts} was there before the keys were sent:\n{before}"
        self.until(lambda: is_met(self.text))
        return self

    def reach(self, screen):
        return self.expect(SCREENS[screen])

    def find(self, pattern):
        """Wait for a pattern, and return its match."""
        return re.search(pattern, self.expect(re.compile(pattern)).text)

    def send(self, keys):
        self._text_before_keys = self.text
        data = keys if isinstance(keys, bytes) else keys.encode()
        # A test presses a key again sooner than a finger could, which would pass for holding it.
        is_again = len(data) == 1 and self._latest_keys.endswith(data)
        self._latest_keys = data
        os.write(self.master, UNUSED_KEY * is_again + data)
        return self

    def delivered(self):
        """Wait until the program has read every key that was sent, and is asleep again."""
        self.until(lambda: not select.select([self.slave], (), (), 0)[0])
        self.until(lambda: state_of(self.process.pid) == "S")
        return self

    def choose(self, label, on=None):
        """Wait for the menu that has this row, and choose it. `on` is text of any other menu."""
        if label in SUBMENUS:
            self.choose(SUBMENUS[label])
        menu = on or next(SCREENS[name] for name, labels in MENUS.items() if label in labels)
        self.expect(menu, label, "► ")
        while f"► {label}" not in self.text:
            self.move_down()
        return self.send(ENTER)

    def move_down(self):
        def row():
            return re.findall(r"► .{0,40}?(?=  |$)|\n", self.text)

        before = row()
        self.send(DOWN).until(lambda: row() != before and "► " in self.text)

    def click(self, text, button=0):
        self.expect(text)
        row, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if text in line)
        place = f"{line.index(text) + 1};{row + 1}"
        return self.send(f"\x1b[<{button};{place}M\x1b[<{button};{place}m")

    @property
    def has_the_mouse(self):
        return self.output.rfind(b"\x1b[?1002h") > self.output.rfind(b"\x1b[?1002l")

    def finish(self):
        self.until(lambda: self.process.poll() is not None)
        self.pump(0)
        return self.process.returncode

    def quit(self):
        return self.send("\x03").finish()

    @property
    def restored(self):
        def undone(do, undo):
            return self.output.rfind(do) <= self.output.rfind(undo)

        return (
            termios.tcgetattr(self.slave) == self.modes_before
            and not self.screen.cursor.hidden
            and self.screen.cursor.attrs.bg == self.screen.cursor.attrs.fg == "default"
            and undone(b"\x1b[?1049h", b"\x1b[?1049l")
            and undone(b"\x1b[?7l", b"\x1b[?7h")
            and all(
                undone(b"\x1b[?%dh" % mode, b"\x1b[?%dl" % mode)
                for mode in (1002, 1004, 1006, 2004, 2026)
            )
            and self.output.count(b"\x1b[>31u") == self.output.count(b"\x1b[<u")
            and os.get_blocking(self.slave)
        )

    def left_for_the_shell(self):
        """Once every answer has arrived, return what the next program would read."""
        self.until(lambda: not self._owed)
        tty.setcbreak(self.slave, termios.TCSANOW)
        return os.read(self.slave, 4096) if select.select([self.slave], (), (), 0.05)[0] else b""

    @property
    def has_a_socket(self):
        descriptors = proc(f"{self.process.pid}/fd").iterdir()
        return any(os.readlink(path).startswith("socket:") for path in descriptors)

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        for descriptor in filter(None, (self.master, self.slave)):
            os.close(descriptor)


def replay_of(path):
    return parse_replay(path.read_bytes())


def moves_in(path):
    return [log.decode() for log in replay_of(path).moves]
