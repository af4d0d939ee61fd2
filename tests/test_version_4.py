"""What was stored in version 4 of a format goes on opening."""

import shutil
from pathlib import Path

import pytest

from snakeduel.storage.score_tables import add_stage, changing
from snakeduel.storage.store import DiskStore

SAMPLES = Path(__file__).parent / "samples"


def test_scores(tmp_path):
    shutil.copy(SAMPLES / "v4/scores.sqlite", tmp_path)
    scores = DiskStore(tmp_path, tmp_path).scores()
    assert scores.stages == [
        ("Ann", "", "First bites", 2, 15000),
        ("Ann", "Bo", "Hairpins", 3, 9100),
    ]


@pytest.mark.parametrize("version", ["v1", "v2", "v3"])
def test_older_scores_take_stars_and_keep_all_else(tmp_path, version):
    shutil.copy(SAMPLES / version / "scores.sqlite", tmp_path)
    store = DiskStore(tmp_path, tmp_path)
    before = store.scores()
    with changing(store.scores_path) as book:
        add_stage(book, ["Ann"], "Hairpins", 1, 100)
    assert store.scores() == before._replace(stages=[("Ann", "", "Hairpins", 1, 100)])
