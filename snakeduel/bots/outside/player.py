"""A player in another process: asking it for moves, and putting up with whatever it does.

It has one question open at a time. A slow bot therefore gets no backlog, and its late answer is
known to be late.
"""

import re
import sys
import time
from pathlib import Path

from snakeduel.arena.grid import Direction
from snakeduel.bots.messages import Message
from snakeduel.bots.outside.dialects import dialect_for
from snakeduel.bots.outside.process import BotFailure, BotProcess
from snakeduel.formats.specs import LEVELS, bot_name, command_of, is_url

_SERVER = "snakeduel.bots.outside.serve"
MOST_LINES = 100  # for one question
ASK_AGAIN_SECONDS = 1.0  # after this, a bot that numbers its answers may just have skipped one


def _command(spec: str) -> list[str]:
    if spec in LEVELS or is_url(spec):
        # By path, so that the child is this very copy of the package wherever we were started.
        root = str(Path(__file__).parents[3])
        script = f"import sys; sys.path.append({root!r}); import {_SERVER}; {_SERVER}.main()"
        return [sys.executable, "-P", "-c", script, spec]
    return command_of(spec)


class OutsidePlayer:
    """One seat's bot: its process, its open question and its latest answer."""

    def __init__(self, spec: str, log_folder: Path) -> None:
        self._spec = spec
        self._dialect = dialect_for(spec)
        self.log = log_folder / (re.sub(r"\W+", "-", bot_name(spec)).lower() + ".log")
        self.process: BotProcess | None = None
        self.trouble = ""  # the latest, in words that follow its name
        self.move: Direction | None = None  # its answer to the latest question
        self.dash = False
        self.answered = False  # the latest question, well or badly
        self._question: Message | None = None  # the latest, until it has been sent
        self._turn = -1  # of the latest question
        self._open_turn: int | None = None  # sent, and not yet answered
        self._sent_at = 0.0
        self._lines = 0

    def begin(self, start: Message) -> None:
        if self._open_turn is not None or not self._dialect.plays_many_rounds:
            self.close()
        self.trouble, self._turn, self._question, self._lines = "", -1, None, 0
        try:
            self.process = self.process or BotProcess(_command(self._spec), self.log)
        except BotFailure as failure:
            self.trouble = str(failure)
        self.tell(start)

    def tell(self, message: Message) -> None:
        if self.process:
            self.process.send(self._dialect.phrase(message))

    def ask(self, question: Message) -> None:
        self._question = None
        self._turn = -1
        self.listen()  # so that nothing said before the question is taken for its answer
        self._question, self._turn = question, question["turn"]
        self.move, self.dash, self.answered, self._lines = None, False, False, 0
        self._send_question()

    def _send_question(self) -> None:
        if not self.process or not self._question or self.process.unsent:
            return
        overdue = time.monotonic() - self._sent_at > ASK_AGAIN_SECONDS
        if self._open_turn is None or (overdue and self._dialect.numbers_its_answers):
            self.tell(self._question)
            self._question, self._open_turn, self._sent_at = None, self._turn, time.monotonic()

    def listen(self) -> None:
        """Do whatever reading and writing can be done without waiting."""
        if not self.process:
            return
        try:
            if self.process.unsent:
                self.process.send()
            lines = self.process.lines()
            self._lines += len(lines)
            if self._lines > MOST_LINES:
                raise BotFailure("flooded its output")
        except BotFailure as failure:
            status = self.close(grace_seconds=0.01)
            self.trouble = f"crashed with status {status}" if status > 0 else str(failure)
            return
        for line in filter(bytes.strip, lines):
            self._hear(line)
        self._send_question()

    def _hear(self, line: bytes) -> None:
        move, turn, complaint, dash = self._dialect.understand(line)
        numbered = self._dialect.numbers_its_answers
        self.trouble = complaint or self.trouble
        if turn is None:
            turn, self._open_turn = self._open_turn, None
            if numbered:
                return  # a stray print, perhaps, with the real answer still to come
        elif turn == self._open_turn:
            self._open_turn = None
        if turn == self._turn and not self._question and not self.answered:
            self.move, self.dash, self.answered = move, dash, True

    def missed_turn(self) -> None:
        self.trouble = self.trouble or "did not answer in time"

    def close(self, grace_seconds: float = 0) -> int:
        process, self.process, self._open_turn = self.process, None, None
        return process.kill(grace_seconds) if process else 0
