from dataclasses import replace

import pytest

from snakeduel import MODES, Arena, Direction, parse_map
from snakeduel.testing import position
from tests.support.boards import STILL, fates, play

LONGEST = replace(STILL, longest_survives=True)
GROWING = replace(STILL, grow_every=1)


@pytest.mark.parametrize(
    ("picture", "moves", "expected", "rules"),
    [
        pytest.param(">1#. ..2<", "RL", "wall -", STILL, id="a wall"),
        pytest.param("..>1 ..2<", "RL", "edge -", STILL, id="a solid edge"),
        pytest.param(">>1. ..2<", "LL", "self -", STILL, id="reversing into the neck"),
        pytest.param(">1.2<", "RL", "head-on2 head-on1", STILL, id="heads on one cell"),
        pytest.param(">12<", "RL", "head-on2 head-on1", STILL, id="heads swap"),
        pytest.param("12", "RL", "head-on2 head-on1", STILL, id="bare heads swap"),
        pytest.param(">1..2<", "RL", "- -", STILL, id="a gap of two"),
        pytest.param(">>1.2<", "RL", "head-on2 head-on1", STILL, id="length is no help"),
        pytest.param(">>1.2<", "RL", "- head-on1", LONGEST, id="the longer survives"),
        pytest.param(">1.2<", "RL", "head-on2 head-on1", LONGEST, id="equals both die"),
        pytest.param(">>12<", "RL", "head-on2 head-on1", LONGEST, id="a swap kills the longer too"),
        pytest.param(".>1. >>>2 ....", "DD", "body2 -", STILL, id="the driver loses"),
        pytest.param(">1>2.", "RR", "- -", STILL, id="following a tail"),
        pytest.param(">1>2.", "RR", "body2 -", GROWING, id="a growing tail stays"),
        pytest.param("v1.2 >^..", "LD", "- -", STILL, id="following one's own tail"),
        pytest.param(".>1. >>2#", "DR", "body2 wall", STILL, id="the dying are solid"),
        pytest.param(">1A.2< ..A#..", "RL", "wall -", STILL, id="a wall beyond a portal"),
        pytest.param(">1A... ..A.2<", "RL", "head-on2 head-on1", STILL, id="meeting by a portal"),
    ],
)
def test_one_tick(picture, moves, expected, rules):
    assert fates(play(position(picture, rules), moves)) == expected


def test_edges_wrap():
    arena = play(position(".>1 2<.\nedges: wrap"), "RL")
    assert [list(snake.body) for snake in arena.snakes] == [[(0, 0), (2, 0)], [(2, 1), (0, 1)]]


def test_eating_keeps_the_tail_still_on_the_next_tick():
    arena = play(position("2.>1*.."), "RR")
    assert list(arena.snakes[0].body) == [(4, 0), (3, 0), (3, 0)]
    assert fates(play(arena, "RR", "RR")) == "- -"
    assert fates(play(position(".2>1*.."), "RR", "RR")) == "- body1"


def test_a_snake_unfurls_and_then_grows_on_every_nth_tick():
    rules = replace(MODES["duel"], start_length=11, grow_every=3)
    arena = Arena(parse_map(f"1{'.' * 30}\n2{'.' * 30}"), rules, players=2)
    grew = []
    for tick in range(1, 20):
        before = len(arena.snakes[0].body)
        play(arena, "RR")
        grew += [tick] * (len(arena.snakes[0].body) - before)
    assert grew == [13, 16, 19]


def test_in_trails_the_tails_never_move():
    arena = play(Arena(parse_map("1....\n2...."), MODES["trails"]), "RR", "RR", "RR")
    assert list(arena.snakes[0].body) == [(3, 0), (2, 0), (1, 0), (0, 0)]


def test_the_outcome_names_the_last_alive_or_a_draw():
    arena = position(">1# >2. >3. ...")
    assert play(arena, "RRR").outcome is None
    assert play(arena, "RRD").outcome.winner == 2
    assert play(position("12"), "RL").outcome.winner is None


def test_a_finished_round_stays_as_it_is():
    arena = play(position(">1# >2."), "RR")
    assert (arena.step([Direction.UP] * 2), arena.tick, arena.snakes[1].alive) == ([], 1, True)


@pytest.mark.parametrize(
    ("bodies", "complaint"),
    [
        ([[(0, 0), (2, 0)]], "gap"),
        ([[(1, 1)]], "not free floor"),
        ([[(0, 0)], [(0, 0)]], "not free floor"),
        ([[]], "needs a head"),
        ([], "at least one"),
    ],
)
def test_an_impossible_position_is_refused(bodies, complaint):
    with pytest.raises(ValueError, match=complaint):
        Arena(parse_map("1...\n.#.2"), STILL, bodies=bodies)


@pytest.mark.parametrize("wrong", ["left", (1, 0), 0, False])
def test_a_move_that_is_no_direction_is_refused_and_changes_nothing(wrong):
    arena = position(">1..2<")
    with pytest.raises(TypeError, match="must be a Direction or None"):
        arena.step([Direction.RIGHT, wrong])
    assert (arena.tick, list(arena.snakes[0].body)) == (0, [(1, 0), (0, 0)])
