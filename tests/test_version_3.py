"""What was stored in version 3 of a format goes on opening."""

import shutil
from pathlib import Path

from snakeduel.formats.maps.native import parse_map
from snakeduel.storage.store import DiskStore

SAMPLES = Path(__file__).parent / "samples/v3"


def test_scores(tmp_path):
    shutil.copy(SAMPLES / "scores.sqlite", tmp_path)
    scores = DiskStore(tmp_path, tmp_path).scores()
    assert scores.solo == [("Arena", "normal", "Bo", 30, 7, 650, "2026-12-26", "6x1 fcbb7a61")]
    assert (scores.rivalries, scores.bots) == ([("sam", "Christopher A", 1, 0, 1)], ["sam"])


def test_a_board_keeps_the_fingerprint_that_its_scores_are_under():
    game_map = parse_map("name: Arena\nedges: solid\n1.....")
    assert DiskStore().maps.fingerprint(game_map) == "6x1 fcbb7a61"
