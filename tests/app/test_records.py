"""Each result is stored exactly once, and no save is lost on the way."""

import re

import pytest

from snakeduel.errors import UserError
from snakeduel.formats.saves import format_save, parse_save
from snakeduel.match.match import Match
from snakeduel.match.venue import LOCAL, NETWORK
from snakeduel.storage.store import DiskStore
from tests.support.driver import Driver, records


def saved_party():
    game = Driver(mode="party", map="pocket").choose("Play").tick(400)
    points = sum(snake.points for snake in game.match.arena.snakes)
    game.press("space").choose("Save and menu")
    assert points
    return points


def stored_points():
    return sum(DiskStore().scores().party_points.values())


def test_a_result_that_cannot_be_stored_is_stored_once_later():
    points, store = saved_party(), DiskStore()
    store.scores_path.write_bytes(b"damaged" * 100)
    game = Driver().choose("Continue").choose("Finish and score")
    assert "could not save" in game.text and "will be stored" in game.text
    game.machine.close()
    store.scores_path.unlink()
    assert (stored_points(), stored_points(), store.saves()) == (points, points, [])


@pytest.mark.parametrize("venue", [LOCAL, NETWORK])
def test_a_win_outlasts_the_game_that_could_not_store_it(venue):
    store, game = DiskStore(), Driver(rounds=1)
    store.scores_path.mkdir(parents=True)
    if venue is NETWORK:
        game.choose("Host a game").context.lobby.people = 2
    game.choose("Start" if venue is NETWORK else "Play")
    game.press("w").tick_until("MatchResult").machine.close()
    store.scores_path.rmdir()
    assert (records(store.scores()), store.saves()) == ([("Player 2", "Player 1", 1, 0, 1)], [])


def test_a_stage_outlasts_the_game_that_could_not_store_it():
    store, game = DiskStore(), Driver().choose("Gauntlet")
    store.scores_path.mkdir(parents=True)
    for snake in game.press("enter").tick_until("Play").match.arena.snakes:
        snake.points = 1000
    game.tick_until("StageResult").machine.close()
    store.scores_path.rmdir()
    assert [record.one for record in store.scores().stages] == ["Player 1"]


def test_scores_with_a_page_zeroed_are_left_alone():
    store = DiskStore()
    Driver(rounds=1).choose("Play").press("w").tick_until("MatchResult").machine.close()
    whole = store.scores_path.read_bytes()
    for start in range(4096, len(whole), 4096):
        damaged = whole[:start] + bytes(4096) + whole[start + 4096 :]
        store.scores_path.write_bytes(damaged)
        with pytest.raises(UserError, match="could not save"):
            store.count_round("Arena")
        assert store.scores_path.read_bytes() == damaged
    game = Driver(rounds=1).choose("Play").press("w").tick_until("MatchResult")
    assert "could not save" in game.text and store.scores_path.read_bytes() == damaged


def test_a_game_that_is_killed_has_saved_every_finished_round():
    game = Driver(rounds=5).choose("Play")
    for _ in range(4):
        game.press("w").tick_until("RoundResult").press("enter").tick(2)
    later = Driver().choose("Continue")
    assert ([seat.wins for seat in later.match.seats], len(game.store.saves())) == ([0, 4], 1)


def test_the_limit_drops_no_save_that_has_points(monkeypatch):
    monkeypatch.setattr("snakeduel.storage.store.SAVES_KEPT", 2)
    earned = []
    for _ in range(3):
        game = Driver(mode="party", map="pocket").choose("Play").tick(400)
        earned.append(sum(snake.points for snake in game.match.arena.snakes))
        game.machine.close()
    assert earned[0] and (stored_points(), len(game.store.saves())) == (0, 3)


@pytest.mark.parametrize("held", ["", "flip", "spit"])
def test_a_save_keeps_the_dash_or_the_use_that_was_waiting(held):
    def brawl():
        game = Driver(mode="brawl").choose("Play").tick(8)
        game.match.arena.snakes[0].holding = held
        return game.press("e e s").match

    one, saved = brawl(), parse_save(format_save(brawl().saved()).encode())
    arena = saved.recording.play_through()
    arena.snakes[0].holding = held
    other = Match.resume(saved, arena=arena)
    for _ in range(6):
        one.round.step(), other.round.step()
    assert one.recording.dashes and str(one.arena) == str(other.arena)


def test_continue_lists_the_newest_saves_with_their_maps_and_scores():
    for name in ("pocket", "pillars", "torus"):
        game = Driver(map=name).choose("Play").tick()
        game.machine.close()
    listed = re.findall(r"Duel · (\w+) · .* · 0-0", Driver().point_at("Continue").text)
    assert listed == ["Torus", "Pillars", "Pocket"]


@pytest.mark.parametrize("way_out", ["Save and menu", "Quit"])
def test_a_restart_replaces_the_save_before_its_first_tick(way_out):
    Driver().choose("Play").press("w").tick_until("RoundResult").machine.close()
    game = Driver().choose("Continue").choose("Restart match").press("y")
    game.press("space").choose(way_out)
    match = Driver().choose("Continue").match
    assert ([seat.wins for seat in match.seats], len(game.store.saves())) == ([0, 0], 1)


def test_restarting_a_party_stores_its_points_once_and_drops_its_save():
    points = saved_party()
    game = Driver().choose("Continue").choose("Restart match").press("y")
    game.machine.close()
    assert (stored_points(), game.store.saves()) == (points, [])


def test_a_new_match_does_not_replace_the_save_of_the_one_before():
    saved_party()
    game = Driver().choose("Continue").choose("Save and menu")
    game.choose("Play").tick().machine.close()
    assert len(game.store.saves()) == 2
