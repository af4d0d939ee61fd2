"""Nothing of the user's is lost to a key that is held down, or to a wrong clock."""

import os
import time
from pathlib import Path

import pytest

from snakeduel.app.gif_maker import GifMaker
from snakeduel.storage.store import DiskStore
from snakeduel.view.notices import Notices
from tests.support.driver import Driver

CUSTOM_KEYS = (tuple("tfgh"), tuple("1234"), tuple("ijkl"), tuple("zxcv"))


def won_a_match(**flags):
    return Driver(rounds=1, **flags).choose("Play").press("w").tick_until("MatchResult").tick(30)


def saved_after_a_round():
    Driver().choose("Play").press("w").tick_until("RoundResult").machine.close()


def saved_at_the_start():
    Driver().choose("Play").tick().machine.close()


def belongings(game):
    settings = game.context.settings
    return game.store.saves(), game.store.scores().rivalries, settings.players, settings.keys


@pytest.mark.parametrize(
    ("way", "key"),
    [
        (["Continue"], "delete"),
        (["People and scores", "Clear the record"], "enter"),
        (["Match set-up", "Seat 3"], "delete"),
        (["Settings", "Keys", "Keyboard"], "enter"),
        (["Continue", "Abandon"], "enter"),
    ],
)
def test_a_held_key_asks_and_only_another_key_answers(way, key):
    won_a_match()
    saved_after_a_round()
    game = Driver(players=("human",) * 3, keys=CUSTOM_KEYS)
    for label in way[:-1]:
        game.choose(label)
    before = belongings(game.point_at(way[-1]))
    assert "Y yes" in game.press(f"{key} " * 30).text
    assert belongings(game) == before != belongings(game.press("y"))


def test_only_saves_with_nothing_won_or_scored_make_room(monkeypatch):
    monkeypatch.setattr("snakeduel.storage.store.SAVES_KEPT", 2)
    saved_after_a_round()
    for _ in range(4):
        saved_at_the_start()
    assert [save.title[-3:] for save in DiskStore().saves()] == ["0-0", "0-0", "0-1"]


def test_files_from_the_future_do_not_push_newer_ones_out(monkeypatch):
    monkeypatch.setattr("snakeduel.storage.store.SAVES_KEPT", 2)
    monkeypatch.setattr("snakeduel.storage.store.REPLAYS_KEPT", 2)
    store = DiskStore()

    def write_two_of_each():
        for _ in range(2):
            saved_at_the_start()
            won_a_match()
        return {file.key for file in (*store.saves(), *store.replays())}

    for key in (earlier := write_two_of_each()):
        os.utime(key, (time.time() + 10**8,) * 2)
    later = write_two_of_each()
    assert len(later) == 4 and not later & earlier


def test_a_replay_that_the_user_has_named_is_never_pruned(monkeypatch):
    monkeypatch.setattr("snakeduel.storage.store.REPLAYS_KEPT", 1)
    path = Path(won_a_match().store.replays()[0].key)
    best = path.rename(path.with_stem("best"))
    won_a_match(), won_a_match()
    assert best.exists() and len(DiskStore().replays()) == 2


def test_taking_a_name_that_has_a_record_asks_and_says_what_would_go():
    won_a_match(names=("Ann", "Player 1", "C", "D"))
    game = won_a_match().choose("Name the players").type("ann").press("enter")
    assert "Merge Player 1 into it?" in game.text and "1 in all" in game.text
    assert len(game.press("escape").store.scores().rivalries) == 2


def test_two_gifs_in_one_second_are_two_files(home, monkeypatch):
    recording = won_a_match(map="pocket").match.recording
    monkeypatch.setattr(time, "strftime", lambda _: "now")
    maker = GifMaker(Notices())
    for _ in range(2):
        maker.make(recording, 1, "night")
    maker.close()
    assert {path.name for path in home.glob("*.gif")} == {"now.gif", "now-2.gif"}
