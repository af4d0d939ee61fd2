"""The built-in bots of a match, told what the game tells them, but without their processes."""

from snakeduel.app.bot_seats import introduction
from snakeduel.arena.grid import BY_WORD
from snakeduel.bots.built_in.player import BuiltIn
from snakeduel.bots.messages import move_message
from snakeduel.match.events import RoundStarted, Stepped


class InProcessBots:
    def begin(self, runner):
        self._bots = {n: BuiltIn(seat.spec) for n, seat in enumerate(runner.seats) if seat.is_bot}
        for seat, bot in self._bots.items():
            bot.reply(introduction(runner, seat))
        self.ask(runner)

    def ask(self, runner):
        for seat, bot in self._bots.items():
            if runner.arena.snakes[seat].alive and not runner.arena.outcome:
                answer = bot.reply(move_message(runner.arena, seat, 0))
                runner.command(seat, BY_WORD[answer["move"]], answer.get("dash"), answer.get("use"))

    def follow(self, runner, event):
        if isinstance(event, RoundStarted):
            self.begin(runner)
        elif isinstance(event, Stepped):
            self.ask(runner)
