"""Each result is stored exactly once, and no save is lost on the way."""

import pytest

from snakeduel.storage.store import DiskStore
from tests.support.driver import Driver


def saved_party():
    game = Driver(mode="party", map="pocket").choose("Play").tick(400)
    points = sum(snake.points for snake in game.match.arena.snakes)
    game.press("space").choose("Save and menu")
    assert points
    return points


def stored_points():
    return sum(DiskStore().scores().party_points.values())


def test_a_save_stays_until_its_result_is_stored():
    points, store = saved_party(), DiskStore()
    store.scores_path.write_bytes(b"damaged" * 100)
    game = Driver().choose("Continue").choose("Finish and score")
    assert "could not save" in game.text and "choose Continue" in game.text
    game.press("enter").tick(3).machine.close()  # a rematch takes no part of it
    assert len(store.saves()) == 2
    store.scores_path.unlink()
    game = Driver().point_at("Continue").press("right enter")
    assert (game.screen, stored_points(), len(store.saves())) == ("MatchResult", points, 1)
    game.machine.close()
    assert stored_points() == points


def test_a_result_that_cannot_be_stored_is_saved_even_if_the_match_never_was():
    store = DiskStore()
    store.scores_path.mkdir(parents=True)
    Driver(rounds=1).choose("Play").press("w").tick_until("MatchResult").machine.close()
    store.scores_path.rmdir()
    assert "Player 2 wins the match" in Driver().choose("Continue").text
    assert (store.scores().rivalries, store.saves()) == ([("Player 2", "Player 1", 1, 0, 1)], [])


@pytest.mark.parametrize("way_out", ["Save and menu", "Quit"])
def test_a_restart_replaces_the_save_before_its_first_tick(way_out):
    Driver().choose("Play").press("w").tick_until("RoundResult").machine.close()
    game = Driver().choose("Continue").choose("Restart match").press("enter")
    game.press("space").choose(way_out)
    match = Driver().choose("Continue").match
    assert ([seat.wins for seat in match.seats], len(game.store.saves())) == ([0, 0], 1)


def test_restarting_a_party_stores_its_points_once_and_drops_its_save():
    points = saved_party()
    game = Driver().choose("Continue").choose("Restart match").press("enter")
    game.machine.close()
    assert (stored_points(), game.store.saves()) == (points, [])


def test_a_new_match_does_not_replace_the_save_of_the_one_before():
    saved_party()
    game = Driver().choose("Continue").choose("Save and menu")
    game.choose("Play").tick().machine.close()
    assert len(game.store.saves()) == 2
