"""A game that plays itself, beside the main menu or on a card."""

from collections.abc import Sequence
from dataclasses import replace

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import Rules
from snakeduel.match.handicap import NONE
from snakeduel.match.practice import Practice
from snakeduel.match.seat import Seat
from snakeduel.view.board import Board
from snakeduel.view.live_board import LiveBoard

PAUSE_TICKS = 8  # between rounds
MOST_CELLS = 5000  # a larger map is shown too small for snakes to be seen


class Demo:
    """The snakes play one round after another."""

    def __init__(self, rules: Rules, game_map: GameMap, seats: Sequence[Seat]) -> None:
        self._rules = rules
        self._map = game_map
        self._seats = [replace(seat, spec="easy", handicap=NONE) for seat in seats]
        self.moves = game_map.width * game_map.height <= MOST_CELLS
        self._start(0)

    @property
    def board(self) -> Board:
        """The board of the current round. Each round has a new Board, so do not keep this one."""
        return self._picture.board

    def _start(self, seed: int) -> None:
        self._practice = Practice(self._rules, self._map, seed, self._seats)
        self._picture = LiveBoard(self._practice.arena)
        self._paused = 0

    def advance(self) -> None:
        if not self._practice.arena.outcome:
            self._picture.follow(self._practice.tick(self._rules.tick_ms))
        elif self._paused < PAUSE_TICKS:
            self._paused += 1
        else:
            self._start(self._practice.arena.seed + 1)
