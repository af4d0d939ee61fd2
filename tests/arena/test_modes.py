from collections import Counter
from dataclasses import replace

import pytest

from snakeduel import MODES, Arena, Rules, parse_map
from snakeduel.arena.items.bonus import bonus_seconds_left
from snakeduel.arena.rules import player_level
from snakeduel.testing import position
from tests.support.boards import fates, play

ROOM = parse_map("edges: solid\n" + "\n".join(["1" + "." * 19, *["." * 20] * 10, "." * 19 + "2"]))


def test_food_falls_evenly_and_only_where_a_snake_can_reach():
    game_map = parse_map("edges: solid\n1..#..\nA.A#..\n..2#..")
    rules = replace(MODES["feast"], food=1)
    counts = Counter(next(iter(Arena(game_map, rules, seed).food)) for seed in range(2000))
    assert set(counts) == {(1, 0), (2, 0), (1, 1), (0, 2), (1, 2)}
    assert max(counts.values()) < 1.25 * min(counts.values())


def test_a_seed_places_the_same_food_in_every_version():
    assert sorted(Arena(ROOM, MODES["feast"], seed=7).food) == [
        (1, 6),
        (3, 0),
        (6, 6),
        (7, 2),
        (10, 6),
        (12, 10),
    ]


def test_feast_always_has_six_foods():
    arena = play(position(">1****** ........ ......2<", MODES["feast"]), "RL", "RL")
    assert (len(arena.food), len(arena.snakes[0].body)) == (6, 4)


def test_filling_the_board_wins():
    arena = position("1** ***", replace(MODES["solo"], bonus_every=0))
    play(arena, *"RRDLLU")
    for move in "RRDLLU" * 2:
        play(arena, move)
    assert (arena.outcome.winner, arena.outcome.reason) == (0, "full")


def test_timed_goes_to_the_longest_and_a_tie_to_sudden_death():
    rules = replace(MODES["timed"], time_limit=1, tick_ms=500, food=0)
    assert play(position(">1*... >2....", rules), "RR", "RR").outcome.winner == 0
    tied = play(position(">1.... >2..*.", rules), "RR", "RR")
    assert tied.outcome is None
    assert play(tied, "RR").outcome.winner == 1


def test_a_crash_respawns_at_starting_length_with_a_clear_run():
    arena = Arena(ROOM, replace(MODES["party"], food=0))
    play(arena, "UL", *["UL"] * 7)
    snake = arena.snakes[0]
    assert not snake.alive
    play(arena, "UL")
    assert (snake.alive, len(snake.body), arena.outcome) == (True, 4, None)
    assert len(list(ROOM.run(snake.body[0], snake.heading))) >= 8


def test_party_pays_for_food_and_kills():
    arena = play(position(".>1.. >>>2*", MODES["party"]), "DR")
    assert (fates(arena), [snake.points for snake in arena.snakes]) == ("body2 -", [0, 60])
    assert [player_level(points) for points in (0, 99, 100, 299, 300, 600)] == [1, 1, 2, 2, 3, 4]


def eight_foods_eaten():
    arena = play(position("1********" + "." * 200 + "\nedges: wrap", MODES["solo"]), *"R" * 7)
    assert arena.bonus is None
    return play(arena, "R")


def test_the_bonus_comes_after_eight_foods_and_lasts_eight_seconds():
    arena = eight_foods_eaten()
    assert bonus_seconds_left(arena) == 8
    arena.step([None], elapsed_ms=7999)
    assert bonus_seconds_left(arena) == 1
    arena.step([None], elapsed_ms=1)
    assert arena.bonus is None


def test_the_bonus_pays_by_the_seconds_left_and_adds_no_length():
    arena = eight_foods_eaten()
    snake = arena.snakes[0]
    arena.step([None], elapsed_ms=3000)
    while arena.bonus:
        before = snake.points, len(snake.body)
        arena.step([None], elapsed_ms=0)
    assert (snake.points - before[0], len(snake.body)) == ((3 * 5 + 1) * 10, before[1])
    assert arena.tick_ms < MODES["solo"].tick_ms


def test_there_are_ten_speed_levels():
    solo = MODES["solo"]
    speeds = {solo.tick_ms_at(solo.speed_level(points)) for points in range(0, 5000, 10)}
    assert (len(speeds), max(speeds), min(speeds)) == (10, 130, 65)


def test_rules_out_of_range_are_refused():
    with pytest.raises(ValueError, match="start_length"):
        Rules(start_length=0)
