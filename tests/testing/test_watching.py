import pytest

from snakeduel import MODES, Direction
from snakeduel.testing import position, write_replay
from snakeduel.ui.screens.replays import Viewer
from tests.support.driver import Driver

TICKS = [[Direction.RIGHT, Direction.LEFT]]


def test_a_case_opens_paused_on_its_position(tmp_path):
    write_replay(tmp_path / "case", position(">12.\n....", MODES["feast"]), TICKS)
    game = Driver()
    game.machine.open(Viewer, game.store.load_replay(str(tmp_path / "case")))
    assert "Replay 0/1 Paused" in game.tick().text


def test_the_arena_that_a_test_has_already_stepped_is_refused(tmp_path):
    arena = position(">12.\n....", MODES["feast"])
    arena.step(*TICKS)
    with pytest.raises(ValueError, match="round is over"):
        write_replay(tmp_path / "case", arena, TICKS)
