"""Dash, handicaps, closing walls and skipping, as players meet them."""

import pytest

from snakeduel.formats.replays import format_replay, parse_replay
from snakeduel.input.keys import ACTION, Key
from snakeduel.net import frames
from snakeduel.net.messages import FROM_HOST, Frame, decode, encode
from snakeduel.settings.keysets import ARROWS, PRESETS, action_keys_for
from snakeduel.view.board import CLOSING, DUST, Board, Kind, Tile
from snakeduel.view.looks import ITEM_LOOKS
from snakeduel.view.view import View
from tests.support.driver import Driver


def playing(**flags):
    return Driver(**flags).choose("Play")


def test_the_classic_duel_has_closing_walls_and_no_dash():
    game = playing().press("e")
    assert (game.match.rules.closing_after, game.match.rules.dash) == (45, False)
    assert "E steers nobody" in game.text


def test_each_player_dashes_with_a_key_or_a_button_and_it_shows():
    game = playing(dash=True).tick(4).press("e").tick()
    assert DUST in game.view.board.tiles.values()
    game.send(Key(ACTION, controller=1))
    assert game.tick().match.recording.dashes == {4: [0], 5: [1]}


def test_keys_that_someone_steers_with_win_over_dash_keys():
    assert action_keys_for(PRESETS["qwerty"], ()) == ["e", "/", "o", "0"]
    keys = tuple("wasd"), ARROWS, tuple("eo/0"), tuple("fcvx")
    dashes = action_keys_for(keys, ("", "a", "z"))
    assert dashes[2] == "z" and len(set(dashes).union(*keys)) == 20


def test_a_dash_key_can_be_rebound():
    game = Driver().choose("Settings").choose("Keys").choose("Action 1")
    assert "already the action key of player 2" in game.press("/").text
    game.press("f")
    assert playing(dash=True).press("f").tick().match.recording.dashes == {0: [0]}


@pytest.mark.parametrize(
    ("mode", "rows"),
    [
        ("duel", ["Growth", "Walls close", "Dash"]),
        ("trails", []),
        ("arcade", ["Food", "Walls close"]),
        ("timed", ["Food", "Time limit"]),
    ],
)
def test_a_modes_options_are_one_step_in(mode, rows):
    panel = Driver(mode=mode).choose("Match set-up").choose("More options").view.panel
    labels = [line[1].text.strip() for line in panel if len(line) > 1]
    assert labels[: labels.index("Speed")] == rows


def test_a_handicap_shows_is_used_and_is_saved():
    game = Driver().choose("Match set-up").point_at("Seat 1").press("left" + " enter" * 4)
    assert "Player 1 blue 3 bumps and 2 spare lives WASD" in game.text
    assert "○○○ Player 1 ◆◆◆ ♥♥ " in game.choose("Start").text
    game = playing(lives=(2,), bumper=("off",))
    assert "Player 1 uses a spare life" in game.press("w").tick(7).text
    game.press("space").choose("Save and menu")
    match = Driver(lives=()).choose("Continue").match
    assert (match.arena.snakes[0].spare_lives, match.seats[0].handicap.lives) == (1, 2)


def test_closing_is_announced_and_marked():
    game = playing(closing=2).tick(5)
    assert "The walls are closing in!" in game.text and CLOSING in game.view.board.tiles.values()


def test_once_the_people_are_out_enter_skips_to_the_result():
    game = playing(players=("human", "easy", "easy"), map="torus", closing=10).tick(2)
    assert "skips" not in game.press("enter").text and game.machine.period == 100
    game.press("w a").tick(2).press("s").tick(2)
    game.match.round.forfeit(0)
    assert "Enter skips to the result" in game.tick().text
    assert game.press("enter").machine.period == 1
    tick = game.match.arena.tick
    assert game.tick(5).match.arena.tick == tick  # no bot has answered
    while game.screen == "Play":
        for seat in (1, 2):
            game.match.round.command(seat, None)
        game.tick()
    assert game.match.arena.clock_ms == 100 * game.match.arena.tick


def test_a_replay_has_the_new_inputs():
    game = (
        playing(mode="arcade", lives=(1, 2), closing=1).tick(3).press("e").tick_until("RoundResult")
    )
    text = format_replay(game.match.recording)
    assert str(parse_replay(text.encode()).play_through()) == str(game.match.arena)


def test_a_guest_sees_each_look():
    board = Board(len(ITEM_LOOKS), 1)
    board.tiles = {(x, 0): Tile(Kind.ITEM, item=name) for x, name in enumerate(ITEM_LOOKS)}
    frame = decode(encode(Frame(0, **frames.whole_board(board))), FROM_HOST)
    assert frames.apply_frame(View(), frame).board.tiles == board.tiles


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--mode trails --dash", "--dash is for duel or feast"),
        ("--mode party --lives 1", "--lives is not for party"),
        ("--lives 5", "from 0 to 4"),
        ("--lives 1 --lives 1 --lives 1", "3 times, for 2 seats"),
    ],
)
def test_a_flag_that_cannot_apply_is_refused(command, words, cause):
    assert cause in command("play", *words.split())[2]


@pytest.mark.parametrize("mode", ["solo", "party"])
def test_the_closing_flag_does_not_follow_into_a_mode_that_is_won_on_points(mode):
    game = Driver(closing=5)
    game.context.preferences.change(mode=mode)
    assert game.choose("Play").match.rules.closing_after == 0


def test_a_bot_from_the_title_does_not_get_the_second_persons_handicap():
    game = Driver(lives=(1, 2)).choose("Play a bot")
    assert [seat.handicap.lives for seat in game.match.seats] == [1, 0]


def test_a_round_that_a_spare_life_decided_says_so():
    game = Driver(lives=(1, 0), map="pocket").choose("Play").tick_until("RoundResult")
    assert "Player 1 wins the round" in game.text and "Player 1 had a spare life" in game.text


def test_a_map_is_tried_without_the_handicap():
    game = Driver(lives=(2, 0)).choose("Draw a new map").press("t")
    assert [snake.spare_lives for snake in game.match.arena.snakes] == [0, 0]
