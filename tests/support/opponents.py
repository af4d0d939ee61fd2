"""The built-in bots of a match, told what the game tells them, but without their processes."""

from snakeduel.app.bot_seats import introduction
from snakeduel.arena.grid import BY_WORD
from snakeduel.bots.built_in.player import BuiltIn
from snakeduel.bots.messages import move_message
from snakeduel.match.events import RoundStarted, Stepped


class InProcessBots:
    def begin(self, match):
        self._bots = {n: BuiltIn(seat.spec) for n, seat in enumerate(match.seats) if seat.is_bot}
        for seat, bot in self._bots.items():
            bot.reply(introduction(match, seat))
        self.ask(match)

    def ask(self, match):
        for seat, bot in self._bots.items():
            if match.arena.snakes[seat].alive and not match.arena.outcome:
                answer = bot.reply(move_message(match.arena, seat, 0))
                match.round.command(
                    seat, BY_WORD[answer["move"]], answer.get("dash"), answer.get("use")
                )

    def follow(self, match, event):
        if isinstance(event, RoundStarted):
            self.begin(match)
        elif isinstance(event, Stepped):
            self.ask(match)
