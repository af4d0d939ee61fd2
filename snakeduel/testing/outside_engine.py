"""An engine in another process, which answers one line of JSON with another."""

import json
import time
from pathlib import Path
from typing import Any

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import Direction
from snakeduel.bots.outside.log import BotLog
from snakeduel.bots.outside.process import BotFailure, BotProcess, BotStopped
from snakeduel.errors import UserError
from snakeduel.testing.cases import question
from snakeduel.testing.engine import Skipped, first_bodies
from snakeduel.testing.situations import Keys
from snakeduel.text import excerpt

START_SECONDS = 10  # extra, for the first answer, since `go run` and the like must compile


class OutsideEngine:
    """An engine's process, behind the `step` and `play` functions that the checks call.

    After a failure, the next case starts the process again.
    """

    def __init__(self, command: list[str], seconds: float, log: Path) -> None:
        self._command = command
        self._seconds = seconds
        self._log = BotLog(log)
        self._log.game = "verify"
        self._process: BotProcess | None = None

    def step(self, arena: Arena, moves: list[Direction]) -> Any:
        answer = self._ask(arena, [[[move] for move in moves]])
        if "ticks" in answer:
            return first_bodies(answer["ticks"], len(moves))
        return answer["bodies"]

    def play(self, arena: Arena, keys: Keys) -> Any:
        if "ticks" not in (answer := self._ask(arena, keys)):
            raise Skipped('it answers "bodies", and not "ticks"')
        return answer["ticks"]

    def _ask(self, arena: Arena, keys: Keys) -> dict[str, Any]:
        is_first = not self._process
        seconds = self._seconds if self._process else self._seconds + START_SECONDS
        self._log.turn += 1
        try:
            self._process = self._process or BotProcess(self._command, self._log)
            self._process.send(json.dumps(question(arena, keys)).encode() + b"\n")
            return _answer_in(_next_line(self._process, seconds, self._log if is_first else None))
        except BotFailure as failure:
            has_stopped = isinstance(failure, BotStopped)
            status = self.close(grace_seconds=1 if has_stopped else 0)
            problem = (
                f"crashed with status {status}" if has_stopped and status > 0 else str(failure)
            )
            last_words = self._log.last_line[:200].strip()
            ending = f". It last wrote to stderr: {last_words}" if last_words else ""
            raise UserError(f"the engine {problem}{ending}") from None

    def close(self, grace_seconds: float = 0.2) -> int:
        process, self._process = self._process, None
        return process.kill(grace_seconds) if process else 0


def _next_line(process: BotProcess, seconds: float, banners: BotLog | None) -> bytes:
    """Wait for the engine's next line, and raise BotFailure if it prints none or several.

    If `banners` is given, any opening lines that are not JSON objects go to that log instead, since
    a library may print a greeting when it is loaded.
    """
    deadline = time.monotonic() + seconds
    banner = b""
    while (left := deadline - time.monotonic()) > 0:
        process.wait(left)
        process.send()
        lines = [line for line in process.lines() if line.strip()]
        while banners and lines and not lines[0].lstrip().startswith(b"{"):
            banners.add_stderr((banner := lines.pop(0)) + b"\n")
        if len(lines) > 1:
            raise BotFailure(
                f"printed more than one line for a case, starting with {_quoted(lines[0])}"
            )
        if lines:
            return lines[0]
    if banner:
        return banner
    raise BotFailure(f"gave no answer in {seconds:g} s (it must end each line, and flush it)")


def _answer_in(line: bytes) -> dict[str, Any]:
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        answer = None
    match answer:
        case {"skip": True}:
            raise Skipped
        case {"ticks": list(ticks)}:
            return {"ticks": ticks}
        case {"bodies": list(bodies)}:
            return {"bodies": bodies}
    raise BotFailure(f'answered {_quoted(line)}, not {{"bodies": [...]}} or {{"ticks": [...]}}')


def _quoted(line: bytes) -> str:
    return excerpt(line.decode(errors="replace"))
