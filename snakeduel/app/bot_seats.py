"""The bots in a live match. Each thinks in its own process between one tick and the next."""

from __future__ import annotations

from collections.abc import Container, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from snakeduel.app.service import Service
from snakeduel.arena.arena import Arena
from snakeduel.arena.rules import MIN_TICK_MS
from snakeduel.bots.messages import Message, end_message, move_message, start_message
from snakeduel.formats.specs import LEVELS
from snakeduel.match.events import (
    MatchEvent,
    MatchLeft,
    MatchStarted,
    Reseated,
    RoundEnded,
    RoundStarted,
    Stepped,
)
from snakeduel.match.match import Match
from snakeduel.view.notices import Notices

if TYPE_CHECKING:
    from snakeduel.bots.outside.player import OutsidePlayer

# A built-in bot may think for this share of a tick, but never longer than the cap, so that it does
# not think for long after the game has been paused.
BUILT_IN_SHARE = 0.6
BUILT_IN_MOST_MS = 150
HURRIED_MS = 2


class BotSeats(Service):
    """Asks each bot for a move after every step, and gives the answers to the match."""

    def __init__(self, log_folder: Path, notices: Notices) -> None:
        self._log_folder = log_folder
        self._notices = notices
        self._match: Match | None = None
        self._bots: dict[int, OutsidePlayer] = {}  # by seat
        self._arena: Arena | None = None  # the round that the bots are playing, if any
        self._asked: dict[int, int] = {}  # the tick of each bot's latest question

    def follow(self, match: Match, event: MatchEvent) -> None:
        match event:
            case Stepped():
                if self._bots and not match.arena.outcome:
                    self._ask(match, self._bots)
            case MatchStarted():
                self.close()
                self._match = match
                for seat in range(len(match.seats)):
                    self._seat(match, seat)
            case Reseated(seat):
                self._seat(match, seat)
                if seat in self._bots and self._arena:
                    self._introduce(match, seat)
                    self._ask(match, [seat])
            case RoundStarted():
                self._begin_round(match)
                self._ask(match, self._bots)
            case RoundEnded():
                self._end_round()
            case MatchLeft():
                self.close()

    def _seat(self, match: Match, seat: int) -> None:
        if earlier := self._bots.pop(seat, None):
            earlier.close()
        self._asked.pop(seat, None)
        if match.seats[seat].is_bot:
            from snakeduel.bots.outside.log import log_paths
            from snakeduel.bots.outside.player import OutsidePlayer

            log = log_paths(self._log_folder, match.names)[seat]
            self._bots[seat] = OutsidePlayer(match.seats[seat].spec, log)

    def _begin_round(self, match: Match) -> None:
        self._arena = match.arena
        self._asked.clear()
        for seat in self._bots:
            self._introduce(match, seat)

    def _introduce(self, match: Match, seat: int) -> None:
        self._bots[seat].begin(introduction(match, seat), f"round {match.round_number}")
        self._pass_on(match, seat)

    def _end_round(self) -> None:
        if self._arena:
            for seat, bot in self._bots.items():
                bot.tell(end_message(self._arena, seat))
        self._arena = None

    def _ask(self, match: Match, seats: Iterable[int]) -> None:
        arena = match.arena
        for seat in seats:
            bot = self._bots[seat]
            if not bot.process:
                continue
            if self._asked.pop(seat, None) is not None and not bot.answered:
                bot.missed_turn()
            if arena.snakes[seat].alive:
                self._asked[seat] = arena.tick
                bot.ask(move_message(arena, seat, _time_ms(match, seat)))
            else:
                match.round.command(seat, None)  # so that a countdown does not wait for it
            self._pass_on(match, seat)

    def readers(self) -> list[int]:
        return [bot.process.reader for bot in self._bots.values() if bot.process]

    def writers(self) -> list[int]:
        processes = [bot.process for bot in self._bots.values() if bot.process]
        return [process.writer for process in processes if process.unsent]

    def receive(self, readable: Container[int]) -> bool:
        news = False
        for seat, bot in self._bots.items():
            process = bot.process
            if self._match and process and (process.reader in readable or process.unsent):
                bot.listen()
                news |= self._pass_on(self._match, seat)
        return news

    def _pass_on(self, match: Match, seat: int) -> bool:
        """Give the match a bot's move or forfeit. Return whether there is a new error to show."""
        if match.arena is not self._arena or match.arena.outcome:
            return False
        bot = self._bots[seat]
        if bot.answered and self._asked.get(seat) == match.arena.tick:
            match.round.command(seat, bot.move, bot.dash, bot.use)
        trouble = bot.trouble
        if not bot.process:
            match.round.forfeit(seat)
            trouble = f"forfeits: it {trouble}"
        if not trouble or match.round.troubles.get(seat) == trouble:
            return False
        match.round.troubles[seat] = trouble
        self._notices.flash(f"{match.names[seat]} {trouble}")
        return True

    def close(self) -> None:
        self._end_round()
        for bot in self._bots.values():
            bot.close(grace_seconds=0.1)
        self._bots.clear()


def _time_ms(match: Match, seat: int) -> int:
    tick_ms = match.arena.tick_ms
    if match.seats[seat].spec not in LEVELS:
        return tick_ms
    if match.round.pace.hurried_since is not None:
        return HURRIED_MS
    return min(BUILT_IN_MOST_MS, round(BUILT_IN_SHARE * tick_ms) - MIN_TICK_MS // 4)


def introduction(match: Match, seat: int) -> Message:
    """Return a bot's start message. A built-in bot also learns which seats have people."""
    time_ms = _time_ms(match, seat)
    start = start_message(match.arena, seat, time_ms, match.names, match.recording.seed)
    if match.seats[seat].spec in LEVELS:
        start["people"] = [n for n, other in enumerate(match.seats) if not other.is_bot]
    return start
