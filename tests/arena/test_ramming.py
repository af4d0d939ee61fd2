"""A handicap's spare life does not win a head-on crash."""

from dataclasses import replace

import pytest

from snakeduel import MODES, Direction, Rules
from snakeduel.arena.grid import BY_LETTER
from snakeduel.gauntlet.stages import stages
from snakeduel.testing import position
from snakeduel.view.commentary import explanations, remarks
from tests.support import naive
from tests.support.boards import play

RULES = Rules(rivals_return=True)
NAMES = ["Ann", "Bo"]


def board(rows, *facts, rules=RULES):
    """These rows, with room below them to come back in."""
    lines = [row.ljust(30, ".") for row in rows.split() + ["."] * 8]
    return position("\n".join([*lines, *facts]), rules)


def returning_after(arena, letters):
    """Play one tick, on which the naive model must agree."""
    world = naive.World(arena)
    moves = [BY_LETTER[letter] for letter in letters]
    naive.step(world, moves)
    arena.step(moves)
    returning = [snake.returning for snake in arena.snakes]
    assert returning == [worm.returning for worm in world.worms] and naive.agrees(arena, world)
    return returning


@pytest.mark.parametrize("rows", [">1.2<", ">12<"])
@pytest.mark.parametrize("spender", [1, 2])
def test_both_come_back_and_one_life_is_spent(rows, spender):
    arena = board(rows, f"snake {spender}: spare_lives 2")
    assert returning_after(arena, "RL") == [True, True]
    play(arena, *["RL"] * 8)
    assert arena.outcome is None and all(snake.alive for snake in arena.snakes)
    assert arena.snakes[spender - 1].spare_lives == 1
    assert arena.snakes[2 - spender].spare_lives == 0


def test_without_the_rule_the_spare_life_wins():
    arena = board(">1.2<", "snake 1: spare_lives 1", rules=Rules())
    assert play(arena, "RL").outcome.winner == 0


def test_with_no_spare_life_it_is_a_draw():
    assert play(board(">1.2<"), "RL").outcome.winners == ()


def test_two_who_have_lives_each_spend_one():
    arena = board(">1.2<", "snake 1: spare_lives 2", "snake 2: spare_lives 1")
    assert [snake.spare_lives for snake in play(arena, "RL").snakes] == [1, 0]


def test_every_rival_in_the_crash_comes_back():
    arena = board(">1.2< ..3 ..^", "snake 1: spare_lives 1")
    assert returning_after(arena, "RLU") == [True, True, True]


def test_a_crash_elsewhere_brings_nobody_back():
    arena = board(">1.2< . >3.4<", "snake 1: spare_lives 1")
    assert returning_after(arena, "RLRL") == [True, True, False, False]


def test_a_rival_that_hits_the_spenders_body_is_out():
    arena = board(">>1# .2 .^", "snake 1: spare_lives 1")
    assert returning_after(arena, "RU") == [True, False]


def test_a_team_mate_is_no_rival():
    arena = board(">1.2< . >3", "snake 1: spare_lives 1", "snake 2: team 0")
    assert returning_after(arena, "RLR") == [True, False, False]


def test_dashers_that_meet_come_back_too():
    arena = board(">>>1.2<<<", "snake 1: spare_lives 1", rules=replace(RULES, dash=True))
    arena.step([None, None], dash=[0, 1])
    assert [snake.returning for snake in arena.snakes] == [True, True]


def test_a_life_that_was_picked_up_still_wins_even_from_a_stored_position():
    rules = replace(RULES, pickup_after=999)
    arena = play(board(">1+..2<", rules=rules), "RL")
    assert returning_after(position(str(arena), rules), "RL") == [True, False]


def test_the_rule_is_on_wherever_a_handicap_has_lives_and_off_in_the_gauntlet():
    assert all(rules.rivals_return == rules.last_alive_wins for rules in MODES.values())
    assert not any(stage.rules.rivals_return for stage in stages())


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        (["snake 1: spare_lives 1"], ["Ann uses a spare life", "Bo comes back too"]),
        (["snake 2: spare_lives 1"], ["Bo uses a spare life", "Ann comes back too"]),
        (
            ["snake 1: spare_lives 1", "snake 2: spare_lives 1"],
            ["Ann uses a spare life", "Bo uses a spare life"],
        ),
    ],
)
def test_the_flash_says_who_paid(facts, said):
    arena = board(">1.2<", *facts)
    events = arena.step([Direction.RIGHT, Direction.LEFT])
    assert remarks(arena, events, NAMES) == said


def test_a_winner_who_was_coming_back_free_is_not_said_to_have_had_a_life():
    arena = play(board(">1.2<", "snake 1: spare_lives 1"), "RL")
    arena.snakes[0].returning = False
    assert play(arena, "RL").outcome.winner == 1
    assert explanations(arena, NAMES) == []
