"""What was stored in version 2 of a format goes on opening."""

import json
import shutil
from pathlib import Path

import pytest

from snakeduel import Direction
from snakeduel.formats.replays import format_replay, parse_replay
from snakeduel.formats.saves import parse_save
from snakeduel.lineup.scores import Rivalry
from snakeduel.match.runner import MatchRunner
from snakeduel.storage.store import DiskStore
from tests.test_version_1 import ending_of

SAMPLES = Path(__file__).parent / "samples/v2"
RESULTS = json.loads((SAMPLES / "results.json").read_text())


@pytest.mark.parametrize("name", ["arcade.replay", "battlesnake.replay", "position.replay"])
def test_a_replay_ends_as_it_did(name):
    assert ending_of(parse_replay((SAMPLES / name).read_bytes()).play_through()) == RESULTS[name]


def test_a_replay_with_seat_changes():
    data = (SAMPLES / "seats.replay").read_bytes()
    recording = parse_replay(data)
    arena = recording.play_through()
    assert recording.names_at(arena.tick) == ["Ann", "Di", "Easy bot"]
    assert [snake.forfeited for snake in arena.snakes] == [False, False, True]
    assert (arena.outcome.winner, [snake.points for snake in arena.snakes]) == (0, [10, 0, 20])
    assert json.loads(format_replay(recording)) == json.loads(data)


def test_a_save_goes_on_as_it_did():
    saved = parse_save((SAMPLES / "arcade.save").read_bytes())
    assert (saved.round, saved.is_kept, [each.turns for each in saved.inputs]) == (
        2,
        True,
        [(Direction.DOWN,), ()],
    )
    assert [(seat.wins, seat.lives) for seat in saved.config.seats] == [(0, 0), (1, 1)]
    assert [(r.winner, r.clock_ms, r.deaths[0].cause) for r in saved.recaps] == [(1, 600, "wall")]
    match = MatchRunner.resume(saved)
    while not match.arena.outcome:
        match.step()
    assert ending_of(match.arena) == RESULTS["arcade.save"]


def test_scores(tmp_path):
    shutil.copy(SAMPLES / "scores.sqlite", tmp_path)
    scores = DiskStore(tmp_path, tmp_path).scores()
    assert scores.rivalries == [Rivalry("Bo", "Ann", wins=2, losses=1, streak=-1)]
    assert (scores.people, scores.plays) == (["Bo", "Ann"], {"Arena": 3})
