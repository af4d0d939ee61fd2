"""Dash, spare lives, closing walls and pickups, over several ticks. docs/rules.md has more."""

from dataclasses import replace

import pytest

from snakeduel import MODES, Arena, Direction, Rules, load_map
from snakeduel.arena.grid import GameMap
from snakeduel.arena.items import PICKUPS
from snakeduel.arena.stages.closing import marked_cells
from snakeduel.testing import position
from tests.support.boards import STILL, fates, play

ACTION = Rules(dash=True)
CLOSING = Rules(closing_after=2, tick_ms=500)
PICKING = Rules(pickup_after=999)
ROOM = " ".join(["." * 30] * 8)


def lane(first, second=">2"):
    return f"{first:.<30} {ROOM} {second:.<30}"


def test_a_dash_lasts_three_ticks_and_a_request_during_it_is_ignored():
    arena, seen = position(lane(">>>>>>>1"), ACTION), []
    for asking in ([0], [0], [0], [], [0]):
        arena.step([None, None], dash=asking)
        seen.append((arena.snakes[0].body[0][0], len(arena.snakes[0].body)))
    assert seen == [(9, 7), (11, 6), (13, 5), (14, 5), (16, 4)]


def test_a_snake_of_three_cannot_make_the_extra_move():
    arena = position(lane(">>>1"), ACTION)
    arena.step([None, None], dash=[0, 1])
    play(arena, "RR")
    assert [list(s.body) for s in arena.snakes] == [[(6, 0), (5, 0), (4, 0)], [(3, 9), (2, 9)]]


def test_the_longer_of_two_dashers_on_one_cell_keeps_it():
    long, short = [(x, 1) for x in range(5, -1, -1)], [(6, y) for y in range(2, 6)]
    arena = Arena(GameMap(12, 7), MODES["arcade"], bodies=[long, short], food=[])
    arena.step([None, None], dash=[0, 1])
    winner = arena.snakes[0]
    assert winner.alive and arena.occupants == dict.fromkeys(winner.body, 0)


def test_without_the_rule_nobody_dashes_and_a_stranger_never_does():
    arena = position(lane(">>>1"), Rules())
    arena.step([None, None], dash=[0])
    assert arena.snakes[0].body[0] == (4, 0)
    with pytest.raises(ValueError, match="indexes of players"):
        arena.step([None, None], dash=[2])
    assert arena.tick == 1


def test_a_spare_life_is_used_and_the_round_waits():
    arena = Arena(load_map("arena"), MODES["duel"], spare_lives=[1, 0])
    arena.step([Direction.RIGHT, None])
    arena.step([Direction.LEFT, None])
    play(arena, *["RL"] * 7)
    assert (fates(arena), arena.outcome, arena.snakes[0].spare_lives) == ("self -", None, 0)
    snake = play(arena, "RL").snakes[0]
    assert (snake.alive, len(snake.body)) == (True, 4)
    arena.step([None, None])
    arena.step([snake.heading.opposite, None])
    assert arena.outcome.winner == 1


def test_a_snake_that_waits_to_respawn_wins_if_the_last_rival_crashes():
    assert play(position("1# 2#\nsnake 1: spare_lives 1"), "RR").outcome.winner == 0


def test_with_nowhere_to_respawn_the_last_snakes_are_out():
    arena = position("1#2\nsnake 1: spare_lives 1\nsnake 2: spare_lives 2")
    assert play(arena, *["RL"] * 8).outcome is None
    assert play(arena, "RL").outcome.winner is None


@pytest.mark.parametrize("lives", [[1], [0, -1], [0, "1"], [100, 0]])
def test_wrong_spare_lives_are_refused(lives):
    with pytest.raises(ValueError, match="spare_lives"):
        Arena(load_map("arena"), MODES["duel"], players=2, spare_lives=lives)


def test_rings_are_marked_and_close_on_time_and_one_with_no_floor_is_passed_over():
    arena = Arena(load_map("arena"), CLOSING, bodies=[[(15, 9)], [(20, 9)]])
    marked, walls = [], []
    for move in "RL" * 5:
        play(arena, move * 2)
        marked.append(len(marked_cells(arena)))
        walls.append(len(arena.map.walls))
    assert marked == [104] * 3 + [0] * 3 + [96] * 3 + [0]
    assert walls == [112] * 3 + [216] * 6 + [312]


def test_a_respawn_keeps_clear_of_a_marked_ring():
    text = f"{'.' * 30} {ROOM} {'.' * 14}2{'.' * 15} {ROOM}\nclock_ms: 500\n"
    text += "snake 1: died wall, dead_for 7, returning yes, home 0 0"
    snake = play(arena := position(text, CLOSING), "RR").snakes[0]
    assert snake.alive and snake.body[0] not in marked_cells(arena)


@pytest.mark.parametrize(("length", "left"), [(2, 2), (3, 3), (5, 3), (7, 4), (12, 6)])
def test_scissors_take_half_down_to_three(length, left):
    arena = play(position(lane(">>>>>1%", ">" * (length - 1) + "2"), PICKING), "RR")
    assert [len(snake.body) for snake in arena.snakes] == [6, left]


def test_stone_leaves_ten_cells_for_ten_seconds():
    arena = play(position(lane(">1@"), PICKING), *["RR"] * 13)
    assert sorted(arena.timed_walls) == [(x, 0) for x in range(1, 11)]
    for _ in range(9):
        arena.step([None, None], elapsed_ms=1000 if arena.clock_ms < 9000 else 0)
    arena.step([None, None], elapsed_ms=10_099 - arena.clock_ms)
    assert len(arena.timed_walls) == 10
    arena.step([None, None], elapsed_ms=1)
    assert (1, 0) in arena.free and len(arena.timed_walls) == 9


@pytest.mark.parametrize("seed", range(6))
def test_one_pickup_comes_after_a_while_as_far_from_one_head_as_from_the_other(seed):
    rules = replace(MODES["arcade"], tick_ms=1000, food=0)
    arena = play(Arena(load_map("wormholes"), rules, seed), *["DU", "RL", "UD", "LR"] * 2)
    (cell,) = [cell for cell, kind in arena.items if kind in PICKUPS]
    one, other = (arena.map.distances([snake.body[0]])[cell] for snake in arena.snakes)
    assert abs(one - other) <= 1 and one >= 4
    assert len(list(play(arena, *["DU", "RL", "UD", "LR"] * 3).items)) == 1


def test_only_the_pickups_that_the_rules_name_appear():
    rules = replace(MODES["arcade"], pickup_after=1, closing_after=0, pickups=["stone"])
    assert MODES["arcade"].pickups == ("life", "scissors", "stone") and not MODES["duel"].pickups
    for seed in range(10):
        arena = Arena(load_map("torus"), rules, seed)
        events = [event for _ in range(10) for event in arena.step([None, None])]
        assert {e.item for e in events if e.what == "placed"} - {"food"} == {"stone"}
    with pytest.raises(ValueError, match="no pickup 'stoen'"):
        Arena(load_map("torus"), replace(rules, pickups=["stoen"]))


def test_an_outcome_has_its_winners_and_the_order_in_which_snakes_went_out():
    arena = play(position("1.#.. 2#... 3#... 4....", STILL), "RRRR", "RRRR")
    assert (arena.outcome.winners, arena.outcome.went_out) == ((3,), ((1, 2), (0,)))
    assert position(str(arena), STILL).outcome == arena.outcome
