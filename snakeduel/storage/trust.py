"""The bot commands and URLs that someone at this computer has chosen to play with.

A save may come from anyone, so it starts a bot without asking only if that bot is listed here.
"""

import os
from pathlib import Path

from snakeduel.formats.specs import without_password
from snakeduel.storage.files import locked, read_limited, write_text

MOST_BOTS = 1000


class ChosenBots:
    """A file with one line for each chosen bot.

    Each line is a digest of the bot's SPEC, because a command may have secrets in it.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def has(self, spec: str) -> bool:
        return _digest(spec) in self._digests()

    def add(self, spec: str) -> None:
        if not self.has(spec):
            with locked(self._path):
                digests = [*self._digests(), _digest(spec)][-MOST_BOTS:]
                write_text(self._path, "".join(f"{digest}\n" for digest in digests))

    def _digests(self) -> list[str]:
        data = read_limited(self._path, 128 * MOST_BOTS) if os.path.exists(self._path) else b""
        return data.decode(errors="replace").split()


def _digest(spec: str) -> str:
    from hashlib import sha256

    return sha256(without_password(spec).encode(errors="backslashreplace")).hexdigest()
