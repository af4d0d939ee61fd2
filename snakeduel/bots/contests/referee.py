"""One game between two bots, with no display and no tick: each move waits only for its answer."""

import select
import time
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple, Protocol

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import BY_WORD, Direction, GameMap
from snakeduel.arena.outcome import Outcome
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import Rules
from snakeduel.arena.snake import Death
from snakeduel.bots.built_in.player import BuiltIn
from snakeduel.bots.contests.entrants import Entrant, check_program_exists
from snakeduel.bots.messages import Message, end_message, move_message, start_message
from snakeduel.bots.outside.player import OutsidePlayer
from snakeduel.errors import UserError
from snakeduel.formats.specs import LEVELS, is_url
from snakeduel.match.config import MatchConfig, Seat
from snakeduel.match.runner import MatchRunner
from snakeduel.text import player_name, unique_name

START_SECONDS = 3.0  # extra, for the first move
SLACK_SECONDS = 0.025  # extra, for pipes and the scheduler
LATE_SECONDS = 2.0  # that a late answer is waited for, so that the next turn has its full time
MOST_TICKS = 5000  # then the most points win


class Fixture(NamedTuple):
    """One game to be played: who, where and by which rules."""

    number: int
    entrants: tuple[Entrant, ...]  # in the order of the spawns
    map: GameMap
    rules: Rules
    seed: int
    move_ms: int
    lives: tuple[int, ...] = (0, 0)


class GameResult(NamedTuple):
    """How a game went, with its recording."""

    fixture: Fixture
    recording: Recording
    outcome: Outcome
    deaths: list[Death | None]  # this and the rest are by seat
    forfeits: list[bool]
    troubles: list[str]


class Contestant(Protocol):
    """A bot as the referee sees it."""

    trouble: str
    dash: bool  # with its latest move

    @property
    def running(self) -> bool: ...
    def begin(self, start: Message, game: str) -> None: ...
    def decide(self, question: Message) -> Direction | None: ...
    def finish(self, end: Message) -> None: ...


class _InProcess:
    """A built-in bot, which needs no process of its own when nothing is drawn."""

    trouble = ""
    running = True
    dash = False

    def __init__(self, level: str) -> None:
        self._bot = BuiltIn(level)

    def begin(self, start: Message, game: str) -> None:
        self._bot.reply(start)

    def decide(self, question: Message) -> Direction | None:
        answer = self._bot.reply(question)
        self.dash = bool(answer and answer.get("dash"))
        return BY_WORD[answer["move"]] if answer else None

    def finish(self, end: Message) -> None:
        self._bot.reply(end)


class _Waited(OutsidePlayer):
    """An outside bot, whose answer the referee waits for."""

    _is_silent = False  # the latest wait for a late answer was in vain

    @property
    def running(self) -> bool:
        return self.process is not None

    def decide(self, question: Message) -> Direction | None:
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
            # Short waits, so that its stderr is emptied too.
            writers = [self.process.writer] if self.process.unsent else []
            select.select([self.process.reader], writers, (), min(left, 0.02))
            self.listen()

    def finish(self, end: Message) -> None:
        self.tell(end)
        self.close(grace_seconds=0.3)


def _seat_names(fixture: Fixture) -> list[str]:
    names: list[str] = []
    for entrant in fixture.entrants:
        names.append(unique_name(player_name(entrant.name), names))
    return names


def check_entrant(entrant: Entrant, arena: Arena, move_ms: int) -> None:
    """Refuse a server that is not there, or a program that does not survive its first move."""
    if is_url(entrant.spec):
        _check_server(entrant)
    elif entrant.spec not in LEVELS:
        check_program_exists(entrant)
        player = _Waited(entrant.spec, entrant.log)
        try:
            player.begin(start_message(arena, 0, move_ms, [entrant.name, "Rival"], 0), "check")
            player.decide(move_message(arena, 0, move_ms))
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


def play(fixture: Fixture) -> GameResult:
    names, entrants, move_ms = _seat_names(fixture), fixture.entrants, fixture.move_ms
    seats = tuple(
        Seat(name, entrant.spec, lives=lives)
        for name, entrant, lives in zip(names, entrants, fixture.lives, strict=True)
    )
    match = MatchRunner.start(MatchConfig(fixture.rules, seats, fixture.seed), fixture.map)
    arena, match.recording.move_ms = match.arena, move_ms
    players: list[Contestant] = [
        _InProcess(spec) if spec in LEVELS else _Waited(spec, log) for _, spec, log in entrants
    ]
    try:
        for you, player in enumerate(players):
            start = start_message(arena, you, move_ms, names, fixture.seed)
            player.begin(start, f"game {fixture.number}")
        while not arena.outcome:
            # One after the other, so that each has a core to itself while it thinks.
            for you, player in enumerate(players):
                if arena.snakes[you].alive and player.running:
                    move = player.decide(move_message(arena, you, move_ms))
                    match.command(you, move, bool(move) and player.dash)
                if not player.running:
                    match.forfeit(you)
            match.step()
            if arena.tick >= MOST_TICKS:
                match.stop()
    finally:
        for you, player in enumerate(players):
            player.finish(end_message(arena, you))
    return GameResult(
        fixture,
        match.recording,
        arena.outcome,
        [snake.death for snake in arena.snakes],
        [snake.forfeited for snake in arena.snakes],
        [player.trouble for player in players],
    )
