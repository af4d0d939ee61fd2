"""The hard bot's look-ahead agrees with the arena."""

from dataclasses import replace
from itertools import groupby
from math import inf

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from snakeduel import MODES, Arena, Direction
from snakeduel.bots.built_in.search import WIN
from snakeduel.bots.built_in.situation import Memory, Situation
from snakeduel.bots.built_in.tails_search import DRAW, NEVER, TailsSearch
from snakeduel.bots.built_in.terrain import Terrain
from snakeduel.bots.messages import move_message
from snakeduel.testing.strategies import positions
from tests.support.effort import examples

TICKS = 3
RULES = st.sampled_from(
    [
        MODES["battlesnake"],
        replace(MODES["battlesnake"], health=2, grow_every=3),
        replace(MODES["duel"], grow_every=2),
        MODES["feast"],
    ]
)


def fingerprint(mine, theirs, free, food, *healths):
    """A score that changes with any part of the position."""
    return hash((mine, theirs, free, food, *(h if h < NEVER // 2 else 0 for h in healths))) % 5000


def arena_fingerprint(arena, terrain):
    bodies = []
    for snake in arena.snakes:
        stacks = [(cell, len(list(same))) for cell, same in groupby(reversed(snake.body))]
        bodies.append(tuple(bit for c, n in stacks for bit in [0] * (n - 1) + [terrain.bit(c)]))
    free = terrain.floor & ~terrain.bits(arena.occupants)
    return fingerprint(*bodies, free, terrain.bits(arena.food), *(s.health for s in arena.snakes))


def worst_case(arena, move, terrain, tick):
    """Every answer is played on the arena, with no pruning."""
    values = []
    for answer in Direction:
        after = arena.copy()
        after.step([move, answer])
        mine, theirs = (snake.alive for snake in after.snakes)
        if not mine or not theirs:
            values.append(WIN - tick if mine else tick - WIN if theirs else DRAW)
        elif tick + 1 == TICKS:
            values.append(arena_fingerprint(after, terrain))
        else:
            values.append(max(worst_case(after, way, terrain, tick + 1) for way in Direction))
    return min(values)


@settings(max_examples=examples(200))
@given(positions(RULES), st.data())
def test_every_line_is_worth_what_it_is_on_the_arena(staged, data):
    bodies = [snake.body for snake in staged.snakes if len(snake.body) > 1][:2]
    assume(len(bodies) == 2 and staged.free)
    food = data.draw(st.sets(st.sampled_from(sorted(staged.free)), max_size=5))
    rules = replace(staged.rules, food=0, food_chance=0)  # what is to come is unknown
    arena = Arena(staged.map, rules, bodies=bodies, food=food)
    for snake in arena.snakes if rules.health else ():
        snake.health = data.draw(st.sampled_from([1, 2, 3, 50]))
    terrain = Terrain(arena.map)
    now = Situation(terrain, arena.rules, move_message(arena, 0, 0), Memory())
    search = TailsSearch(now, inf, fingerprint, horizon=TICKS)
    for cell, move in now.options.items():
        assert search.score(cell, 99, -3 * WIN) == worst_case(arena, move, terrain, 0)
