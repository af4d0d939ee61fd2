"""The ladder of bots. benchmarks/ladder.py measures their strength."""

import pytest

from snakeduel import load_map
from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import BY_WORD
from snakeduel.arena.position import position
from snakeduel.arena.rules import MODES
from snakeduel.bots.built_in.player import BuiltIn
from snakeduel.bots.messages import move_message, start_message
from snakeduel.formats.specs import LADDER

# Going up loses slowly. Going right draws if the rival comes on, and wins if it turns away.
LOST = "##.####### ##.####### ##.####### ##.####### >>1.2<<<<< ###.###### .......... .........."


def answer(level, arena, time_ms=1, seed=1, **told):
    bot = BuiltIn(level)
    bot.reply(start_message(arena, 0, time_ms, ["bot", "rival"], seed) | told)
    return bot.reply(move_message(arena, 0, time_ms))["move"]


@pytest.mark.parametrize("level", list(LADDER)[:-1])
def test_below_the_top_a_bot_plays_the_same_however_much_time_it_has(level):
    arena = Arena(load_map("pocket"), MODES["brawl"], 3)
    while not arena.outcome and arena.tick < 25:
        move = answer(level, arena, 0, arena.tick)
        assert move == answer(level, arena, 10**6, arena.tick)
        arena.step([BY_WORD[move], BY_WORD[move_message(arena, 1, 0)["safe"][0]]])


@pytest.mark.parametrize("level", LADDER)
def test_even_a_daydreamer_turns_before_a_wall(level):
    arena = position(">>1# .... >2..")
    assert {answer(level, arena, seed=seed) for seed in range(20)} == {"down"}


@pytest.mark.parametrize("level", LADDER)
def test_no_bot_meets_a_person_head_on_when_it_has_room(level):
    arena = position("....... ....... >>1.2<< ....... .......")
    assert "right" not in {answer(level, arena, seed=seed, people=[1]) for seed in range(10)}


@pytest.mark.parametrize("level", ["level7", "level8", "hard"])
def test_no_search_rams_a_person_even_to_save_a_lost_game(level):
    arena = position(LOST, MODES["trails"])
    assert answer(level, arena, 200, people=[1]) == "up"


def test_hard_still_takes_that_draw_against_a_bot():
    arena = position(LOST, MODES["trails"])
    assert answer("hard", arena, 200) == "right"
