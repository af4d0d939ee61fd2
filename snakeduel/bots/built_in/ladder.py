"""The ladder of bots. The weaker ones fail as people do: they react late, and look less far.

No rung but the top one looks at the clock, so each plays the same on every machine.
docs/benchmarks.md has each rung's score against the one below.
"""

from math import inf
from random import Random
from typing import NamedTuple

from snakeduel.arena.grid import Direction
from snakeduel.bots.built_in.hard import hard
from snakeduel.bots.built_in.one_move import Style, normal
from snakeduel.bots.built_in.situation import Situation


def _wanders(now: Situation, cell: int, rng: Random) -> float:
    return 12 * rng.random()


def _clings(now: Situation, cell: int, rng: Random) -> float:
    steps = now.terrain.distance(cell, now.terrain.rim, now.floor) or 0
    return -12 * steps


def _hoards(now: Situation, cell: int, rng: Random) -> float:
    return -25 * (now.terrain.distance(cell, now.food, now.free) or 0)


def _zigzags(now: Situation, cell: int, rng: Random) -> float:
    return 0 if now.options[cell] is now.heading else 8


def _hunts(now: Situation, cell: int, rng: Random) -> float:
    return -3 * (now.terrain.distance(cell, sum(now.rivals[:1]), now.floor) or 0)


def _holds_the_middle(now: Situation, cell: int, rng: Random) -> float:
    game_map = now.terrain.map
    y, x = divmod(cell.bit_length() - 1, now.terrain.stride)
    return -1.5 * (abs(x - game_map.width / 2) + abs(y - game_map.height / 2))


class Rung(NamedTuple):
    """How one bot of the ladder plays."""

    style: Style | None
    sight: int  # steps
    lateness: float  # the chance, on each tick, of carrying straight on without looking further
    aim: float  # the chance of noticing the moment for a pickup or a dash
    depth: int = 0  # how many moves it searches

    def move(self, now: Situation, rng: Random, seconds: float) -> Direction:
        now.sight = min(now.sight, self.sight)
        ahead = [cell for cell, way in now.options.items() if way is now.heading]
        if ahead and not ahead[0] & now.threatened() and rng.random() < self.lateness:
            return now.heading
        if self.depth:
            return hard(now, rng, inf, self.depth)
        return normal(now, rng, seconds, self.style)


RUNGS = {
    "level1": Rung(_wanders, sight=0, lateness=0.95, aim=0),
    "level2": Rung(_clings, sight=4, lateness=0.6, aim=0.25),
    "level3": Rung(_hoards, sight=7, lateness=0.4, aim=0.45),
    "level4": Rung(_zigzags, sight=10, lateness=0.19, aim=0.45),
    "level5": Rung(_hunts, sight=15, lateness=0.1, aim=0.5),
    "level6": Rung(_holds_the_middle, sight=60, lateness=0.03, aim=0.55),
    "level7": Rung(None, sight=60, lateness=0.03, aim=0.55, depth=2),
}
