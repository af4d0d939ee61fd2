"""A player in another process: asking it for moves, and putting up with whatever it does.

A question waits while the one before is unanswered, so a slow bot gets no backlog. The exception is
a bot that numbers its answers and has read all that it was sent: it may just have skipped one.
"""

from pathlib import Path
from uuid import uuid4, uuid5

from snakeduel.arena.grid import Direction
from snakeduel.bots.messages import Message
from snakeduel.bots.outside.dialects import dialect_for
from snakeduel.bots.outside.log import BotLog
from snakeduel.bots.outside.process import BotFailure, BotProcess
from snakeduel.children import python_command
from snakeduel.formats.specs import LEVELS, command_of, is_command, is_url

_SERVER = "snakeduel.bots.outside.serve"
MOST_LINES = 100  # the most lines that a bot may print for one question
_THIS_RUN = uuid4()


def _command(spec: str) -> list[str]:
    if is_url(spec):  # anyone can read a command line, so its password goes in the start message
        return python_command(_SERVER)
    if spec in LEVELS:
        return [*python_command(_SERVER), spec]
    return command_of(spec)


class OutsidePlayer:
    """One seat's bot: its process, its open question and its latest answer."""

    def __init__(self, spec: str, log_path: Path) -> None:
        self._spec = spec
        self._dialect = dialect_for(spec)
        self._may_skip = self._dialect.numbers_its_answers and is_command(spec)
        self.log = BotLog(log_path)
        self.process: BotProcess | None = None
        self.trouble = ""  # the latest problem, worded to follow the bot's name
        self.move: Direction | None = None  # its answer to the latest question
        self.dash = self.use = False
        self.answered = False  # whether the latest question got an answer, valid or not
        self._question: Message | None = None  # the latest question, until it has been sent
        self._turn = -1  # of the latest question
        self._open_turn: int | None = None  # the turn that was sent and is not yet answered
        self._lines = 0

    @property
    def owes_an_answer(self) -> bool:
        return self._open_turn is not None

    def begin(self, start: Message, game: str) -> None:
        """Start the process if needed, and send `start`. `game` labels the lines in the log."""
        if self.owes_an_answer or not self._dialect.plays_many_rounds:
            self.close()
        self.log.game = game
        self.log.turn = start["turn"]
        if is_url(self._spec):  # the servers in one game are told the same ID
            game_id = str(uuid5(_THIS_RUN, f"{game} {start['seed']}"))
            start = {**start, "game_id": game_id, "url": self._spec}
        self.trouble = ""
        self._turn = -1
        self._question = None
        self._lines = 0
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
        self._question = question
        self._turn = question["turn"]
        self.log.turn = self._turn
        self.move = None
        self.answered = False
        self._lines = 0
        self.dash = self.use = False
        self._send_question()

    def _send_question(self) -> None:
        if not self.process or not self._question or self.process.unsent:
            return
        if not self.owes_an_answer or (self._may_skip and not self.process.has_unread_input):
            self.tell(self._question)
            self._question = None
            self._open_turn = self._turn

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
            self.log.note(self.trouble)
            return
        for line in filter(bytes.strip, lines):
            self._hear(line)
        self._send_question()

    def _hear(self, line: bytes) -> None:
        move, turn, complaint, dash, use = self._dialect.understand(line)
        numbered = self._dialect.numbers_its_answers
        if complaint:
            self.trouble = complaint
            self.log.note(complaint)
        if turn is None:
            turn, self._open_turn = self._open_turn, None
            if numbered:
                return  # perhaps a stray print, so keep waiting for the real answer
        elif turn == self._open_turn:
            self._open_turn = None
        if turn == self._turn and not self._question and not self.answered:
            self.move = move
            self.dash = dash
            self.use = use
            self.answered = True

    def missed_turn(self) -> None:
        self.trouble = self.trouble or "did not answer in time"
        self.log.note("did not answer in time")

    def close(self, grace_seconds: float = 0) -> int:
        process, self.process = self.process, None
        self._open_turn = None
        return process.kill(grace_seconds) if process else 0
