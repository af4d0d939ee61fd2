"""Whose key it is, on any keyboard."""

import re

import pytest

from snakeduel import MODES, Direction
from snakeduel.input.keys import PASTE, Controls, Key
from snakeduel.settings.keysets import ARROWS, PRESETS
from snakeduel.settings.table import Settings
from tests.support.driver import Driver

WASD_WAYS = [Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT]


@pytest.mark.parametrize(
    "letters", ["цфыв", "ЦФІВ", "ςασδ", "ｗａｓｄ", "ㅈㅁㄴㅇ", "صشسي", "׳שדג", "ไฟหก", "ㄊㄇㄋㄎ"]
)
def test_the_wasd_block_steers_on_other_layouts(letters):
    controls = Controls(Settings(), 2)
    assert [controls.turn(Key.typed(c)) for c in letters] == [(0, way) for way in WASD_WAYS]


@pytest.mark.parametrize(
    ("keys", "typed"),
    [
        ("wasd", "zqsd"),  # AZERTY
        ("wasd", "wars"),  # Colemak
        ("zqsd", "zqsd"),
        ("цфыв", "цфыв"),  # as an earlier rebinding stored them
    ],
)
def test_keys_go_by_their_place_unless_their_letters_were_chosen(keys, typed):
    controls = Controls(Settings(keys=(tuple(keys), ARROWS)), 2)
    turns = [controls.turn(Key.typed(*key)) for key in zip(typed, "wasd", strict=True)]
    assert turns == [(0, way) for way in WASD_WAYS]


def test_a_chosen_letter_wins_over_another_players_place():
    controls = Controls(Settings(keys=(tuple("zqsd"), tuple("wxcv"))), 2)
    assert controls.turn(Key.typed("z", position="w")) == (0, Direction.UP)


def test_the_number_pad_without_num_lock_is_player_4_if_there_is_one():
    up = Key("up", position="8")
    assert Controls(Settings(), 4).turn(up) == (3, Direction.UP)
    assert Controls(Settings(), 2).turn(up) == (1, Direction.UP)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("countdown", [0, 3])
def test_a_letter_that_steers_nobody_gets_a_brief_hint(mode, countdown):
    game = Driver(mode=mode, map="torus", countdown=countdown, tick=200).choose("Play")
    assert re.search("X steers nobody: (Player 1 )?WASD", game.press("x").text)
    assert "ა steers nobody: switch to a Latin layout" in game.press("ა").text
    assert "steers nobody" not in game.tick(25).text


def test_a_paste_is_text_in_a_text_field_and_nothing_elsewhere():
    game = Driver().choose("Draw a new map")
    before = game.text, game.view.board.tiles
    game.send(Key(PASTE, "see you soon"))
    assert (game.text, game.view.board.tiles) == before
    game.press("n").send(Key(PASTE, "see you soon"))
    assert "see you soon*" in game.press("enter").text


def test_losing_focus_pauses_people_but_not_a_hosted_match_or_bots():
    def screen_after(game):
        game.machine.lose_focus()
        return game.screen

    assert screen_after(Driver().choose("Play")) == "Paused"
    assert (
        screen_after(Driver(players=("easy", "easy")).choose("Play").tick_until("Play")) == "Play"
    )
    hosted = Driver(mode="party").choose("Host a game").choose("Start").tick_until("Play")
    assert screen_after(hosted) == "Play"


def test_the_key_test_lights_all_keys_pressed_together_and_then_sleeps():
    def lit():
        spans = [span for line in game.view.panel for span in line]
        return [span.text.strip() for span in spans if span.role == "selected"]

    game = Driver().choose("Settings").choose("Keys").choose("Key test")
    game.press("w a left k 6 w /")
    assert lit() == ["↑ W", "← A", "← Left", "act /", "↓ K", "→ 6"]
    assert "Player 1 ↑ W 2 ← A 1 ↓ S → D" in game.text
    game.tick(10)
    assert (lit(), game.machine.period) == ([], None)
    assert "X steers nobody" in game.press("x").text
    assert game.press("escape").screen == "KeySettings"


@pytest.mark.parametrize("letter", "rmqpk")
def test_a_steering_key_is_never_a_command_whatever_it_types(letter):
    late = Key.typed(letter, position="s")
    game = Driver(map="random").choose("Play").press("space").tick()
    game.send(late)
    assert game.screen == "Paused"
    game.press("space").tick_until("Play").press("w").tick_until("RoundResult")
    game.send(late)
    assert game.screen == "RoundResult" and ("kept as" in game.text) == (letter == "k")
    assert not game.context.settings.mute
    game.send(Key.typed("p", position="r"))
    assert game.screen == "SlowReplay"


@pytest.mark.parametrize(
    ("preset", "key", "actor"),
    [
        ("qwerty", Key.typed("-"), 1),  # German
        ("qwerty", Key.typed("."), 1),  # Russian
        ("qwerty", Key.typed("-", position="/"), 1),
        ("qwerty", Key.typed("-", position="-"), None),
        ("qwerty", Key.typed("z"), None),
        ("qwerty", Key.typed("у"), 0),
        ("dvorak", Key.typed("z"), 1),
        ("dvorak", Key.typed("."), 0),
        ("azerty", Key.typed("!"), 1),
        *((preset, Key("end"), 1) for preset in PRESETS),
    ],
)
def test_both_action_keys_work_on_any_layout(preset, key, actor):
    assert Controls(Settings(keys=PRESETS[preset]), 2).actor(key) == actor
