"""The two ways of talking to a bot's process: our JSON lines, and the 2010 Tron contest's."""

import json
from abc import ABC, abstractmethod
from typing import NamedTuple

from snakeduel.arena.grid import BY_WORD, DIRECTIONS, Direction
from snakeduel.bots.messages import Message
from snakeduel.text import printable


class Answer(NamedTuple):
    """A line from a bot: a move, or what was wrong with it."""

    move: Direction | None
    turn: int | None = None  # None means the turn that was last asked about
    complaint: str = ""
    dash: bool = False
    use: bool = False


def _nonsense(line: bytes, wanted: str) -> Answer:
    excerpt = printable(line[:30].decode(errors="replace"))
    return Answer(None, None, f"answered {excerpt!r}, not {wanted}")


class Dialect(ABC):
    """How messages are written for one kind of bot, and its answers read."""

    numbers_its_answers: bool
    plays_many_rounds: bool

    @abstractmethod
    def phrase(self, message: Message) -> bytes: ...

    @abstractmethod
    def understand(self, line: bytes) -> Answer: ...


class JsonLines(Dialect):
    """Our own protocol: a line of JSON each way."""

    numbers_its_answers = plays_many_rounds = True

    def phrase(self, message: Message) -> bytes:
        return json.dumps(message, separators=(",", ":")).encode() + b"\n"

    def understand(self, line: bytes) -> Answer:
        try:
            answer = json.loads(line)
        except (ValueError, RecursionError):
            answer = None
        match answer:
            case {"turn": int(turn), "move": str(move)} if move.lower() in BY_WORD:
                dash = answer.get("dash") is True
                use = answer.get("use") is True
                return Answer(BY_WORD[move.lower()], turn, dash=dash, use=use)
            case {"turn": int(turn), "error": str(error)}:
                return Answer(None, turn, printable(error[:100]))
        return _nonsense(line, "a turn and a move")


class Tron(Dialect):
    """The 2010 contest's protocol: the board as text, and a digit in reply."""

    numbers_its_answers = plays_many_rounds = False

    def __init__(self) -> None:
        self._width = 0
        self._empty_board = bytearray()

    def phrase(self, message: Message) -> bytes:
        if message["type"] == "start":
            game_map = message["map"]
            self._width = game_map["width"]
            self._empty_board = bytearray(b" " * self._width + b"\n") * game_map["height"]
            for cell in (
                *game_map["walls"],
                *(end for ends in game_map["portals"] for end in ends),
            ):
                self._empty_board[self._index(cell)] = ord("#")
        if message["type"] != "move":
            return b""
        board = self._empty_board.copy()
        bodies = [snake["body"] for snake in message["snakes"]]
        for body in (*bodies, message["new_walls"]):
            for cell in body:
                board[self._index(cell)] = ord("#")
        x, y = head = bodies.pop(message["you"])[0]
        rivals = [body[0] for body in bodies if body]
        if rivals:  # the protocol has room for one, so it is the nearest
            board[self._index(min(rivals, key=lambda c: abs(c[0] - x) + abs(c[1] - y)))] = ord("2")
        board[self._index(head)] = ord("1")
        return b"%d %d\n" % (self._width, len(board) // (self._width + 1)) + board

    def _index(self, cell: tuple[int, int]) -> int:
        return cell[1] * (self._width + 1) + cell[0]

    def understand(self, line: bytes) -> Answer:
        if line.strip() in (b"1", b"2", b"3", b"4"):
            return Answer(DIRECTIONS[int(line) - 1])
        return _nonsense(line, "1, 2, 3 or 4")


def dialect_for(spec: str) -> Dialect:
    return Tron() if spec.startswith("tron:") else JsonLines()
