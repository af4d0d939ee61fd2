"""The handicap, and the record of a rivalry."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from snakeduel import Direction
from snakeduel.formats.replays import format_replay, parse_replay
from snakeduel.formats.saves import parse_save
from snakeduel.match.adjusting import adjusted
from snakeduel.match.handicap import STEPS
from snakeduel.match.result import Player, Result, Win
from snakeduel.match.seat import Seat, Side
from snakeduel.settings.file import parse_settings
from snakeduel.storage.store import DiskStore
from snakeduel.view.board import DUST
from snakeduel.view.view import Role
from tests.support.driver import Driver, text_of
from tests.support.network import Network
from tests.support.opponents import InProcessBots
from tests.support.ways import NAMES, play


def test_a_bumper_turns_to_the_roomier_side_after_grace_and_replays_exactly():
    game = Driver(patient=True, bumper=("on", "on")).choose("Play").press("w").tick(5)
    game.machine.tick(100)
    assert game.match.round.pace.held_ms, "the person has their chance first"
    assert game.tick().moves()[0] == "UUUUUR" and DUST in game.view.board.tiles.values()
    replayed = parse_replay(format_replay(game.tick(30).match.recording).encode()).play_through()
    assert str(replayed) == str(game.match.arena) and not replayed.outcome


def test_a_bumper_leaves_a_bite_alone():
    game = Driver(mode="brawl", bumper=("on", "off")).choose("Play").tick(9)
    ann, bo = game.match.arena.snakes
    ann.holding, ann.effects["bite_left"] = None, 5
    game.match.arena.occupants[game.match.arena.map.step(ann.body[0], ann.heading)] = bo.index
    assert not game.match.round.inputs.bump(0, most=3)
    ann.effects.clear()
    assert game.match.round.inputs.bump(0, most=3)


def test_three_bumps_are_shown_as_they_go_and_a_save_does_not_give_them_back():
    game = Driver(names=NAMES, mode="party", bumper=("on", "off")).choose("Play")
    seen = [game.tick().text for _ in range(45)]
    assert (
        "Ann ◆◆◆" in seen[0] and "Ann ◆◇◇" in seen[-1] and "Ann from a crash: 1 left" in str(seen)
    )
    game.machine.close()
    game = Driver().choose("Continue").press("space")
    assert "That was Ann's last bump!" in str([game.tick().text for _ in range(60)])
    assert 0 in game.match.round.falls


def test_with_every_step_someone_who_presses_nothing_loses_to_a_bot():
    game = Driver(players=("human", "level5"), bumper=("on", "off"), lives=(1, 0))
    game.followers[-1] = InProcessBots()
    game.choose("Play")
    while game.tick().screen != "MatchResult":
        game.press("enter" * (game.screen == "RoundResult"))
    assert game.match.winners == (1,)


@pytest.mark.parametrize("choice", ["arena", "daily"])
def test_a_solo_run_with_a_handicap_enters_no_top_ten_and_says_so(choice):
    game = Driver(mode="solo", map=choice, bumper=("on",)).choose("Play")
    game.match.arena.snakes[0].points = 10
    assert "does not enter the top ten" in game.tick_until("MatchResult").text
    assert not game.store.scores().solo


def test_a_team_has_one_handicap():
    game = Driver(names=NAMES, players=("human",) * 4, team=(1, 1, 2, 2), lives=(0, 2), countdown=1)
    assert game.choose("Play").match.recording.spare_lives == [2, 2, 0, 0]
    assert "Ann ♥♥ + Bo ♥♥" in game.text and "A spare life brings you back" in game.text


def test_a_stored_top_step_still_gives_bumps_and_three_lives():
    samples = Path(__file__).parents[1] / "samples"
    (ann,) = parse_settings((samples / "v1/handicap.toml").read_bytes())[0].people
    seats = parse_save((samples / "v3/handicap.save").read_bytes()).config.seats
    assert ann.handicap == STEPS[4]
    assert [seat.handicap.stored for seat in seats] == [STEPS[4].stored, STEPS[2].stored]


def test_the_handicap_is_one_control_that_is_remembered_and_works_for_a_guest():
    game, seen = Driver().choose("Match set-up").point_at("Seat 2").press("left"), []
    assert "adjusts itself" in game.press("enter").text and Driver().choose("Play").match.adjusts
    for _ in range(5):
        seen.append(game.press("enter").machine.screen.lineup.seats[1].handicap)
    assert seen == list(STEPS[1:]) and not Driver().choose("Play").match.adjusts
    assert "3 bumps and 4 spare lives" in Driver().choose("Match set-up").text
    net = Network(map="arena")
    guest = net.join("Bo")
    net.game.point_at("Seat 2").press("left enter enter")
    net.start()
    guest.turn(0, Direction.DOWN)
    net.tick(12)
    assert net.game.match.arena.snakes[1].alive


def steps_after(seats, *winners):
    for winner in winners:
        seats = adjusted(seats, winner)
    return [seat.handicap.step for seat in seats]


def test_the_handicap_moves_after_two_losses_and_takes_from_the_winner_first():
    pair = [Seat("Ann"), Seat("Bo")]
    assert steps_after(pair, [0], [1], [0], ()) == [0, 0]
    assert steps_after(pair, *[[0]] * 4) == [0, 2]
    assert steps_after(pair, *[[0]] * 4, [1], [1]) == [0, 1]
    assert steps_after(pair, *[[0]] * 20) == steps_after(pair, *[[0]] * 20, [1], [1]) == [0, 5]
    assert steps_after(pair, *[[0]] * 20, [1], [1], [1]) == [0, 4]


def test_the_handicap_works_for_three_and_for_teams():
    three = [Seat(name) for name in NAMES[:3]]
    assert steps_after(three, [0], [1], [0]) == [0, 0, 1]
    teams = [replace(Seat(name), team=n % 2) for n, name in enumerate(NAMES)]
    assert steps_after(teams, [0, 2], [0, 2]) == [0, 1, 0, 1]


def test_whoever_loses_three_nil_is_one_key_from_an_even_match_and_the_pair_is_remembered():
    game = play(Driver(names=NAMES).choose("Play"), 1, 1, 1)
    assert "Rematch, and Bo gets 3 bumps and a spare life" in game.text
    for way in ("Match set-up", "Play"):
        assert "3 bumps" not in Driver(names=NAMES, countdown=1).tick().choose(way).text
    assert game.press("down enter").match.recording.spare_lives == [0, 1]
    for way, shown in ("Match set-up", "3 bumps and a spare life"), ("Play", "Bo ◆◆◆ ♥"):
        other = Driver(names=NAMES, countdown=1).tick()
        assert "Bo gets 3 bumps and a spare life" in other.text
        assert shown in other.choose(way).text
    assert "Bo loses a spare life, and keeps 3 bumps\n" in play(game, 0, 0).text
    assert "Rematch, with no handicap" in play(game, 0).text
    title = Driver(names=("Bo", "Ann", "C", "D")).tick()
    assert "Bo 1 - 1 Ann" in title.text and "Bo gets 3 bumps\n" in title.text
    assert [seat.handicap.step for seat in title.choose("Play").match.seats] == [1, 0]
    assert not Driver(names=("Ann", "Cy", "C", "D")).choose("Play").match.adjusts
    assert not Driver(names=NAMES, lives=(0, 0)).choose("Play").match.adjusts
    match = game.press("down enter").match
    assert not match.adjusts and not match.had_handicap


def crowned(game):
    """Return the seats with a crown beside their name, and check that no snake wears one."""
    assert "crown" not in {tile.item for tile in game.view.board.tiles.values()}
    return {seat for seat, name in enumerate(game.match.names) if f"{name} crown" in game.text}


def test_the_crown_goes_to_whoever_won_the_last_match_between_the_two():
    game = Driver(names=NAMES, rounds=1).choose("Play")
    assert crowned(game.tick(3)) == set()
    assert crowned(play(game, 1).press("enter").tick(3)) == {0}
    assert crowned(play(game, 0).press("enter").tick(3)) == {1}
    assert crowned(Driver(names=("Bo", "Ann", "C", "D")).choose("Play").tick(3)) == {0}
    assert crowned(Driver(names=("Bo", "Cy", "C", "D")).choose("Play").tick(3)) == set()


def test_a_saved_match_keeps_its_handicap():
    play(Driver(catch_up=True, rounds=5).choose("Play"), 1, 1, 1).machine.close()
    game = play(Driver().choose("Continue").press("space"), 1)
    assert [seat.handicap.step for seat in game.match.seats] == [0, 2] and game.match.had_handicap


def test_a_rename_and_a_merge_carry_teams_latest_results_and_handicaps():
    store, players = DiskStore(), [Player(name) for name in NAMES]
    store.record_result(
        Result(
            players,
            [Win(Side(["Ann", "Bo"]), Side(["Cy", "Di"])), Win(Side(["Ann"]), Side(["Cy"]), True)]
            * 6,
        )
    )
    store.record_result(Result(players, [Win(Side(["Bo"]), Side(["Cy"]))] * 6))
    store.set_adjusting([Seat("Ann"), Seat("Cy", handicap=STEPS[3])], True)
    store.rename("Ann", "Zoe")
    scores = store.scores()
    assert scores.between(Side(["bo", "zoe"]), Side(["Cy", "Di"])).wins == 6
    assert scores.handicaps_of([Seat("Cy"), Seat("Zoe")])[Side(["Cy"])].step == 3
    store.rename("Zoe", "Bo")
    (rivalry,) = store.scores().rivalries
    helped = [win.with_handicap for win in store.scores().latest[-10:]]
    assert rivalry.wins == 12 and helped == [True] * 4 + [False] * 6
    store.clear_record("Cy")
    assert not (store.scores().rivalries or store.scores().handicaps)


def test_a_match_ends_with_awards_that_are_true_of_it():
    text = play(Driver(names=NAMES).choose("Play"), 0, 0, 1, 1, 1).text
    assert "Biggest comeback: Ann , from 0-2 down" in text and "trapper" not in text


@pytest.mark.parametrize(("loser", "offer", "level"), [(1, "up", "level5"), (0, "down", "level3")])
def test_play_a_bot_offers_the_next_rung(loser, offer, level):
    game = play(Driver().choose("Play a bot"), *[loser] * 3)
    assert f"the next bot {offer}" in game.text
    assert game.press("down enter").match.seats[1].spec == level == game.context.bot_level


def test_guests_see_the_handicap_move():
    net = Network(catch_up=True)
    guest = net.join("Bo")
    net.start()
    play(net.game, 1, 1)
    net.exchange()
    assert "Bo now gets 3 bumps" in text_of(guest.view)


def test_g_writes_a_gif_and_says_where(launch, home):
    game = launch("play", "--map", "pocket", "--countdown", 0, "--tick", 20, size=(200, 24))
    game.expect("R replay").send("g").expect("Writing").expect("The GIF is in")
    with Image.open(re.search(r"The GIF is in (\S+)", game.text)[1]) as gif:
        assert gif.n_frames > 10


def test_the_next_bot_starts_level_even_after_a_save():
    play(Driver().choose("Play a bot"), 1, 1).machine.close()
    game = play(Driver().choose("Continue").press("space"), 1).press("down enter")
    assert [(seat.spec, seat.wins) for seat in game.match.seats] == [("human", 0), ("level5", 0)]


def test_a_saved_match_of_teams_shows_one_score_for_each():
    game = Driver(players=("human",) * 4, team=(1, 1, 2, 2)).choose("Play")
    game.tick().match.round.forfeit(0)
    play(game, 1).machine.close()
    assert game.store.saves()[0].title.endswith("4 players · 0-1")


def test_a_rival_who_crashes_at_once_earns_nobody_an_award():
    assert "★" not in play(Driver().choose("Play"), 0, 0, 0).text


def test_an_award_follows_a_new_name():
    game = play(Driver().choose("Play"), 1, 1, 0, 0, 0)
    assert "Biggest comeback: Player 2" in game.text
    game.choose("Name the players").type("Ann").press("enter").type("Bo").press("enter")
    assert "Biggest comeback: Bo" in game.text


def test_an_award_that_two_share_goes_to_neither():
    assert "Quickest" not in play(Driver(rounds=2).choose("Play"), 0, 1, 1).text


def test_a_result_gives_a_teams_wins_once():
    game = Driver(players=("human",) * 4, team=(1, 1, 2, 2)).choose("Play")
    game.tick().match.round.forfeit(0)
    assert [s.text for s in play(game, 1).view.banner if s.role is Role.LARGE] in (
        ["1", "0"],
        ["0", "1"],
    )
