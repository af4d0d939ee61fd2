"""Rounds that are too long, or boards too large, to be handled in one go."""

import tracemalloc

from snakeduel.arena.grid import GameMap
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import MODES
from snakeduel.mapmaking.spawns import with_spawns
from snakeduel.ui.screens.loading import TICKS_AT_ONCE
from snakeduel.view import playback
from tests.support.driver import Driver


def with_a_long_save():
    game = Driver(mode="party").choose("Play").tick()
    for _ in range(3 * TICKS_AT_ONCE):
        game.match.round.step()
    bodies = [list(snake.body) for snake in game.match.arena.snakes]
    game.press("space").choose("Save and menu")
    return game, bodies


def test_a_long_save_shows_its_progress_and_can_be_left():
    game, bodies = with_a_long_save()
    assert "67%" in game.choose("Continue").text  # a third on opening, and a third after the key
    assert game.press("escape").screen == "Title"
    game.choose("Continue").tick_until("Paused")
    assert [list(snake.body) for snake in game.match.arena.snakes] == bodies


def test_a_save_that_cannot_go_on_is_not_taken_by_the_next_match(monkeypatch):
    game = Driver(map="shuffle").choose("Play").press("w").tick_until("RoundResult")
    game.machine.close()
    game = Driver(mode="feast")
    with monkeypatch.context() as patch:
        patch.setattr(
            type(game.context.map_chooser), "round_map", lambda *_: game.store.maps.find("gone")
        )
        assert "no map" in game.choose("Continue").text
    assert game.screen == "Title"
    game.choose("Play").tick().press("space").choose("Save and menu")
    assert len(game.store.saves()) == 2


def test_the_viewers_memory_is_bounded_by_cells_and_not_by_ticks(monkeypatch):
    monkeypatch.setattr(playback, "MOST_BOOKMARKED_CELLS", 2 * 64 * 64)
    recording = Recording(with_spawns(GameMap(64, 64, wrap=True), 2), MODES["party"], 1, ["A", "B"])
    headings = [snake.heading for snake in recording.start().snakes]
    for _ in range(4000):
        recording.append(headings, 100, ())
    tracemalloc.start()
    try:
        viewer = playback.Playback(recording)
        at_start, _ = tracemalloc.get_traced_memory()
        viewer.seek(recording.ticks)
        at_end, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert viewer.tick == 4000 and at_end < 2 * at_start
