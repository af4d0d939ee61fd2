"""A program on a pty, in a home of its own."""

import fcntl
import json
import os
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

SNAKEDUEL = (str(Path(sys.executable).with_name("snakeduel")),)
PROBE = (sys.executable, str(Path(__file__).with_name("probe.py")))
SETTINGS = ".config/snakeduel/settings.toml"
UNENDING = "grow_every = 0\nclosing = 0"
ANSWERS = b"\x1b[?0u\x1b[?31u\x1b[?2026;2$y\x1b[2;3R"  # of a terminal that has every mode
FEATURES = {"": b"\x1b[?62c", "kitty": b"\x1b[?62c", "sixel": b"\x1b[?62;4c"}
PICTURE_ANSWERS = {
    "": FEATURES[""],
    "kitty": b"\x1bP>|kitty(0.26.5)\x1b\\\x1b_Gi=31;OK\x1b\\" + FEATURES["kitty"],
    "sixel": b"\x1bP>|XTerm(379)\x1b\\" + FEATURES["sixel"],
}
# Two snakes that never meet, whether they go straight or make the same turns.
LANES = "facing: right right\n" + "\n".join(
    {4: "1", 14: "2"}.get(y, ".").ljust(38, ".") for y in range(20)
)


class Running:
    def __init__(
        self,
        words: Sequence[object],
        files: Mapping[str, str] | None = None,
        size: tuple[int, int] = (80, 24),
        pictures: str = "",
    ) -> None:
        self._features = FEATURES[pictures]
        self._answers = PICTURE_ANSWERS[pictures] + ANSWERS
        self._folder = tempfile.TemporaryDirectory()
        self.home = Path(self._folder.name)
        for name, text in (files or {}).items():
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_text(text)
        self.terminal, slave = os.openpty()
        fcntl.ioctl(
            slave,
            termios.TIOCSWINSZ,
            struct.pack("4H", size[1], size[0], 9 * size[0], 19 * size[1]),
        )
        env = {"HOME": str(self.home), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        env["COLORTERM"] = "truecolor"
        self.began = time.monotonic()
        self._process = subprocess.Popen(
            [str(word) for word in words],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=self.home,
            env={**env, "SDL_AUDIODRIVER": "none"},  # nsnake has no sound
            start_new_session=True,
        )
        os.close(slave)

    def __enter__(self) -> "Running":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self.terminal)
        self._folder.cleanup()

    def send(self, keys: bytes) -> None:
        os.write(self.terminal, keys)

    def read(self, timeout: float = 20) -> bytes:
        """What it writes next, or nothing if it is silent or has ended."""
        try:
            ready = select.select([self.terminal], (), (), max(0, timeout))[0]
            output = os.read(self.terminal, 65536) if ready else b""
            if b"\x1b[6n" in output:
                self.send(self._answers)
            elif b"\x1b[c" in output:
                self.send(self._features)
            return output
        except OSError:
            return b""

    def read_for(self, seconds: float) -> bytes:
        output = b""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            output += self.read(left)
        return output

    def until(self, text: bytes) -> bytes:
        output, deadline = b"", time.monotonic() + 60  # a peer's menu may never stop drawing
        while text not in output:
            if not (more := self.read()) or time.monotonic() > deadline:
                raise RuntimeError(f"{text!r} never came; the output ends {output[-300:]!r}")
            output += more
        return output

    def usage(self) -> tuple[float, int]:
        """Seconds of CPU, and how often it has been run, with its threads and helpers."""
        pid = self._process.pid
        helpers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        tasks = [t for p in (pid, *helpers) for t in Path(f"/proc/{p}/task").glob("*/schedstat")]
        rows = [[int(field) for field in task.read_text().split()] for task in tasks]
        return sum(row[0] for row in rows) / 1e9, sum(row[2] for row in rows)

    def stop(self) -> None:
        self._process.terminate()
        while self.read():
            pass
        self._process.wait()

    def probed(self) -> tuple[float, list[float]]:
        """Stop a PROBE. Return when its first tick was due, and when each tick began."""
        self.stop()
        due, ticks = json.loads((self.home / "probe.json").read_text())
        return due, ticks
