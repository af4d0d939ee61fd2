"""People, matches and boards that differ are kept apart, and those that are the same stay one."""

import errno
import fcntl
import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from snakeduel.errors import UserError
from snakeduel.match.result import Player, Result
from snakeduel.storage import archive, score_tables
from snakeduel.storage.store import DiskStore
from tests.app.test_records import saved_party, stored_points
from tests.support.driver import Driver, records
from tests.ui.test_rivalry import finish, named

SAMPLES = Path(__file__).parents[1] / "samples"
SAM = "cmd:python sam.py"


def test_nobody_is_renamed_into_a_bot():
    finish(named("Sma", "Bo", players=("human", SAM)).choose("Play"), 0)
    game = (
        Driver()
        .choose("People and scores")
        .person("Sma")
        .choose("Rename")
        .type("Sam")
        .press("enter enter")
    )
    assert "Sam is a bot's name" in game.text
    assert records(game.store.scores()) == [("sam", "Sma", 1, 0, 1)]


def test_a_bot_does_not_take_over_the_record_of_a_person():
    finish(named("Sam", "Bo").choose("Play"), 1)
    scores = finish(named("Bo", "Di", players=("human", SAM)).choose("Play"), 0).store.scores()
    assert {r[:3] for r in records(scores)} == {("Sam", "Bo", 1), ("sam (bot)", "Bo", 1)}
    assert set(scores.people) == {"Sam", "Bo"}


@pytest.mark.parametrize("is_saved_again", [False, True])
def test_a_save_that_two_games_continue_is_stored_once(is_saved_again):
    points = saved_party()
    first, second = Driver().choose("Continue"), Driver().choose("Continue")
    if is_saved_again:
        first.choose("Save and menu").choose("Continue")
    first.choose("Finish and score")
    assert "counts only once" in second.choose("Finish and score").text
    assert (stored_points(), DiskStore().saves()) == (points, [])


def test_a_save_keeps_who_is_waiting_and_a_rename_reaches_them():
    named("Ann", "Bo", waiting=("Cz",)).choose("Play").tick().machine.close()
    assert DiskStore().rename("Cz", "Cy") == []
    assert "Next up: Cy" in finish(Driver().choose("Continue").press("space"), 0).text


def test_a_rename_says_when_a_save_cannot_follow(monkeypatch):
    def read_only(path, _):
        raise UserError(f"could not save {path.name}")

    finish(named("Ann", "Bp").choose("Play"), 0).press("enter").tick().machine.close()
    monkeypatch.setattr(archive, "write_text", read_only)
    game = (
        Driver().choose("People and scores").person("Bp").choose("Rename").type("Bo").press("enter")
    )
    assert "still has Bp" in " ".join(game.text.split()) and "Bo" in game.store.scores().people


def test_someone_who_is_merged_into_a_seated_person_stops_waiting():
    game = named("Ann", "Bo", waiting=("Anm", "Cy")).choose("People and scores")
    game.person("Anm").choose("Rename").type("Ann").press("enter y")
    assert game.context.settings.waiting == ("Cy",)


def test_long_names_are_two_people_and_are_cut_only_for_showing():
    game = finish(named("Christopher A", "Christopher B").choose("Play"), 1)
    assert "Christoph… A wins" in game.text and "Christoph… B hit a wall" in game.text
    assert records(game.store.scores()) == [("Christopher A", "Christopher B", 1, 0, 1)]


@pytest.mark.parametrize("blank", ["\u3164", "\u2800 \ufe0f", "\u0301", "\u115f\u1160"])
def test_a_name_that_cannot_be_seen_is_refused(blank, command):
    assert "none may be empty" in command("play", "--name", blank)[2]


def test_an_unseen_character_makes_no_new_person():
    finish(named("Ann", "Bo").choose("Play"), 1)
    scores = finish(named("Ann\ufe0f", "Bo").choose("Play"), 1).store.scores()
    assert records(scores) == [("Ann", "Bo", 2, 0, 2)]


def test_version_2_scores_migrate_whole_and_merge_such_names():
    store = DiskStore()
    store.scores_path.parent.mkdir(parents=True)
    shutil.copy(SAMPLES / "v2/scores.sqlite", store.scores_path)
    with closing(sqlite3.connect(store.scores_path)) as book, book:
        book.execute("INSERT INTO names VALUES ('ann\ufe0f', 'Ann\ufe0f', 0)")
        book.execute("INSERT INTO wins VALUES ('Bo', 'Ann\ufe0f', 4, 0)")
        book.execute("INSERT INTO solo VALUES ('Arena', 'easy', 'Bo', 70, 9, 5000, '2026-01-01')")
    before = store.scores()
    store.count_round("Arena")
    assert store.scores() == before._replace(plays={"Arena": 4})
    assert [r[:4] for r in records(before)] == [("Bo", "Ann", 6, 1)]
    assert before.solo == [("Arena", "easy", "Bo", 70, 9, 5000, "2026-01-01", "")]


def test_each_board_has_its_own_top_ten(tmp_path):
    def play(choice):
        game = Driver(mode="solo", map=str(choice)).choose("Play")
        game.match.arena.snakes[0].points = 10
        game.tick_until("MatchResult")

    for width in (5, 5, 6):
        (tmp_path / "own.map").write_text(f"name: Arena\nedges: solid\n1{'.' * width}\n")
        play(tmp_path / "own.map")
    play("arena")
    boards = Counter((score.map, score.board[:3]) for score in DiskStore().scores().solo)
    assert boards == {("Arena", ""): 1, ("Arena", "6x1"): 2, ("Arena", "7x1"): 1}


def test_the_list_of_people_compares_each_name_a_few_times(monkeypatch):
    DiskStore().record_result(Result([Player(f"Name {number}") for number in range(3000)]))
    calls, profile = Counter(), lambda frame, event, _: calls.update([event])
    game = Driver().choose("More").point_at("People and scores")
    sys.setprofile(profile)
    try:
        text = game.press("enter").text
    finally:
        sys.setprofile(None)
    assert "Name 2999" in text and calls["call"] < 3000 * 200


def test_without_file_locks_scores_are_kept_and_it_says_so_once(monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    def connect(place, **options):
        assert "nolock=1" in place or place == ":memory:", "SQLite would wait for a lock"
        return real_connect(place, **options)

    real_connect = sqlite3.connect
    monkeypatch.setattr(fcntl, "lockf", no_locks)
    monkeypatch.setattr(sqlite3, "connect", connect)
    game = named("Ann", "Bo", rounds=2).choose("Play").press("w").tick_until("RoundResult")
    assert "no file locks" in " ".join(game.text.split())
    assert "locks" not in finish(game.press("enter"), 0).text
    assert records(game.store.scores()) == [("Bo", "Ann", 1, 0, 1)]


def test_scores_that_stay_locked_are_waited_for_and_reported_once(monkeypatch):
    def connect(place, timeout, **options):
        waits.append(timeout)
        return real_connect(place, timeout=timeout, **options)

    waits, real_connect = [], sqlite3.connect
    DiskStore().count_round("Arena")
    monkeypatch.setattr(score_tables, "PATIENCE_SECONDS", 0.01)
    with closing(real_connect(DiskStore().scores_path)) as other_game:
        other_game.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr(sqlite3, "connect", connect)
        game = Driver().choose("Play").press("w").tick_until("RoundResult")
        assert "is locked" in " ".join(game.text.split())
        assert "locked" not in game.press("enter w").tick_until("RoundResult").text
    first_without_waiting = waits.index(0)  # reads, which the lock allows, come before it
    assert waits[first_without_waiting - 1] == 0.01 and set(waits[first_without_waiting:]) == {0}


def test_a_person_with_the_name_of_a_bot_is_shown_their_own_record():
    finish(named("Bo", "Di", players=("human", SAM)).choose("Play"), 0)
    assert "Bo v Sam (person): 1-0" in finish(named("Sam", "Bo").choose("Play"), 0).text


def test_long_names_that_would_look_the_same_are_numbered():
    match = named("Alexandria Smith", "Alexandria Smythe").choose("Play").match
    assert len(set(match.shown_names)) == 2


def test_renaming_a_person_leaves_a_bot_of_that_name_alone():
    named("Bo", "Di", players=("human", SAM)).choose("Play").tick().machine.close()
    store = DiskStore()
    store.rename("Sam", "Samuel")
    assert store.load_match(store.saves()[0].key).recording.names == ["Bo", "sam"]
