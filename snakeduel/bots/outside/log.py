"""What one bot wrote to stderr, with the game and the turn before each line.

Games that run at once append to the same file, so it is only ever given whole lines.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from snakeduel.text import printable

LARGEST_LOG = 4 * 1024 * 1024
LONGEST_LINE = 4096


def log_paths(folder: Path, names: Sequence[str]) -> list[Path]:
    """Return a separate log path for each name, even if two differ only in punctuation."""
    paths: list[Path] = []
    for name in names:
        stem = re.sub(r"\W+", "-", name).strip("-").lower() or "bot"
        path = folder / f"{stem}.log"
        paths.append(folder / f"{stem}.{len(paths) + 1}.log" if path in paths else path)
    return paths


class BotLog:
    """One bot's log. A log that cannot be written is no reason to stop a game."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.game = ""  # such as "game 3"
        self.turn = 0
        self.last_line = ""  # of stderr
        self._partial_line = b""

    def add_stderr(self, data: bytes) -> None:
        *lines, self._partial_line = (self._partial_line + data).split(b"\n")
        self._partial_line = self._partial_line[:LONGEST_LINE]
        texts = [printable(line[:LONGEST_LINE].decode(errors="replace")) for line in lines]
        self.last_line = next(filter(str.strip, reversed(texts)), self.last_line)
        self._append(texts)

    def end_stderr(self) -> None:
        if self._partial_line:
            self.add_stderr(b"\n")

    def note(self, text: str) -> None:
        """Log a message from the game itself."""
        self._append([f"[snakeduel] {printable(text)}"])

    def _append(self, lines: list[str]) -> None:
        if not lines:
            return
        text = "".join(f"{self.game}, turn {self.turn}: {line}\n" for line in lines)
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab", buffering=0) as file:
                file.write(text.encode())
                if file.tell() > LARGEST_LOG:
                    self.path.replace(self.path.with_suffix(".old"))
