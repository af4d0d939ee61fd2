"""A tick waits a moment for someone who is about to crash."""

import pytest

from snakeduel import MODES, Direction, load_map
from snakeduel.formats.replays import format_replay, parse_replay
from snakeduel.match.config import MatchConfig
from snakeduel.match.runner import MatchRunner
from snakeduel.match.seat import HUMAN, REMOTE, Seat


def at_the_wall(spec=HUMAN, mode="duel", **options):
    """The first snake faces the top wall, and its next move is into it."""
    config = MatchConfig(MODES[mode], (Seat("Ann", spec), Seat("Bo")), **options)
    runner = MatchRunner.start(config, load_map("arena"))
    runner.command(0, None)
    runner.count_down(0)
    runner.steer(0, Direction.UP)
    while runner.arena.snakes[0].body[0][1] > 1:
        assert runner.pace.period == 100, "nobody who is in time causes a wait"
        runner.tick(100)
    return runner


@pytest.mark.parametrize("spec", [HUMAN, REMOTE])
def test_a_late_key_saves_a_person_and_leaves_no_trace_in_the_replay(spec):
    runner = at_the_wall(spec)
    before = runner.arena.tick
    assert (runner.tick(100), runner.arena.tick, runner.pace.period) == ([], before, 50)
    runner.steer(0, Direction.RIGHT)
    runner.steer(1, Direction.DOWN)  # the wait is everyone's
    runner.tick(50)
    assert [chr(log[-1]) for log in runner.recording.moves] == ["R", "D"]
    assert (runner.pace.period, runner.recording.pace) == (100, [(0, 100)])
    replayed = parse_replay(format_replay(runner.recording).encode()).play_through()
    assert str(replayed) == str(runner.arena)


def test_the_tick_waits_only_once():
    runner = at_the_wall()
    runner.tick(100), runner.tick(50)
    assert runner.arena.outcome.winner == 1


@pytest.mark.parametrize("options", [{"strict": True}, {"spec": "normal"}])
def test_there_is_no_grace_under_strict_or_for_a_bot(options):
    runner = at_the_wall(**options)
    runner.tick(100)
    assert runner.arena.outcome


def test_a_turn_in_time_or_a_flip_causes_no_wait():
    turning, flipping = at_the_wall(), at_the_wall(mode="brawl")
    turning.steer(0, Direction.LEFT)
    flipping.arena.snakes[0].holding = "flip"
    flipping.press_action(0)
    for runner in turning, flipping:
        runner.tick(100)
        assert not runner.pace.held_ms and not runner.arena.outcome
