"""Strategies that only our own tests need. Maps, positions and games come from the kit."""

import re

from hypothesis import strategies as st

from snakeduel import Rules
from snakeduel.arena.grid import DIRECTIONS
from snakeduel.arena.items import PICKUPS, has_held_pickups
from snakeduel.arena.rules import MODES
from snakeduel.testing.strategies import games

directions = st.sampled_from(DIRECTIONS)
all_rules = st.builds(
    Rules,
    grow_every=st.integers(0, 3),
    longest_survives=st.booleans(),
    fallen_are_solid=st.booleans(),
    health=st.sampled_from([0, 0, 4]),
    start_length=st.integers(1, 4),
    food=st.integers(0, 3),
    food_chance=st.sampled_from([0, 50]),
    respawn_ticks=st.integers(0, 2),
    bonus_every=st.integers(0, 2),
    bonus_seconds=st.just(1),
    kill_points=st.just(50),
    dash=st.booleans(),
    closing_after=st.integers(0, 1),
    pickup_after=st.integers(0, 1),
    tick_ms=st.sampled_from([100, 1000]),
    pickups=st.sampled_from([(), (), MODES["brawl"].pickups, tuple(PICKUPS)]),
    landing_ms=st.sampled_from([0, 200]),
    rivals_return=st.booleans(),
)


@st.composite
def games_with_uses(draw, rules=None):
    """An arena, perhaps in teams, and for each tick its moves and who uses a pickup."""
    if rules is None:
        rules = draw(st.sampled_from([None, all_rules, all_rules, MODES["brawl"]]))
    arena, ticks = draw(games(rules, doors=draw(st.booleans())))
    if draw(st.booleans()):  # the ticks were chosen without teams, so the round may end sooner
        for snake in arena.snakes:
            snake.team = draw(st.integers(0, 1))
    players = range(len(arena.snakes) if has_held_pickups(arena.rules) else 0)
    return arena, [(moves, [n for n in players if draw(st.booleans())]) for moves in ticks]


@st.composite
def damaged(draw, data):
    """A file with a few runs of bytes cut, changed or repeated, or a value swapped for another."""
    data = bytearray(data)
    odd_values = st.sampled_from(
        [
            b"null",
            b"-1",
            b"1e999",
            b"[]",
            b"{}",
            b'""',
            b"true",
            b"9" * 30,
            b'"\\ud800"',
            b"\x1b[2J",
        ]
    )
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        if draw(st.booleans()):
            end = start + draw(st.sampled_from([0, 1, 2, 10, len(data)]))
            data[start:end] = draw(st.binary(max_size=3) | st.just(bytes(data[start:end]) * 2))
        elif value := _VALUE.search(bytes(data), start):
            data[value.start(1) : value.end(1)] = draw(odd_values)
    return bytes(data)


_VALUE = re.compile(rb'[:=,\[] ?("[^"]*"|-?\d+|true|false)')
