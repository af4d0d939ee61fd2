"""One game between two bots, with no display and no tick: each move waits only for its answer."""

import select
import time
from pathlib import Path
from typing import NamedTuple, Protocol

from snakeduel.arena.grid import BY_WORD, Direction, GameMap
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import Rules
from snakeduel.bots.built_in.player import BuiltIn
from snakeduel.bots.messages import Message, end_message, move_message, start_message
from snakeduel.bots.outside.player import OutsidePlayer
from snakeduel.formats.specs import LEVELS
from snakeduel.match.config import MatchConfig, Seat
from snakeduel.match.runner import MatchRunner

START_SECONDS = 3.0  # extra, for the first move
SLACK_SECONDS = 0.025  # extra, for pipes and the scheduler
MOST_TICKS = 5000  # then the most points win


class Fixture(NamedTuple):
    """One game to be played: who, where and by which rules."""

    number: int
    entrants: tuple[int, ...]  # in the order of the spawns
    specs: tuple[str, ...]
    names: tuple[str, ...]
    map: GameMap
    rules: Rules
    seed: int
    move_ms: int
    lives: tuple[int, ...] = (0, 0)


class GameResult(NamedTuple):
    """How a game went, with its recording."""

    fixture: Fixture
    winner: int | None  # a seat
    recording: Recording
    missed: list[int]  # moves, by seat
    troubles: list[str]


class Contestant(Protocol):
    """A bot as the referee sees it."""

    trouble: str
    dash: bool  # with its latest move

    @property
    def running(self) -> bool: ...
    def begin(self, start: Message) -> None: ...
    def decide(self, question: Message) -> Direction | None: ...
    def finish(self, end: Message) -> None: ...


class _InProcess:
    """A built-in bot, which needs no process of its own when nothing is drawn."""

    trouble = ""
    running = True
    dash = False

    def __init__(self, level: str) -> None:
        self._bot = BuiltIn(level)

    def begin(self, start: Message) -> None:
        self._bot.reply(start)

    def decide(self, question: Message) -> Direction | None:
        answer = self._bot.reply(question)
        self.dash = bool(answer and answer.get("dash"))
        return BY_WORD[answer["move"]] if answer else None

    def finish(self, end: Message) -> None:
        self._bot.reply(end)


class _Waited(OutsidePlayer):
    """An outside bot, whose answer the referee waits for."""

    @property
    def running(self) -> bool:
        return self.process is not None

    def decide(self, question: Message) -> Direction | None:
        extra = SLACK_SECONDS if question["turn"] else START_SECONDS
        deadline = time.monotonic() + question["time_ms"] / 1000 + extra
        self.ask(question)
        while self.process and not self.answered:
            if (left := deadline - time.monotonic()) <= 0:
                self.missed_turn()
                break
            # Short waits, so that its stderr is emptied too.
            writers = [self.process.writer] if self.process.unsent else []
            select.select([self.process.reader], writers, (), min(left, 0.02))
            self.listen()
        return self.move

    def finish(self, end: Message) -> None:
        self.tell(end)
        self.close(grace_seconds=0.3)


def play(fixture: Fixture, log_folder: Path) -> GameResult:
    seats = tuple(
        Seat(name, spec, lives=lives)
        for name, spec, lives in zip(fixture.names, fixture.specs, fixture.lives, strict=True)
    )
    match = MatchRunner.start(MatchConfig(fixture.rules, seats, fixture.seed), fixture.map)
    arena, missed = match.arena, [0] * len(seats)
    players: list[Contestant] = [
        _InProcess(spec) if spec in LEVELS else _Waited(spec, log_folder) for spec in fixture.specs
    ]
    try:
        for you, player in enumerate(players):
            player.begin(start_message(arena, you, fixture.move_ms, [*fixture.names], fixture.seed))
        while not arena.outcome:
            # One after the other, so that each has a core to itself while it thinks.
            for you, player in enumerate(players):
                if arena.snakes[you].alive and player.running:
                    if move := player.decide(move_message(arena, you, fixture.move_ms)):
                        match.command(you, move, player.dash)
                    else:
                        missed[you] += 1
                if not player.running:
                    match.forfeit(you)
            match.step()
            if arena.tick >= MOST_TICKS:
                match.stop()
    finally:
        for you, player in enumerate(players):
            player.finish(end_message(arena, you))
    troubles = [player.trouble for player in players]
    return GameResult(fixture, arena.outcome.winner, match.recording, missed, troubles)
