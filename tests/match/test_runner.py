from dataclasses import replace
from operator import attrgetter

from hypothesis import given, settings
from hypothesis import strategies as st

from snakeduel import MODES, Direction, parse_map
from snakeduel.formats.replays import format_replay, parse_replay
from snakeduel.match import events
from snakeduel.match.config import MatchConfig
from snakeduel.match.pace import BOT_START_MS, Phase
from snakeduel.match.runner import MatchRunner
from snakeduel.match.scoring import Party, Rounds
from snakeduel.match.seat import Seat
from snakeduel.testing.strategies import maps
from tests.support.effort import examples
from tests.support.strategies import all_rules, directions

ROOM = parse_map("edges: solid\nfacing: up left\n1....2")
PAIR = Seat("A"), Seat("B")


def test_rounds_go_on_until_someone_has_enough_wins():
    heard = []
    runner = MatchRunner.start(
        MatchConfig(MODES["duel"], PAIR, scoring=Rounds(2)),
        ROOM,
        lambda _, event: heard.append(event),
    )
    while not runner.over:
        if runner.arena.outcome:
            runner.next_round(runner.recording.map.with_sides_rotated(2, 1))
        runner.step()
    runner.step()
    runner.stop()
    ended = [event for event in heard if isinstance(event, events.RoundEnded)]
    assert [event.arena.outcome.winner for event in ended] == [1, 0, 1]
    assert [seat.wins for seat in runner.seats] == [1, 2]
    each_round = ["RoundStarted", "Stepped", "RoundEnded"]
    assert [type(e).__name__ for e in heard] == ["MatchStarted", *each_round * 3, "MatchEnded"]


def test_a_turn_is_ignored_aimed_or_queued_as_the_phase_has_it():
    runner = MatchRunner.start(MatchConfig(MODES["duel"], PAIR), ROOM)
    runner.steer(1, Direction.UP)
    assert (runner.pace.period, runner.locks[1].turns) == (None, [])
    runner.count_down(1500)
    runner.steer(1, Direction.UP)
    runner.steer(1, Direction.DOWN)
    assert (runner.pace.period, runner.locks[1].turns) == (500, [Direction.DOWN])
    runner.tick(500)
    runner.tick(1000)
    runner.steer(1, Direction.RIGHT)
    assert (runner.pace.period, runner.locks[1].turns) == (100, [Direction.DOWN, Direction.RIGHT])


def test_a_countdown_waits_for_a_bot_but_not_for_ever():
    config = MatchConfig(MODES["duel"], (Seat("A"), Seat("B", "hard")))
    prompt, silent = MatchRunner.start(config, ROOM), MatchRunner.start(config, ROOM)
    for runner in (prompt, silent):
        runner.count_down(0)
    prompt.command(1, Direction.LEFT)
    prompt.tick(25)
    silent.tick(BOT_START_MS - 1)
    assert (prompt.pace.phase, silent.pace.phase) == (Phase.PLAYING, Phase.COUNTDOWN)
    silent.tick(1)
    assert silent.pace.phase is Phase.PLAYING


def test_a_seat_that_forfeits_cannot_win_on_points_or_come_back():
    game_map = parse_map("facing: right right\n1..............\n2..............")
    runner = MatchRunner.start(
        MatchConfig(replace(MODES["party"], food=0), PAIR, scoring=Party()), game_map
    )
    runner.arena.snakes[0].points = 500
    runner.forfeit(0)
    for _ in range(20):
        runner.step()
    runner.stop()
    assert (runner.arena.outcome.winner, runner.arena.snakes[0].alive) == (1, False)


def test_a_timed_round_that_everyone_forfeits_still_ends():
    runner = MatchRunner.start(MatchConfig(replace(MODES["timed"], time_limit=1), PAIR), ROOM)
    runner.forfeit(0)
    runner.forfeit(1)
    for _ in range(10):
        runner.step()
    assert (runner.arena.outcome.winner, runner.arena.outcome.reason) == (None, "time")


def ending(arena):
    snakes = [(list(s.body), s.alive, s.points, s.forfeited) for s in arena.snakes]
    return arena.tick, arena.clock_ms, arena.outcome, snakes, sorted(arena.items)


seats = st.integers(0, 2)
actions = st.one_of(
    st.tuples(st.just("tick"), st.sampled_from([1, 100, 1000])),
    st.tuples(st.just("tick"), st.just(100)),
    st.tuples(st.sampled_from(["steer", "command"]), seats, directions),
    st.tuples(st.just("set_present"), seats, st.booleans()),
    st.tuples(st.just("hand_over"), seats, st.sampled_from(["Di", "Ed"])),
    st.tuples(st.just("forfeit"), seats),
    st.sampled_from([("pace.halt",), ("count_down", 0), ("count_down", 100)]),
)


@settings(max_examples=examples(300))
@given(maps(least_spawns=3), all_rules, st.lists(actions, min_size=10, max_size=60))
def test_whatever_happens_in_a_round_its_replay_ends_as_it_did(game_map, rules, script):
    config = MatchConfig(replace(rules, food=6), (*PAIR, Seat("C")), seed=1)
    runner = MatchRunner.start(config, game_map)
    runner.count_down(0)
    for name, *arguments in script:
        attrgetter(name)(runner)(*arguments)
    runner.stop()
    recording = parse_replay(format_replay(runner.recording).encode())
    assert ending(recording.play_through()) == ending(runner.arena)
    assert recording.names_at(recording.ticks) == runner.names
