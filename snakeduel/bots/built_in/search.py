"""What the hard bot's searches share: iterative-deepening alpha-beta against the nearest rival.

The two really move at once. The search lets the rival answer knowing our move, which is the safe
way to be wrong. Other snakes are obstacles.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random

from snakeduel.bots.built_in.chambers import CELL
from snakeduel.bots.built_in.fighting import weapon_appeal
from snakeduel.bots.built_in.situation import Situation

WIN = 10**9
DEEPEST = 80
MOST_REMEMBERED = 20_000
# From this depth, a later move first gets a look that is this much shallower.
REDUCED_FROM = 4
REDUCTION = 2

Keys = tuple[tuple[int, ...], ...]  # under which a best move is remembered, the most exact first


ScoreAfter = Callable[[int, int, int, int], int]  # a move to a cell, at a depth, low and high


class OutOfTime(Exception):
    """Unwinds a search whose deadline has passed."""


class Search(ABC):
    """One turn's look-ahead."""

    def __init__(self, now: Situation, deadline: float, draw: int) -> None:
        self.now = now
        self.deadline = deadline
        self.moves = now.terrain.moves
        self.favourites = now.memory.favourites
        if len(self.favourites) > MOST_REMEMBERED:
            self.favourites.clear()
        # A double crash is a draw only with one rival and no respawns. Otherwise it is a loss, and
        # so it is against a person, for whom a bot that rams them is no fun.
        is_draw = len(now.rivals) == 1 and not now.rules.respawn_ticks and not now.faces_a_person
        self.both_die = draw if is_draw else -WIN // 2

    @abstractmethod
    def score(self, cell: int, depth: int, low: int) -> int:
        """Return the score of moving to `cell`.

        A result of `low` or less is only an upper bound.
        """

    def best_of(
        self, options: list[int], keys: Keys, after: ScoreAfter, depth: int, low: int, high: int
    ) -> int:
        """Return the score of the best of our moves. One that is forced costs no depth."""
        if len(options) == 1:
            return after(options[0], depth, low, high)
        favourite = self.favourites.get(keys[0]) or self.favourites.get(keys[-1])
        if favourite in options:  # it was best here in an earlier search
            options.remove(favourite)
            options.insert(0, favourite)
        best = -3 * WIN
        for cell in options:
            score = low + 1
            if depth >= REDUCED_FROM and cell != options[0]:
                score = after(cell, depth - 1 - REDUCTION, low, low + 1)
            if score > low:
                score = after(cell, depth - 1, low, high)
            best = max(best, score)
            if score > low:
                self.favourites[keys[0]] = self.favourites[keys[-1]] = cell
                low = score
                if low >= high:
                    break
        return best

    def worst_of(
        self, options: list[int], keys: Keys, after: ScoreAfter, depth: int, low: int, high: int
    ) -> int:
        """Return our score after the best of the rival's moves, whose own score is the opposite."""

        def for_the_rival(cell: int, depth: int, low: int, high: int) -> int:
            return -after(cell, depth, -high, -low)

        return -self.best_of(options, keys, for_the_rival, depth, -high, -low)

    def head_on(self, length: int, rival_length: int, tick: int) -> int:
        if not self.now.rules.longest_survives or length == rival_length:
            return self.both_die
        return WIN - tick if length > rival_length else tick - WIN

    def best_move(self, rng: Random, appetite: float, deepest: int = DEEPEST) -> int:
        now = self.now
        hunger = now.food_distances() if now.food else {}
        crowded = now.threatened(slice(1, None))
        weapons = weapon_appeal(now)  # which the search itself knows nothing about
        is_bold = now.tails_move  # in trails, ground lost to a random step is never won back
        bias = {
            cell: round(CELL * (now.noise(rng, is_bold) - appetite * hunger.get(cell, 0)))
            - (WIN // 4 if cell & crowded else 0)
            + CELL * weapons[cell]
            + (1 if way is now.heading else 0)
            for cell, way in now.options.items()
        }
        order = sorted(bias, key=lambda cell: (-bias[cell], rng.random()))
        try:
            for depth in range(1, deepest + 1):
                best = -3 * WIN
                for cell in [*order]:
                    bar = best - bias[cell]
                    score = self.score(cell, depth, bar)
                    if score > bar:
                        best = score + bias[cell]
                        # A forced loss assumes that the rival plays perfectly, so keep the move
                        # that looked best before the loss was found.
                        if best > -WIN // 2 - DEEPEST or depth == 1:
                            order.insert(0, order.pop(order.index(cell)))
                if abs(best) > WIN * 3 // 4:
                    break
        except OutOfTime:
            pass
        return order[0]
