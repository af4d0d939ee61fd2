"""The bots in a live match. Each thinks in its own process between one tick and the next."""

from collections.abc import Container
from pathlib import Path

from snakeduel.app.service import Service
from snakeduel.arena.arena import Arena
from snakeduel.arena.rules import MIN_TICK_MS
from snakeduel.bots.messages import end_message, move_message, start_message
from snakeduel.bots.outside.player import OutsidePlayer
from snakeduel.formats.specs import LEVELS
from snakeduel.ui.playing import Playing
from snakeduel.ui.session import Session
from snakeduel.ui.view import View

# A built-in bot leaves a margin, and never thinks for long after a pause.
BUILT_IN_SHARE = 0.6
BUILT_IN_MOST_MS = 150


class BotSeats(Service):
    def __init__(self, session: Session, log_folder: Path) -> None:
        self._session, self._log_folder = session, log_folder
        self._playing: Playing | None = None
        self._bots: dict[int, OutsidePlayer] = {}
        self._arena: Arena | None = None  # the round that the bots were told of, until it ends
        self._asked: dict[int, int] = {}  # the tick of each bot's latest question

    def ready(self) -> bool:
        """Whether every bot has started, and answered its first question."""
        playing = self._session.playing
        if not playing or not any(seat.is_bot for seat in playing.match.seats):
            return True
        if playing.match.arena is not self._arena:
            return False
        return all(self._bots[you].answered or not self._bots[you].process for you in self._asked)

    def readers(self) -> list[int]:
        return [bot.process.reader for bot in self._bots.values() if bot.process]

    def writers(self) -> list[int]:
        return [b.process.writer for b in self._bots.values() if b.process and b.process.unsent]

    def follow(self, view: View) -> None:
        playing = self._session.playing
        if playing is not self._playing:
            self.close()
            self._playing = playing
            for you, seat in enumerate(playing.match.seats if playing else ()):
                if seat.is_bot:
                    self._bots[you] = OutsidePlayer(seat.spec, self._log_folder)
        if not playing or not self._bots:
            return
        arena = playing.match.arena
        if self._arena and (arena is not self._arena or arena.outcome):
            self._end_round()
        if not arena.outcome:
            if not self._arena:
                self._begin_round(playing)
            self._ask(playing)

    def _begin_round(self, playing: Playing) -> None:
        match = playing.match
        arena = self._arena = match.arena
        self._asked.clear()
        for you, bot in self._bots.items():
            match.seats[you].present = True
            recording, time_ms = match.recording, self._time_ms(playing, you)
            bot.begin(start_message(arena, you, time_ms, recording.names, recording.seed))
            self._pass_on(playing, you)

    def _end_round(self) -> None:
        if self._arena:
            for you, bot in self._bots.items():
                bot.tell(end_message(self._arena, you))
        self._arena = None

    def _time_ms(self, playing: Playing, you: int) -> int:
        tick_ms = playing.match.arena.tick_ms
        if playing.match.seats[you].spec not in LEVELS:
            return tick_ms
        return min(BUILT_IN_MOST_MS, round(BUILT_IN_SHARE * tick_ms) - MIN_TICK_MS // 4)

    def _ask(self, playing: Playing) -> None:
        arena = playing.match.arena
        for you, bot in self._bots.items():
            if self._asked.get(you) == arena.tick or not bot.process:
                continue
            if self._asked.pop(you, None) is not None and not bot.answered:
                bot.missed_turn()
            if arena.snakes[you].alive:
                self._asked[you] = arena.tick
                bot.ask(move_message(arena, you, self._time_ms(playing, you)))
            self._pass_on(playing, you)

    def receive(self, readable: Container[int]) -> bool:
        playing, news = self._playing, False
        for you, bot in self._bots.items():
            if playing and bot.process and (bot.process.reader in readable or bot.process.unsent):
                bot.listen()
                news |= self._pass_on(playing, you)
        return news

    def _pass_on(self, playing: Playing, you: int) -> bool:
        """Give the match a bot's move, or its forfeit. Return whether there is trouble to show."""
        match, bot = playing.match, self._bots[you]
        if match.arena is not self._arena or match.arena.outcome:
            return False
        if bot.move and self._asked.get(you) == match.arena.tick:
            match.command(you, bot.move)
        match.seats[you].present = bot.process is not None
        trouble = f"forfeits: it {bot.trouble}" if not bot.process else bot.trouble
        if not trouble or playing.bot_trouble.get(you) == trouble:
            return False
        playing.bot_trouble[you] = trouble
        playing.say(f"{match.seats[you].name} {trouble}")
        playing.bot_logs = str(bot.log.parent)
        return True

    def close(self) -> None:
        self._end_round()
        for bot in self._bots.values():
            bot.close(grace_seconds=0.1)
        self._bots.clear()
