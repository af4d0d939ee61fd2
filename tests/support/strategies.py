"""Maps and positions for Hypothesis. Boards are tiny, so that nearly every move is a near miss."""

import re
from dataclasses import replace
from typing import NamedTuple

from hypothesis import strategies as st

from snakeduel import Arena, Direction, Rules
from snakeduel.arena.grid import DIRECTIONS, GameMap, Portal

directions = st.sampled_from(DIRECTIONS)


@st.composite
def maps(draw, least_spawns=2, most_spawns=8, largest=7):
    width, height = draw(st.integers(3, largest)), draw(st.integers(3, largest))
    cells = [(x, y) for y in range(height) for x in range(width)]
    draw(st.randoms(use_true_random=True)).shuffle(cells)
    spawns = [cells.pop() for _ in range(draw(st.integers(least_spawns, most_spawns)))]
    portals = []
    for letter in "AB"[: draw(st.integers(0, min(2, len(cells) // 4)))]:
        portals.append(Portal(letter, *sorted([cells.pop(), cells.pop()], key=lambda c: c[::-1])))
    walls = frozenset(cells[: draw(st.integers(0, len(cells) // 5))])
    facing = tuple(draw(directions) for _ in spawns)
    return GameMap(width, height, walls, tuple(spawns), facing, tuple(portals), draw(st.booleans()))


class Scenario(NamedTuple):
    map: GameMap
    rules: Rules
    bodies: list
    food: list
    ticks: list

    def start(self, seed=0):
        return Arena(self.map, self.rules, seed, bodies=self.bodies, food=self.food)


collision_rules = st.builds(
    Rules,
    grow_every=st.integers(0, 3),
    longest_survives=st.booleans(),
    fallen_are_solid=st.booleans(),
    health=st.sampled_from([0, 0, 2, 4]),
)
all_rules = st.builds(
    replace,
    collision_rules,
    start_length=st.integers(1, 4),
    food=st.integers(0, 3),
    food_chance=st.sampled_from([0, 50]),
    respawn_ticks=st.integers(0, 2),
    bonus_every=st.integers(0, 2),
    bonus_seconds=st.just(1),
    kill_points=st.just(50),
)


@st.composite
def scenarios(draw, rules=collision_rules):
    game_map = draw(maps(most_spawns=draw(st.sampled_from([2, 3, 4, 8]))))
    rng = draw(st.randoms(use_true_random=True))
    taken = set(game_map.spawns)
    bodies = [[spawn] for spawn in game_map.spawns]
    for body in bodies:
        for _ in range(draw(st.integers(0, 4))):
            if onward := [cell for cell in game_map.neighbours(body[-1]) if cell not in taken]:
                body.append(rng.choice(onward))
                taken.add(body[-1])
        body += [body[-1]] * draw(st.sampled_from([0, 0, 1, 2]))
    empty = sorted(game_map.distances(game_map.spawns).keys() - taken)
    food = rng.sample(empty, min(len(empty), draw(st.integers(0, 4))))
    scenario = Scenario(game_map, draw(rules), bodies, food, [])
    arena = scenario.start()
    for _ in range(draw(st.integers(1, 25))):
        scenario.ticks.append([_likely_move(arena, snake, rng) for snake in arena.snakes])
        arena.step(scenario.ticks[-1])
    return scenario


def _likely_move(arena, snake, rng):
    """Mostly onto empty floor or a tail, so that games last and heads meet."""
    tails = {other.body[-1] for other in arena.snakes}
    onto = {way: arena.map.step(snake.body[0], way) for way in Direction}
    good = [
        way
        for way, cell in onto.items()
        if arena.map.is_floor(cell) and (cell in tails or cell not in arena.occupants)
    ]
    return rng.choice(good if good and rng.random() < 0.9 else DIRECTIONS)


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
