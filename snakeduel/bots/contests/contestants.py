"""Wraps bots for the referee, which waits for each move."""

import time
from collections.abc import Callable
from contextlib import closing
from typing import Protocol

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import BY_WORD, Direction
from snakeduel.bots.built_in.player import BuiltIn
from snakeduel.bots.contests.entrants import Entrant, check_program_exists
from snakeduel.bots.messages import Message, bare_move_message, start_message, with_safe_moves
from snakeduel.bots.outside.player import OutsidePlayer
from snakeduel.errors import UserError
from snakeduel.formats.specs import LEVELS, is_url

START_SECONDS = 3.0  # extra, for the first move
SLACK_SECONDS = 0.025  # extra, for pipes and the scheduler
LATE_SECONDS = 2.0  # how long to wait for a late answer, so that the next turn has its full time


class Contestant(Protocol):
    """A bot as the referee sees it."""

    trouble: str
    dash: bool  # whether its latest move asked for a dash
    use: bool  # or to use its pickup

    @property
    def running(self) -> bool: ...
    def begin(self, start: Message, game: str) -> None: ...
    def decide(self, arena: Arena, bare: Message) -> Direction | None: ...
    def finish(self, end: Message) -> None: ...


class _InProcess:
    """A built-in bot, which needs no process of its own when nothing is drawn."""

    trouble = ""
    running = True
    dash = use = False

    def __init__(self, level: str) -> None:
        self._bot = BuiltIn(level)

    def begin(self, start: Message, game: str) -> None:
        self._bot.reply(start)

    def decide(self, arena: Arena, bare: Message) -> Direction | None:
        answer = self._bot.reply(bare)
        self.dash = bool(answer and answer.get("dash"))
        self.use = bool(answer and answer.get("use"))
        return BY_WORD[answer["move"]] if answer else None

    def finish(self, end: Message) -> None:
        self._bot.reply(end)


class Waited(OutsidePlayer):
    """An outside bot, whose answer the referee waits for."""

    _is_silent = False  # the last wait for a late answer timed out

    @property
    def running(self) -> bool:
        return self.process is not None

    def decide(self, arena: Arena, bare: Message) -> Direction | None:
        question = with_safe_moves(arena, bare)
        self.ask(question)
        extra = SLACK_SECONDS if question["turn"] else START_SECONDS
        self._wait(question["time_ms"] / 1000 + extra, lambda: self.answered)
        move = self.move
        if self.process and not self.answered:
            self.missed_turn()
            if not self._is_silent:
                self._wait(LATE_SECONDS, lambda: not self.owes_an_answer)
        self._is_silent = self.owes_an_answer
        return move

    def _wait(self, seconds: float, is_done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + seconds
        while self.process and not is_done() and (left := deadline - time.monotonic()) > 0:
            self.process.wait(left)
            self.listen()

    def finish(self, end: Message) -> None:
        self.tell(end)
        self.close(grace_seconds=0.3)


def contestant_for(entrant: Entrant) -> Contestant:
    return _InProcess(entrant.spec) if entrant.spec in LEVELS else Waited(entrant.spec, entrant.log)


def check_entrant(entrant: Entrant, arena: Arena, move_ms: int) -> None:
    """Refuse a server that is not there, or a program that does not survive its first move."""
    if is_url(entrant.spec):
        _check_server(entrant)
    elif entrant.spec not in LEVELS:
        check_program_exists(entrant)
        player = Waited(entrant.spec, entrant.log)
        try:
            player.begin(start_message(arena, 0, move_ms, [entrant.name, "Rival"], 0), "check")
            player.decide(arena, bare_move_message(arena, 0, move_ms))
            if not player.running:
                last_words = player.log.last_line[:200].strip() or "nothing on stderr"
                raise UserError(f"{entrant.name} {player.trouble}: {last_words}")
        finally:
            player.close()


def _check_server(entrant: Entrant) -> None:
    from snakeduel.bots.outside.battlesnake import Connection

    with closing(Connection(entrant.spec)) as connection:
        try:
            connection.call("", None, round(1000 * START_SECONDS))
        except UserError as error:
            raise UserError(f"{entrant.name} {error}") from None
