"""What was stored in version 3 of a format goes on opening."""

import json
import shutil
from pathlib import Path

from snakeduel.formats.maps.native import parse_map
from snakeduel.formats.replays import parse_replay
from snakeduel.formats.saves import parse_save
from snakeduel.match.runner import MatchRunner
from snakeduel.storage.store import DiskStore
from tests.test_version_1 import ending_of

SAMPLES = Path(__file__).parent / "samples/v3"
RESULTS = json.loads((SAMPLES / "results.json").read_text())


def test_scores(tmp_path):
    shutil.copy(SAMPLES / "scores.sqlite", tmp_path)
    scores = DiskStore(tmp_path, tmp_path).scores()
    assert scores.solo == [("Arena", "normal", "Bo", 30, 7, 650, "2026-12-26", "6x1 fcbb7a61")]
    assert (scores.rivalries, scores.bots) == ([("sam", "Christopher A", 1, 0, 1)], ["sam"])


def test_a_board_keeps_the_fingerprint_that_its_scores_are_under():
    game_map = parse_map("name: Arena\nedges: solid\n1.....")
    assert DiskStore().maps.fingerprint(game_map) == "6x1 fcbb7a61"


def test_a_brawl_ends_as_it_did_and_can_be_a_gif(command, tmp_path):
    recording = parse_replay((SAMPLES / "brawl.replay").read_bytes())
    arena, used = recording.start(), set()
    while recording.has_more(arena):
        used |= {event.item for event in recording.advance(arena) if event.what == "used"}
    assert (used, ending_of(arena)) == ({"flip", "bite", "spit"}, RESULTS["brawl.replay"])
    assert command("replay", SAMPLES / "brawl.replay", "--gif", tmp_path / "out.gif")[0] == 0


def test_a_saved_brawl_still_holds_its_pickups():
    match = MatchRunner.resume(parse_save((SAMPLES / "brawl.save").read_bytes()))
    assert [snake.holding for snake in match.arena.snakes] == RESULTS["brawl.save"]


def test_a_map_with_doors_and_a_round_in_teams_on_it():
    game_map = parse_map((SAMPLES / "doors.map").read_bytes())
    assert (len(game_map.shut_doors), len(game_map.open_doors)) == (16, 12)
    assert (game_map.door_seconds, game_map.scenery) == (2, "garden")
    arena = parse_replay((SAMPLES / "doors.replay").read_bytes()).play_through()
    assert len(arena.outcome.winners) == 2 and ending_of(arena) == RESULTS["doors.replay"]
