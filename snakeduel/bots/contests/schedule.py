"""The games of a round robin, in order."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from snakeduel.arena.grid import GameMap
from snakeduel.arena.official import is_official_board
from snakeduel.arena.rules import Rules
from snakeduel.bots.contests.entrants import Entrant
from snakeduel.bots.contests.referee import Fixture
from snakeduel.bots.contests.starts import varied_starts


class Contest(NamedTuple):
    """The settings of a contest."""

    entrants: Sequence[Entrant]
    rules: Rules
    games_a_pair: int
    seed: int
    move_ms: int
    varies_starts: bool = True

    @property
    def games(self) -> int:
        return self.games_a_pair * len(self.entrants) * (len(self.entrants) - 1) // 2


def fixtures(contest: Contest, map_for: Callable[[int], GameMap]) -> Iterator[Fixture]:
    """Yield the games leg by leg.

    A leg has one map, start and seed. Every pair plays it twice, with the sides swapped.
    """
    rules = contest.rules
    number = 0
    starts: dict[GameMap, Iterator[GameMap]] = {}
    for first_game in range(0, contest.games_a_pair, 2):
        leg = first_game // 2
        game_map = map_for(leg)
        seed = contest.seed + leg
        seed_places_snakes = rules.official_setup and is_official_board(game_map)
        if contest.varies_starts and not seed_places_snakes:
            if game_map not in starts:
                starts[game_map] = varied_starts(game_map, Random(seed))
            game_map = next(starts[game_map])
        for game in range(first_game, min(first_game + 2, contest.games_a_pair)):
            for one, other in combinations(contest.entrants, 2):
                number += 1
                sides = (other, one) if game % 2 else (one, other)
                yield Fixture(number, sides, game_map, rules, seed, contest.move_ms)
