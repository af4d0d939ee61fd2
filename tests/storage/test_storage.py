import errno
import multiprocessing
import os
import resource
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given

from snakeduel.errors import UserError
from snakeduel.formats.replays import format_replay
from snakeduel.match.scoring import Solo
from snakeduel.settings.table import Settings
from snakeduel.storage.store import REPLAYS_KEPT, DiskStore
from tests.support.driver import Driver, records
from tests.support.strategies import damaged

SCORES = Path(__file__).parents[1] / "samples/v1/scores.sqlite"
FORK = multiprocessing.get_context("fork")


def in_a_child(work):
    child = FORK.Process(target=work)
    child.start()
    return child


def status_of(child):
    child.join()
    return child.exitcode


def finished(**flags):
    elsewhere = Path(tempfile.mkdtemp(dir=Path.home()))  # so that this result is not stored here
    game = Driver(DiskStore(elsewhere, elsewhere), rounds=1, **flags)
    game.choose("Play").press("w").tick_until("MatchResult")
    return game.match


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def test_games_running_at_once_lose_nothing():
    game, store = finished(), DiskStore()

    def play(setting):
        for value in range(1, 9):
            store.save_settings({setting: value})
            store.record_result(store.result_of(game, ""))
            store.save_match(game.saved()._replace(is_kept=True), "")

    children = [in_a_child(lambda key=key: play(key)) for key in ("rounds", "food")]
    assert [status_of(child) for child in children] == [0, 0]
    assert store.load_settings() == (Settings(rounds=8, food=8), [])
    assert (store.scores().rivalries[0].wins, len(store.saves())) == (16, 16)


def play_without_saving(cause):
    game = Driver(rounds=1).press("m")
    assert cause in " ".join(game.text.split())
    game.choose("Play").tick().press("space").choose("Save and menu")
    assert (game.screen, "could not save" in game.text) == ("Paused", True)
    game.press("space").tick_until("Play").press("w").tick_until("MatchResult")
    assert "Rematch" in game.text and "could not save" in game.text


def test_a_full_disk_is_reported_and_the_game_goes_on():
    store = DiskStore()
    store.save_settings({"food": 9})

    def play():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))  # every write fails part of the way in
        play_without_saving(os.strerror(errno.EFBIG))

    assert status_of(in_a_child(play)) == 0
    assert store.load_settings() == (Settings(food=9), [])
    assert (store.saves(), store.replays()) == ([], [])


def test_a_read_only_home_is_reported_and_the_game_goes_on(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(os, "mkdir", refuse)  # permissions would not stop root
    play_without_saving("Read-only file system")


@pytest.mark.parametrize(
    ("data", "cause"), [(b"rounds = [", "not valid TOML"), (b"version = 2", "newer snakeduel")]
)
def test_damaged_or_newer_settings_are_reported_and_kept(data, cause):
    store = DiskStore()
    put(store.settings_path, data)
    settings, (complaint,) = store.load_settings()
    assert settings == Settings() and cause in complaint and "settings.toml" in complaint
    with pytest.raises(UserError, match=cause):
        store.save_settings({"food": 2})
    assert store.settings_path.read_bytes() == data


def test_damaged_or_newer_scores_are_reported_and_kept():
    store, game = DiskStore(), finished()
    put(store.scores_path, SCORES.read_bytes())
    with closing(sqlite3.connect(store.scores_path)) as book:
        book.execute("PRAGMA user_version = 9")
    for data, cause in ((store.scores_path.read_bytes(), "newer"), (b"x" * 999, "not a database")):
        put(store.scores_path, data)
        for use in (store.scores, lambda: store.record_result(store.result_of(game, ""))):
            with pytest.raises(UserError, match=rf"scores\.sqlite.*{cause}"):
                use()
        assert store.scores_path.read_bytes() == data


def test_version_1_scores():
    put((store := DiskStore()).scores_path, SCORES.read_bytes())
    assert records(store.scores()) == [("Blue", "Orange", 1, 0, 0)]
    assert store.scores_path.read_bytes() == SCORES.read_bytes()


@given(damaged(SCORES.read_bytes()))
def test_damaged_scores_are_read_or_refused(data):
    put((store := DiskStore()).scores_path, data)
    try:
        assert all(score.name.isprintable() for score in store.scores().solo)
    except UserError as error:
        assert "scores.sqlite" in str(error)


def test_the_solo_table_keeps_the_best_ten_for_each_difficulty():
    store, game = DiskStore(), finished(mode="solo", names=("'); DROP--", "B", "C", "D"))
    ranks = []
    for points in (*range(10, 120, 10), 5, 95):
        game.arena.snakes[0].points = points
        ranks.append(store.record_result(store.result_of(game, "")))
    assert ranks[-3:] == [1, None, 3]
    game.scoring = Solo("hard")
    assert store.record_result(store.result_of(game, "")) == 1
    assert [row.score for row in store.scores().solo] == [95, 110, 100, 95, *range(90, 20, -10)]


def test_party_points_add_up_to_levels():
    for _ in range(2):
        game = Driver(mode="party").choose("Play")
        game.match.arena.snakes[0].points = 160
        assert "level" in game.press("space").choose("Finish and score").text
    assert "Player 1 3 320" in Driver().choose("People and scores").choose("Top tens").text


def test_only_recent_replays_are_kept_but_never_at_the_cost_of_a_damaged_one(home):
    store, recording = DiskStore(), finished().recording
    put(home / "data/snakeduel/replays/0.replay", b"{")
    put(
        home / "data/snakeduel/replays/1.replay",
        format_replay(recording).replace("UU", "U?").encode(),
    )
    for _ in range(REPLAYS_KEPT + 2):
        store.keep_replay(recording)
    assert len(store.replays()) == REPLAYS_KEPT + 2
    assert store.replays()[-1].title == "0.replay cannot be read"


def test_saving_on_purpose_spares_another_matchs_save():
    Driver().choose("Play").tick(3).machine.close()
    Driver().choose("Play").tick(2).press("space").choose("Save and menu")
    assert len(DiskStore().saves()) == 2


def test_the_network_secret_is_for_its_owner_alone():
    store = DiskStore()
    assert store.network_secret() == DiskStore().network_secret()
    assert (store.scores_path.parent / "secret").stat().st_mode & 0o077 == 0
