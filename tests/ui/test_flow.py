"""From the title to the next round: the demo, the warm-up, a death, and what follows it."""

from dataclasses import replace

import pytest

from snakeduel import MODES, Direction, load_map
from snakeduel.arena.grid import BY_WORD
from snakeduel.formats.replays import format_replay, parse_replay
from snakeduel.input.keys import CLEAR_LINE
from snakeduel.match.practice import ready_mark
from snakeduel.storage.map_library import bundled_folder
from snakeduel.ui.screens.warm_up import WATCHING_MS
from snakeduel.view.board import DAZED, RETURN, SEVERED, Kind
from snakeduel.view.looks import ITEM_LOOKS
from tests.support.driver import Driver, text_of
from tests.support.network import Network


def kinds(view):
    return {tile.kind for tile in view.board.tiles.values()}


def test_two_snakes_play_beside_the_menu_until_half_a_minute_after_the_last_key():
    game = Driver()
    assert not game.view.board.tiles and "Try the Gauntlet" in game.text
    assert Kind.HEAD in kinds(game.tick(3).view)
    assert game.tick(200).press("down").tick(239).machine.period
    assert game.tick().machine.period is None


@pytest.mark.parametrize("name", sorted(path.stem for path in bundled_folder().glob("*.map")))
def test_nobody_dies_or_is_ready_in_a_warm_up_without_steering(name):
    game = Driver(patient=True, countdown=3, map=name).choose("Play")
    for _ in range(150):
        assert all(snake.alive for snake in game.tick().match.warm_up.arena.snakes)
    assert game.screen == "WarmUp" and not game.match.recording.ticks


def steer_onto_the_mark(turn, snake, mark, tick):
    for _ in range(200):
        (x, y), (to_x, to_y) = snake.body[0], sorted(mark)[4]
        if snake.body[0] in mark:
            return
        turn("up" if y > to_y else "down" if y < to_y else "right" if x < to_x else "left")
        tick()


def test_the_match_starts_when_a_host_and_a_guest_have_both_reached_the_mark():
    net = Network(patient=True, countdown=3, map="arena")
    guest = net.join("Bo")
    net.start()
    game, mark = net.game, ready_mark(load_map("arena"), 2)
    ann, bo = game.match.warm_up.arena.snakes
    keys = dict(zip(("up", "left", "down", "right"), "wasd", strict=True))
    steer_onto_the_mark(lambda way: game.press(keys[way]), ann, mark, net.tick)
    assert game.screen == "WarmUp" and "Player 1 is ready" in [t.span.text for t in guest.view.tags]
    steer_onto_the_mark(lambda way: guest.turn(0, BY_WORD[way]), bo, mark, net.tick)
    assert game.tick(WATCHING_MS // game.machine.period + 1).screen == "Countdown"


def test_a_warm_up_in_brawl_says_what_a_held_pickup_does(monkeypatch):
    monkeypatch.setitem(MODES, "brawl", replace(MODES["brawl"], starts_armed=True))
    game = Driver(patient=True, countdown=3, mode="brawl").choose("Play").tick()
    held = game.match.warm_up.arena.snakes[0].holding
    hint = ITEM_LOOKS[held].hint
    assert [tag.span.text for tag in game.view.tags] == [f"Press {key} to {hint}" for key in "E/"]
    tags = game.press("e").tick().view.tags
    assert [tag.span.text for tag in tags] == ["Player 1 is ready", f"Press / to {hint}"]
    assert game.press("/").tick_until("Countdown").match.arena.tick == 0


def test_a_death_freezes_and_bursts_before_any_box():
    game = Driver(patient=True).choose("Play").press("w").tick_until("RoundResult")
    wreck, frames = game.machine.screen.live.picture.wrecks[0], []
    while not game.view.panel:
        frames.append([game.view.board.at(cell).kind is Kind.BODY for cell in wreck])
        game.tick()
    assert all(map(all, frames[:5])) and not any(frames[-1]) and len(frames) < 15
    assert all(frame == sorted(frame) for frame in frames), "it bursts from head to tail"
    assert Kind.CRASH in kinds(game.view)


def test_where_the_round_goes_on_a_wreck_is_never_solid_and_its_return_is_marked():
    game = Driver(lives=(1, 0)).choose("Play").press("w")
    snake = game.match.arena.snakes[0]
    while snake.alive:
        game.tick()
    tiles = game.press("a").view.board.tiles.values()
    assert {DAZED, SEVERED} <= set(tiles) and not any(t[:2] == (Kind.BODY, 0) for t in tiles)
    cell = game.tick(2) and snake.respawn_at
    assert game.view.board.at(cell) == RETURN and game.view.tags[0].span.text == "Player 1 →"
    assert game.press("a").view.tags[0].span.text == "Player 1 ←"
    assert game.tick(7) and snake.body[0] == (cell[0] - 1, cell[1])
    replayed = parse_replay(format_replay(game.match.recording).encode()).play_through()
    assert str(replayed) == str(game.match.arena)


@pytest.mark.parametrize("skips", [False, True])
def test_the_kill_that_wins_a_match_is_replayed_by_itself(skips):
    game = Driver(patient=True, rounds=1).choose("Play").press("w").tick_until("KillReplay")
    assert game.machine.period == 300
    assert game.press("w up x space").screen == "KillReplay"
    game.wait().press("enter") if skips else game.tick(8)
    assert game.screen == "MatchResult" and game.view.banner


def test_the_result_does_not_flash_before_the_kill_is_replayed():
    game = Driver(patient=True, rounds=1).choose("Play").press("w").tick_until("MatchResult")
    while game.screen == "MatchResult":
        game.machine.tick(game.machine.period)
        assert not game.view.panel  # a tick's frame is drawn before its moves are made
        game.machine.after_tick()
    assert game.screen == "KillReplay"


def test_the_next_round_comes_by_itself_with_a_short_count():
    game = Driver(countdown=3).choose("Play").press("w").tick_until("RoundResult")
    waited = 0
    while game.screen == "RoundResult":
        waited += game.machine.period
        game.tick()
    assert 2000 <= waited < 2200 and game.match.round.pace.countdown_ms == 1000


@pytest.mark.parametrize(
    ("in_round", "after", "screen"),
    [("", "", "RoundResult"), ("w", "space", "RoundResult"), ("w", "r escape", "RoundResult")],
)
def test_a_pause_a_replay_or_a_round_that_nobody_played_holds_it(in_round, after, screen):
    game = Driver().choose("Play").press(in_round).tick_until("RoundResult").press(after)
    assert game.tick(100).screen == screen and game.machine.period is None
    assert game.press("e").match.round_number == 2


def test_a_team_mate_who_is_out_looks_out_and_earns_no_credit():
    game = Driver(players=("human",) * 4, team=(1, 1, 2, 2)).choose("Play").press("w")
    while game.match.arena.snakes[0].alive:
        game.tick()
    assert "dazed Player 1" in text_of(game.view) or "dazed P1" in text_of(game.view)


def test_team_mates_start_together_whatever_their_seats():
    game = Driver(players=("human",) * 4, team=(1, 2, 1, 2), map="forts").choose("Play")
    sides = [x for x, _ in game.match.arena.map.spawns]
    assert sides[0] == sides[2] != sides[1] == sides[3]


def test_names_that_are_taken_on_a_result_are_in_its_banner():
    game = (
        Driver(rounds=1)
        .choose("Play")
        .press("w")
        .tick_until("MatchResult")
        .choose("Name the players")
    )
    game.type("junk").press(CLEAR_LINE).type("Ann").press("enter").type("Bo").press("enter")
    assert game.view.banner[0].text == "Bo wins" and game.match.names == ["Ann", "Bo"]


def test_the_set_up_shows_its_map():
    assert Driver(map="pocket").choose("Match set-up").view.board.width == load_map("pocket").width


def test_a_first_move_can_be_chosen_after_a_pause_and_is_saved():
    game = Driver(lives=(1, 0)).choose("Play").press("w").tick(10).press("space space s")
    assert game.screen == "Countdown" and game.match.round.first_moves == {0: Direction.DOWN}
    game.machine.close()
    assert Driver().choose("Continue").match.round.first_moves == {0: Direction.DOWN}
