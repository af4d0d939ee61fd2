"""The hard bot: which kind of search a turn calls for."""

from math import inf
from random import Random
from time import perf_counter

from snakeduel.arena.grid import Direction
from snakeduel.bots.built_in.endgame import fill
from snakeduel.bots.built_in.one_move import normal
from snakeduel.bots.built_in.search import DEEPEST
from snakeduel.bots.built_in.situation import Situation
from snakeduel.bots.built_in.tails_evaluation import TailsJudge
from snakeduel.bots.built_in.tails_search import TailsSearch
from snakeduel.bots.built_in.trails_search import TrailsSearch

NEAR = range(5)  # steps
FOOD_PULL = 0.5  # scales the appetite down, since the search finds nearby food by itself


def hard(now: Situation, rng: Random, seconds: float, deepest: int = DEEPEST) -> Direction:
    """Search until the time is up, or until every line has been followed `deepest` moves."""
    deadline = perf_counter() + seconds
    terrain = now.terrain
    # Fall back to the normal bot: the search handles neither dashes nor cells about to close.
    if now.dashing or any(now.rivals_dashing) or not sum(now.options) & now.free:
        return normal(now, rng, seconds)
    if now.mates and terrain.distance(now.head, sum(now.mates), now.floor) in NEAR:
        return normal(now, rng, seconds)  # the search does not model team-mates
    if not now.tails_move and not now.rules.closing_after and not terrain.doors:
        region = terrain.reach(now.head, now.free)
        if not terrain.spread(region) & sum(now.rivals):
            if seconds == inf:  # filling a room well has no natural end
                return normal(now, rng, seconds)
            return now.options[fill(terrain, now.head, region, now.memory.route, rng, deadline)]
    if not now.rivals or len(now.options) == 1:
        return normal(now, rng, seconds)
    if not now.tails_move:
        return now.options[TrailsSearch(now, deadline).best_move(rng, now.appetite, deepest)]
    is_race = now.pickups or now.rules.respawn_ticks
    appetite = now.appetite if is_race else FOOD_PULL * now.appetite
    return now.options[
        TailsSearch(now, deadline, TailsJudge(now).judge).best_move(rng, appetite, deepest)
    ]
