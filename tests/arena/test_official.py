from collections import Counter
from dataclasses import replace

import pytest

from snakeduel import MODES, Arena, load_map, parse_map
from snakeduel.arena.events import EventKind
from snakeduel.formats.replays import format_replay, parse_replay
from tests.support.driver import Driver

OFFICIAL = MODES["battlesnake"]
CORNERS, SIDES = {(1, 1), (1, 9), (9, 1), (9, 9)}, {(1, 5), (5, 1), (5, 9), (9, 5)}


def test_two_snakes_start_on_any_two_corners_or_any_two_sides():
    eleven = load_map("eleven")
    starts = {tuple(s.start for s in Arena(eleven, OFFICIAL, seed).snakes) for seed in range(300)}
    assert starts == {(a, b) for group in (CORNERS, SIDES) for a in group for b in group if a != b}


def test_the_first_food_is_the_centre_and_one_outwards_from_each_head():
    eleven, found = load_map("eleven"), {}
    for seed in range(100):
        arena = Arena(eleven, OFFICIAL, seed, 4)
        assert (5, 5) in arena.food and len(arena.food) == 5
        for x, y in (snake.start for snake in arena.snakes):
            (near,) = [cell for cell in arena.food if abs(cell[0] - x) == abs(cell[1] - y) == 1]
            found.setdefault((x, y), set()).add(near)
    assert (found[1, 1], found[5, 9]) == ({(0, 2), (2, 0)}, {(4, 10), (6, 10)})


def test_later_food_comes_on_14_ticks_in_100_and_never_beside_a_head():
    start, placed = Arena(load_map("eleven"), OFFICIAL), Counter()
    for _ in range(20_000):
        arena = start.copy()
        arena.rng = start.rng
        placed.update(e.cell for e in arena.step([None, None]) if e.what is EventKind.PLACED)
    beside = {cell for snake in arena.snakes for cell in arena.map.neighbours(snake.body[0])}
    assert placed.total() / 200 == pytest.approx(14, abs=0.5)
    assert placed.keys() == {*arena.free, *arena.food} - start.food - beside


def test_spawns_that_someone_drew_are_kept():
    game_map = parse_map("1......\n" + ".......\n" * 5 + "......2\n")
    arena = Arena(game_map, OFFICIAL, 5)
    assert ([snake.start for snake in arena.snakes], len(arena.food)) == ([(0, 0), (6, 6)], 2)


def test_a_match_has_the_official_setup():
    match = Driver(mode="battlesnake", map="eleven").choose("Play").match
    assert match.rules == OFFICIAL and OFFICIAL.official_setup
    assert str(parse_replay(format_replay(match.recording).encode()).start()) == str(match.arena)


@pytest.mark.parametrize(("tick", "expected"), [(0, 500), (120, 120)])
def test_a_server_has_500_ms_unless_the_speed_is_set(tick, expected):
    game = Driver(mode="battlesnake", players=("human", "http://127.0.0.1:9"), tick=tick)
    assert game.choose("Play").match.rules.tick_ms == expected


def test_nobody_starts_in_a_door_that_lies_on_an_official_start():
    game_map = replace(load_map("eleven"), spawns=((1, 1), (9, 9)), shut_doors=frozenset({(1, 5)}))
    game_map = replace(game_map, facing=game_map.facing[:2])
    rules = replace(MODES["battlesnake"], official_setup=True)
    heads = {s.body[0] for seed in range(20) for s in Arena(game_map, rules, seed).snakes}
    assert heads == {(1, 1), (9, 9)}
