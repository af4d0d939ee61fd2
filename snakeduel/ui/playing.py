"""A match on screen: who steers it, its picture, and what is being said about it."""

from snakeduel.arena.match import HUMAN, REMOTE
from snakeduel.formats.saves import Game
from snakeduel.formats.settings import Settings
from snakeduel.ui.keys import Controls
from snakeduel.ui.live_board import LiveBoard


class Playing:
    def __init__(self, game: Game, settings: Settings, save_key: str = "") -> None:
        self.game = game
        self.match = game.match
        self.save_key = save_key
        self.trial = False  # of a map in the editor: never saved or scored
        self.networked = False  # never saved, since the guests would be missing
        self.people = [i for i, seat in enumerate(self.match.seats) if seat.spec == HUMAN]
        self.controls = Controls(settings.keys, len(self.people))
        self.bot_trouble: dict[int, str] = {}
        self.bot_logs = ""  # the folder, once there is trouble
        self.begin_round()

    def begin_round(self) -> None:
        self.live = LiveBoard(self.match.arena)
        for seat, snake in zip(self.match.seats, self.match.arena.snakes, strict=True):
            if seat.spec == REMOTE and not seat.present:
                self.live.hide(snake)
        self.double_speed = False
        self.resumed = False
        self.rank: int | None = None
        self.message = ""
        self.message_ends_ms = 0
        self.bot_trouble.clear()

    def say(self, message: str, milliseconds: int = 2500) -> None:
        """Show a line under the board for a moment of play time."""
        self.message = message
        self.message_ends_ms = self.match.arena.clock_ms + milliseconds
