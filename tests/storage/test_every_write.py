"""A failure, and a kill, at each write in turn. The next run has the old state or the new."""

import multiprocessing
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from snakeduel.app.records import Records
from snakeduel.errors import UserError
from snakeduel.match import events
from snakeduel.match.config import SaveFile
from snakeduel.match.result import Player, Points, Result
from snakeduel.storage.files import remove_stale_temporaries, replacing
from snakeduel.storage.store import DiskStore
from snakeduel.view.notices import Notices
from tests.storage.faults import Fault
from tests.support.driver import Driver

SAMPLES = Path(__file__).parents[1] / "samples/v1"
FORK = multiprocessing.get_context("fork")
kills_or_fails = pytest.mark.parametrize("kills", [True, False], ids=["kill", "fail"])


class Trial:
    """One piece of work, done again and again from the same files."""

    def __init__(self, folder):
        self._before, self.folder = folder / "before", folder / "work"
        self.store = DiskStore(self.folder, self.folder)
        self.folder.mkdir()
        elsewhere = DiskStore(folder / "elsewhere", folder / "elsewhere")
        game = Driver(elsewhere, rounds=1).choose("Play").tick().press("space")
        game.choose("Save and menu")
        self.early = elsewhere.load_match(elsewhere.saves()[0].key)
        game.choose("Continue").press("space").tick_until("Play").press("w")
        self.ended = game.tick_until("MatchResult").match

    def states(self, work, state, kills):
        """What the next run finds after a fault at each write, and last after none."""
        shutil.copytree(self.folder, self._before)
        found, self.calls = [], set()
        while True:
            shutil.rmtree(self.folder)
            shutil.copytree(self._before, self.folder)
            struck = self._run(work, len(found), kills)
            remove_stale_temporaries.cache_clear()
            self.store.tidy()
            found.append(state())
            assert not list(self.folder.rglob(".*"))
            if not struck:
                return found
            self.calls.add(struck)

    def _run(self, work, writes_before, kills):
        reader, writer = FORK.Pipe(duplex=False)

        def child():
            fault = Fault(writes_before, kills)
            try:
                work()
            except UserError:
                assert fault.struck
            fault.writes_before = -1
            writer.send(fault.struck)

        process = FORK.Process(target=child)
        process.start()
        process.join()
        with reader, writer:
            if kills and process.exitcode == -signal.SIGKILL:
                return "kill"
            assert process.exitcode == 0
            return reader.recv()

    def saves(self):
        return [self.store.load_match(key).recording.ticks for key, _ in self.store.saves()]

    def wins(self):
        return sum(rivalry.wins + rivalry.losses for rivalry in self.store.scores().rivalries)


@pytest.fixture
def trial(tmp_path):
    return Trial(tmp_path)


def assert_old_or_new(found, old, new):
    assert old != new and old in found and found[-1] == new
    assert [state for state in found if state not in (old, new)] == []


@kills_or_fails
def test_a_settings_change(trial, kills):
    store = trial.store
    old = b"version = 1\nrounds = 5\nfood = 2\n"
    store.settings_path.write_bytes(old)
    changes = {"rounds": 7, "food": 3}
    found = trial.states(
        lambda: store.save_settings(changes), store.settings_path.read_bytes, kills
    )
    assert_old_or_new(found, old, b"version = 1\nrounds = 7\nfood = 3\n")
    assert kills or trial.calls >= {"open", "write", "fsync", "replace"}


@kills_or_fails
@pytest.mark.parametrize("is_kept", [False, True])
def test_saving_a_match_again_never_leaves_two_of_it(trial, kills, is_kept):
    key = trial.store.save_match(trial.early._replace(is_kept=is_kept), "")
    later = trial.ended.saved()._replace(is_kept=is_kept)
    found = trial.states(lambda: trial.store.save_match(later, key), trial.saves, kills)
    assert_old_or_new(found, [trial.early.recording.ticks], [later.recording.ticks])


@kills_or_fails
@pytest.mark.long
def test_a_finish_is_either_stored_or_left_to_continue(trial, kills):
    store, match = trial.store, trial.ended
    store.record_result(store.result_of(match, ""))
    key = store.save_match(trial.early, "")

    def finish():
        records = Records(store, Notices([]))
        records.follow(match, events.MatchStarted(SaveFile(key, identity=trial.early.identity)))
        records.follow(match, events.RoundEnded(match.recording, match.arena))
        records.follow(match, events.MatchEnded())

    def state():
        replays = [store.load_replay(key).ticks for key, _ in store.replays()]
        assert replays in ([], [match.arena.tick])
        return trial.wins(), trial.saves()

    found = trial.states(finish, state, kills)
    if kills:
        assert_old_or_new(found, (1, [trial.early.recording.ticks]), (2, []))
    else:  # after one failure, the game lives to keep the result for later
        assert found == [(2, [])] * len(found)
    assert kills or "sqlite unlink" in trial.calls


@kills_or_fails
def test_a_migration(trial, kills):
    store = trial.store

    def state():
        with closing(sqlite3.connect(store.scores_path)) as book:
            assert book.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return book.execute("PRAGMA user_version").fetchone(), list(book.iterdump())

    def work():
        store.record_result(Result([Player("Ann")], points=[Points("Ann", 5)]))

    shutil.copy(SAMPLES / "scores.sqlite", store.scores_path)
    old = state()
    work()
    new = state()
    assert (old[0], new[0]) == ((1,), (7,))
    shutil.copy(SAMPLES / "scores.sqlite", store.scores_path)
    found = trial.states(work, state, kills)
    assert_old_or_new(found, old, new)
    assert len(found) > 15, "SQLite's own writes are among them"


@kills_or_fails
def test_saving_a_map(trial, kills):
    maps = trial.store.maps
    path, arena = str(maps.own_folder / "mine.map"), maps.find("arena")
    maps.save(maps.find("pocket"), path)
    found = trial.states(lambda: maps.save(arena, path), lambda: maps.find("mine").name, kills)
    assert_old_or_new(found, "Pocket", "Arena")


def test_tidying_spares_a_temporary_file_that_is_being_written_and_other_programs_files(tmp_path):
    (tmp_path / ".notes.1234abcd.tmp").touch()
    with replacing(tmp_path / "out.gif") as file:
        file.write(b"whole")
        remove_stale_temporaries.cache_clear()
        remove_stale_temporaries(tmp_path)
    assert (tmp_path / "out.gif").read_bytes() == b"whole"
    assert (tmp_path / ".notes.1234abcd.tmp").exists()
