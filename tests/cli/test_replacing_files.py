"""No command replaces a file of another kind, and no replay hides that it has been changed."""

import json
import shutil
from pathlib import Path

from snakeduel.arena.grid import Direction
from snakeduel.storage.store import DiskStore
from snakeduel.testing import position, write_replay
from tests.support.driver import Driver

REPLAY = Path(__file__).parents[1] / "samples/v1/short.replay"


def test_a_file_of_another_kind_needs_force(command, launch, tmp_path):
    replay, gif = shutil.copy(REPLAY, tmp_path / "x.replay"), tmp_path / "x.gif"
    (notes := tmp_path / "notes.txt").write_text("milk")
    for words in (
        ("play", "--record", notes),
        ("host", "--record", notes),
        ("replay", replay, "--gif", replay),
    ):
        status, _, said = command(*words)
        assert status == 1 and "--force" in said
    assert (notes.read_text(), replay.read_bytes()) == ("milk", REPLAY.read_bytes())
    write_replay(replay, position("1."), [[Direction.RIGHT]])  # whose GIF is quick to draw
    assert [command("replay", replay, "--gif", gif)[0] for _ in range(2)] == [0, 0]
    assert command("replay", replay, "--gif", notes, "--force")[0] == 0
    launch("play", "--countdown", 0, "--tick", 20, "--record", gif, "--force").expect(
        "A draw"
    ).quit()
    assert notes.read_bytes().startswith(b"GIF") and json.loads(gif.read_text())["moves"][0]


def test_an_empty_round_replaces_nothing(launch, tmp_path):
    best = shutil.copy(REPLAY, tmp_path / "best.replay")
    launch("play", "--countdown", 9, "--record", best).expect("Round 1").quit()
    assert best.read_bytes() == REPLAY.read_bytes()
    Driver(mode="party", countdown=3).choose("Play").press("space").choose("Finish and score")
    assert DiskStore().replays() == []


def test_the_editor_saves_a_copy_of_a_file_that_may_be_no_map(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("#####\n#1?2#\n#...#\n#####\n")
    assert DiskStore().maps.editable_path(str(notes)) == ""


def test_moves_that_are_left_over_are_reported(command, tmp_path):
    document = json.loads(REPLAY.read_text())
    document["moves"] = [moves + moves[-1] * 45 for moves in document["moves"]]
    (path := tmp_path / "x.replay").write_text(json.dumps(document))
    _, printed, said = command("replay", path, "--json")
    assert (json.loads(printed)["finished"], json.loads(printed)["left_over"]) == (False, 45)
    assert "45 moves left over" in said
