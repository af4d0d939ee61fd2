"""The snakes that play the coming match beside the main menu."""

from collections.abc import Container, Sequence
from dataclasses import replace

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import Rules
from snakeduel.match.handicap import NONE
from snakeduel.match.practice import Practice
from snakeduel.match.seat import Seat
from snakeduel.view.live_board import LiveBoard

PAUSE_TICKS = 8  # between rounds
MOST_CELLS = 5000  # a larger map is shown too small for snakes to be seen


class Demo:
    """They play one round after another."""

    def __init__(
        self, rules: Rules, game_map: GameMap, seats: Sequence[Seat], crowned: Container[int]
    ) -> None:
        self._rules, self._map, self._crowned = rules, game_map, crowned
        self._seats = [replace(seat, spec="easy", handicap=NONE) for seat in seats]
        self.moves = game_map.width * game_map.height <= MOST_CELLS
        self._start(0)

    def _start(self, seed: int) -> None:
        self._practice = Practice(self._rules, self._map, seed, self._seats)
        self.picture = LiveBoard(self._practice.arena, crowned=self._crowned)
        self._paused = 0

    def advance(self) -> None:
        if not self._practice.arena.outcome:
            self.picture.follow(self._practice.tick(0))
        elif self._paused < PAUSE_TICKS:
            self._paused += 1
        else:
            self._start(self._practice.arena.seed + 1)
