"""Names, records, what is at stake, and what comes after a match."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from snakeduel.evening.head_to_head import record_in_words
from snakeduel.evening.scores import Rivalry, Scores
from snakeduel.match.result import Win
from snakeduel.match.seat import Side
from snakeduel.storage.store import SAVES_KEPT, DiskStore
from snakeduel.ui.screens.guest import GuestScreen
from snakeduel.view.view import DisplaySize, Role
from tests.support.driver import Driver, records
from tests.support.network import Network
from tests.support.screens import Emulated

SAMPLES = Path(__file__).parents[1] / "samples"
LOSE = "w", "up"  # for each seat, on the maps used here


def named(*names, **flags):
    return Driver(names=(*names, "C", "D"), **{"rounds": 1, "map": "arena", **flags})


def finish(game, loser):
    return game.tick_until("Play").press(LOSE[loser]).tick_until("MatchResult")


def test_a_seat_takes_a_new_name_or_one_that_has_played_in_any_case():
    finish(named("Ann", "Bo").choose("Play"), 0)
    game = Driver().choose("Match set-up").choose("Seat 1").choose("Bo")
    game.choose("Seat 2").choose("New name…").type("ANN").press("enter")
    assert game.context.settings.names[:2] == ("Bo", "Ann")
    assert game.choose("Seat 1").choose("Ann").context.settings.names[:2] == ("Ann", "Bo")
    assert (
        game.choose("Add a player").choose("Mamba bot").choose("Start").match.names[2]
        == "Mamba bot"
    )


def test_the_record_and_streak_show_before_and_after_a_match():
    game = named("Ann", "Bo", countdown=1).choose("Play")
    for loser in (0, 1, 1):
        finish(game, loser).press("enter")
    game = named("ann", "BO", countdown=1).tick()
    assert "Ann 2 - 1 Bo in matches · Ann won the last 2" in game.text
    game.choose("Play")
    assert "Ann v Bo: 3-1 tonight · Ann has 3 in a row" in finish(game, 1).text


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ((3, 3, 1), "0-1 tonight · 3-3 in all"),
        ((5, 3, -2), "0-1 tonight · 5-3 in all · Bo has 2 in a row"),
    ],
)
def test_a_record_in_words(counts, words):
    ann, bo = Side(["Ann"]), Side(["Bo"])
    scores = Scores(rivalries=[Rivalry(ann, bo, *counts)], tonight=[Win(bo, ann)])
    assert record_in_words(scores, ann, bo) == f"Ann v Bo: {words}"


def test_renaming_keeps_the_records_and_merging_asks_and_adds_them():
    for names in (("Ann", "Bo"), ("Anm", "Bo"), ("Bo", "Anm"), ("Ann", "Anm")):
        finish(named(*names).choose("Play"), 1)
    game = (
        Driver()
        .choose("People and scores")
        .person("Bo")
        .choose("Rename")
        .type("Bob")
        .press("enter")
    )
    assert (
        "Merge Anm into it?" in game.person("Anm").choose("Rename").type("ann").press("enter").text
    )
    assert len(game.store.scores().people) == 3
    scores = game.press("y").store.scores()
    assert (records(scores), set(scores.people)) == ([("Ann", "Bob", 2, 1, 0)], {"Ann", "Bob"})


def test_old_scores_migrate_whole_with_one_record_for_each_spelling():
    store = DiskStore()
    store.scores_path.parent.mkdir(parents=True)
    shutil.copy(SAMPLES / "v1/scores.sqlite", store.scores_path)
    with closing(sqlite3.connect(store.scores_path)) as book, book:
        book.execute("INSERT INTO wins VALUES ('BLUE', 'orange', 4), ('Easy bot', 'blue', 2)")
        book.execute("INSERT INTO party VALUES ('blue', 5)")
    before = store.scores()
    store.count_round("Pocket")
    assert store.scores() == before._replace(plays={"Pocket": 1})
    assert (
        before.between(Side(["blue"]), Side(["ORANGE"]))[2:4] == (5, 0)
        and len(before.rivalries) == 2
    )
    assert ([*before.party_points.values()], len(before.solo), len(before.people)) == ([125], 1, 2)


def test_match_point_is_announced_and_a_win_has_a_banner_and_a_recap():
    game = named("Ann", "Bo", rounds=2, countdown=1).choose("Play")
    game.tick_until("Play").press("w").tick_until("RoundResult")
    assert "Match point for Bo" in game.text and "Ann 0 - 1 Bo" in game.text
    assert "Match point for Bo" in game.press("enter").text
    game.tick_until("Play").press("up").tick_until("RoundResult").machine.close()
    game = Driver().choose("Continue").press("space")
    assert "The final round: its winner takes the match!" in game.text
    assert finish(game, 1).view.banner[0][:3] == ("Ann wins", Role.LARGE, 0)
    assert "1 Bo 0:00 Ann hit a wall\n2 Ann 0:01 Bo hit a wall\n3 Ann" in game.text


@pytest.mark.parametrize("name", ["Ann", "蛇"])
@pytest.mark.parametrize("colours", [256, 0])
def test_the_terminal_draws_the_banner_and_keeps_the_panel(name, colours):
    terminal = Emulated(colours=colours)
    terminal.show(finish(named(name, "Bo").choose("Play"), 1).view)
    rows, text = terminal.screen.buffer, "".join(terminal.screen.display)
    page = rows[0][0][1:]
    inked = [y for y in range(9) if any(rows[y][x][1:] != page for x in range(80))]
    assert len(inked) >= 3 and "Rematch" in text and "Menu" in text


def test_sides_swap_only_where_the_spawns_differ_and_it_says_so(tmp_path):
    (path := tmp_path / "odd.map").write_text("edges: solid\nfacing: up down\n1....\n..2..\n.....")
    game = Driver(map=str(path), countdown=1).choose("Play").tick_until("RoundResult")
    assert "Sides swap" in game.press("enter").text
    assert game.match.arena.map.spawns == ((2, 1), (0, 0))


def test_the_winner_stays_on_and_the_rotation_has_a_table():
    game = finish(named("Ann", "Bo", waiting=("Cy",), lives=(0, 0)).choose("Play"), 0)
    assert "Next up: Cy on WASD" in game.text
    assert game.press("enter").match.names == ["Cy", "Bo"]
    assert "Bo 1 of 2, Ann 0 of 1" in finish(game, 1).text and "Next up: Ann on arrows" in game.text
    assert game.press("enter").match.names == ["Cy", "Ann"]


def test_a_rotation_goes_on_after_the_menu_and_after_a_save():
    game = finish(named("Ann", "Bo", waiting=("Cy", "Di"), lives=(0, 0)).choose("Play"), 0)
    assert "Cy v Bo" in game.tick(20).press("escape").text
    game.choose("Play").tick().press("space").choose("Save and menu")
    finish(game.press("enter space"), 0)
    assert "Bo 2 of 2, Cy 0 of 1, Ann 0 of 1, Di 0 of 0" in game.text and "Next up: Di" in game.text
    assert Driver().context.settings.waiting == ()  # the flags were for that run


def test_a_mended_name_reaches_a_save():
    finish(named("Ann", "Bp").choose("Play"), 0).press("enter").tick().machine.close()
    game = (
        Driver()
        .choose("People and scores")
        .person("Bp")
        .choose("Rename")
        .type("Bo")
        .press("enter escape escape")
    )
    finish(game.choose("Continue").press("space"), 0)
    assert records(game.store.scores()) == [("Bo", "Ann", 2, 0, 2)]


def test_a_recap_names_everyone_who_went_out_at_the_end():
    game = named("Ann", "Bo").choose("Play").tick_until("RoundResult").press("enter")
    assert "1 draw 0:03 Ann hit a wall, Bo hit a wall" in finish(game, 0).text


def test_people_join_and_leave_the_waiting_list():
    game = Driver().choose("Match set-up").choose("Waiting")
    for name in ("Cy", "Di"):
        game.choose("New name…").type(name).press("enter")
    assert game.choose("Cy").context.settings.waiting == ("Di",)


def test_names_from_the_command_line(launch):
    game = launch(
        "play", "--name", "Ann", "--name", "Bo", "--name", "Cy", "--rounds", 1, "--tick", 20
    )
    game.expect("Last snake alive wins").send("w").expect("Next up: Cy")


def test_bots_alone_move_on_by_themselves_and_leave_no_save():
    game = Driver(players=("easy", "easy")).choose("Play").tick_until("RoundResult")
    assert game.tick_until("Play").match.round_number == 2
    game.machine.close()
    assert game.store.saves() == []


def test_the_limit_on_saves_spares_those_that_were_meant_or_are_of_version_1(home):
    (folder := home / "data/snakeduel/saves").mkdir(parents=True)
    shutil.copy(SAMPLES / "v1/timed.save", folder / "0.save")
    named("Ann", "Bo").choose("Play").tick().press("space").choose("Save and menu")
    for ticks in (2, 3):
        named("Bo", "ann").choose("Play").tick(ticks).machine.close()
    store = DiskStore()
    assert [store.load_match(key).recording.ticks for key, _ in store.saves()] == [3, 2, 1, 150]
    for number in range(SAVES_KEPT):
        named("Ann", str(number)).choose("Play").tick().machine.close()
    kept = [store.load_match(key).is_kept for key, _ in store.saves()]
    assert kept == [False] * SAVES_KEPT + [True] * 2


def test_a_save_shows_its_score_and_can_be_abandoned_and_a_replay_shows_its_winner():
    named("Ann", "Bo", rounds=3).choose("Play").press("w").tick_until("RoundResult").machine.close()
    game = Driver().point_at("Continue")
    assert "Ann v Bo · 0-1" in game.text
    assert "neither saved nor scored" in game.press("enter").choose("Abandon").text
    assert "Continue" not in game.press("y").text
    assert "Bo won" in game.choose("Replays").text


def test_the_title_is_short_and_a_bot_is_one_key_from_it():
    Driver().choose("Play").tick().machine.close()
    game = Driver()
    assert len([line for line in game.view.panel if len(line) > 1]) == 10
    match = game.choose("Play a bot").match
    assert (match.names[1], game.context.settings.players) == ("Ziggy bot", ("human", "human"))


@pytest.mark.parametrize("late", ["up", "down", "s", "k"])
def test_a_late_steering_key_does_not_pick_in_the_pause_menu(late):
    game = Driver(patient=True).choose("Play").tick().press(f"space {late}")
    assert game.wait().press("enter").screen == "Countdown"


def test_q_asks_before_it_ends_a_network_match():
    net = Network()
    net.join("Ann")
    net.start()
    game = net.game.press("w").tick_until("RoundResult").tick(6)
    assert "Quit?" in game.press("q").text
    assert "ends for everyone" in game.press("enter space q").text
    assert not game.press("y").machine.stack


def test_a_shuffle_plays_each_map_that_fits_before_any_repeats():
    game = Driver(map="shuffle")
    game.context.size = DisplaySize(64, 20, (32, 18), (64, 36))
    match, names = game.choose("Play").machine.screen.match, []
    for _ in range(18):
        names.append(match.arena.map.name)
        game.machine.screen.live.next_round()
    assert len({*names[:7], "Airlock", "Eleven", "Pocket"}) == 7 and names == (names[:7] * 3)[:18]


def test_not_ready_clears_when_the_guest_is():
    net = Network()
    ann = net.join("Ann")
    ann.set_ready(False)
    net.exchange()
    assert "Not ready: Ann" in net.game.choose("Start").text
    ann.set_ready(True)
    net.exchange()
    assert "Not ready" not in net.game.text


def test_a_guest_sees_each_message_when_it_happens():
    net, guest = Network(), Driver()
    link = net.join("Ann")
    guest.machine.open(GuestScreen, link)
    assert "Sound off" in guest.press("m").text and "Sound on" in guest.press("m").text
    net.host.close()
    net.exchange()
    guest.machine.refresh()
    assert guest.context.notices.messages == ["the host has closed the game"]


def test_quitting_at_a_result_loses_nobodys_turn():
    DiskStore().save_settings({"names": ["Ann", "Bo"], "waiting": ["Cy"], "rounds": 1})
    Driver().choose("Play").press("w").tick_until("MatchResult").tick(30).press("q")
    settings, _ = DiskStore().load_settings()
    assert (settings.names[:2], settings.waiting) == (("Cy", "Bo"), ("Ann",))
