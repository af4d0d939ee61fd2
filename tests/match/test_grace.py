"""A tick waits a moment for someone who is about to crash."""

import pytest

from snakeduel import MODES, Direction, load_map
from snakeduel.formats.replays import format_replay, parse_replay
from snakeduel.match.config import MatchConfig
from snakeduel.match.match import Match
from snakeduel.match.seat import HUMAN, REMOTE, Seat


def at_the_wall(spec=HUMAN, mode="duel", **options):
    """The first snake faces the top wall, and its next move is into it."""
    config = MatchConfig(MODES[mode], (Seat("Ann", spec), Seat("Bo")), **options)
    match = Match.start(config, load_map("arena"))
    match.round.command(0, None)
    match.round.count_down(0)
    match.in_play.steer(0, Direction.UP)
    while match.arena.snakes[0].body[0][1] > 1:
        assert match.round.pace.period == 100, "nobody who is in time causes a wait"
        match.round.tick(100)
    return match


@pytest.mark.parametrize("spec", [HUMAN, REMOTE])
def test_a_late_key_saves_a_person_and_leaves_no_trace_in_the_replay(spec):
    match = at_the_wall(spec)
    before = match.arena.tick
    assert (match.round.tick(100), match.arena.tick, match.round.pace.period) == ([], before, 50)
    match.in_play.steer(0, Direction.RIGHT)
    match.in_play.steer(1, Direction.DOWN)  # the wait is everyone's
    match.round.tick(50)
    assert [chr(log[-1]) for log in match.recording.moves] == ["R", "D"]
    assert (match.round.pace.period, match.recording.pace) == (100, [(0, 100)])
    replayed = parse_replay(format_replay(match.recording).encode()).play_through()
    assert str(replayed) == str(match.arena)


def test_the_tick_waits_only_once():
    match = at_the_wall()
    match.round.tick(100), match.round.tick(50)
    assert match.arena.outcome.winner == 1


@pytest.mark.parametrize("options", [{"strict": True}, {"spec": "normal"}])
def test_there_is_no_grace_under_strict_or_for_a_bot(options):
    match = at_the_wall(**options)
    match.round.tick(100)
    assert match.arena.outcome


def test_a_turn_in_time_or_a_flip_causes_no_wait():
    turning, flipping = at_the_wall(), at_the_wall(mode="brawl")
    turning.round.steer(0, Direction.LEFT)
    flipping.arena.snakes[0].holding = "flip"
    flipping.round.press_action(0)
    for match in turning, flipping:
        match.round.tick(100)
        assert not match.round.pace.held_ms and not match.arena.outcome
