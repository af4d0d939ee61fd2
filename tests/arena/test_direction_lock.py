import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakeduel import Direction
from snakeduel.arena.direction_lock import DirectionLock
from snakeduel.arena.grid import BY_LETTER
from tests.support.strategies import directions


def moves(script, strict=False):
    """Heading right, a letter is a key and a dot is a tick."""
    lock, made = DirectionLock(Direction.RIGHT, strict), ""
    for step in script:
        if step == ".":
            made += lock.take().letter
        else:
            lock.turn(BY_LETTER[step])
    return made


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        pytest.param("DL...", "DLL", id="a quick U-turn"),
        pytest.param("L.", "R", id="a reversal is ignored"),
        pytest.param("LU.", "U", id="and leaves the lock open"),
        pytest.param("DLURDLURDL....", "DLLL", id="ten quick turns leave one over"),
        pytest.param("RRRRRRD.DDDDDDL.", "DL", id="a held key costs no turn"),
        pytest.param("DU..", "DD", id="a queued turn cannot be reversed"),
    ],
)
def test_keys_between_ticks(script, expected):
    assert moves(script) == expected


def test_the_strict_lock_drops_the_second_turn():
    assert moves("DL..", strict=True) == "DD"


@given(st.lists(st.tuples(st.sampled_from(["turn", "aim", "tick"]), directions)), st.booleans())
def test_no_key_sequence_reverses_a_snake(steps, strict):
    heading = Direction.RIGHT
    lock = DirectionLock(heading, strict)
    for action, direction in [*steps, *[("tick", None)] * 2]:
        if action == "tick":
            before, heading = heading, lock.take()
            assert heading is not before.opposite
        else:
            getattr(lock, action)(direction)
