from dataclasses import replace
from operator import attrgetter

from hypothesis import given, settings
from hypothesis import strategies as st

from snakeduel import MODES, Direction, load_map, parse_map
from snakeduel.formats.replays import format_replay, parse_replay
from snakeduel.formats.saves import format_save, parse_save
from snakeduel.match import events
from snakeduel.match.config import MatchConfig
from snakeduel.match.match import Match
from snakeduel.match.pace import BOT_START_MS, Phase
from snakeduel.match.scoring import Party, Rounds
from snakeduel.match.seat import Seat
from snakeduel.testing.strategies import maps
from tests.support.effort import examples
from tests.support.strategies import all_rules, directions

ROOM = parse_map("edges: solid\nfacing: up left\n1....2")
PAIR = Seat("A"), Seat("B")


def test_rounds_go_on_until_someone_has_enough_wins():
    heard = []
    match = Match.start(
        MatchConfig(MODES["duel"], PAIR, scoring=Rounds(2)),
        ROOM,
        lambda _, event: heard.append(event),
    )
    while not match.over:
        if match.arena.outcome:
            match.next_round(game_map=match.recording.map.with_sides_rotated(2, 1))
        match.round.step()
    match.round.step()
    match.round.stop()
    ended = [event for event in heard if isinstance(event, events.RoundEnded)]
    assert [event.arena.outcome.winner for event in ended] == [1, 0, 1]
    assert [seat.wins for seat in match.seats] == [1, 2]
    each_round = ["RoundStarted", "Stepped", "RoundEnded"]
    assert [type(e).__name__ for e in heard] == ["MatchStarted", *each_round * 3, "MatchEnded"]


def test_a_turn_is_ignored_aimed_or_queued_as_the_phase_has_it():
    match = Match.start(MatchConfig(MODES["duel"], PAIR), ROOM)
    match.in_play.steer(1, Direction.UP)
    assert (match.round.pace.period, match.round.inputs.waiting(1).turns) == (None, [])
    match.round.count_down(1500)
    match.in_play.steer(1, Direction.UP)
    match.in_play.steer(1, Direction.DOWN)
    assert (match.round.pace.period, match.round.inputs.waiting(1).turns) == (500, [Direction.DOWN])
    match.round.tick(500)
    match.round.tick(1000)
    match.in_play.steer(1, Direction.RIGHT)
    assert (match.round.pace.period, match.round.inputs.waiting(1).turns) == (
        100,
        [Direction.DOWN, Direction.RIGHT],
    )


def test_a_countdown_waits_for_a_bot_but_not_for_ever():
    config = MatchConfig(MODES["duel"], (Seat("A"), Seat("B", "hard")))
    prompt, silent = Match.start(config, ROOM), Match.start(config, ROOM)
    for match in (prompt, silent):
        match.round.count_down(0)
    prompt.round.command(1, Direction.LEFT)
    prompt.round.tick(25)
    silent.round.tick(BOT_START_MS - 1)
    assert (prompt.round.pace.phase, silent.round.pace.phase) == (Phase.PLAYING, Phase.COUNTDOWN)
    silent.round.tick(1)
    assert silent.round.pace.phase is Phase.PLAYING


def test_a_seat_that_forfeits_cannot_win_on_points_or_come_back():
    game_map = parse_map("facing: right right\n1..............\n2..............")
    match = Match.start(
        MatchConfig(replace(MODES["party"], food=0), PAIR, scoring=Party()), game_map
    )
    match.arena.snakes[0].points = 500
    match.round.forfeit(0)
    for _ in range(20):
        match.round.step()
    match.round.stop()
    assert (match.arena.outcome.winner, match.arena.snakes[0].alive) == (1, False)


def test_a_timed_round_that_everyone_forfeits_still_ends():
    match = Match.start(MatchConfig(replace(MODES["timed"], time_limit=1), PAIR), ROOM)
    match.round.forfeit(0)
    match.round.forfeit(1)
    for _ in range(10):
        match.round.step()
    assert (match.arena.outcome.winner, match.arena.outcome.reason) == (None, "time")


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
    match = Match.start(config, game_map)
    match.round.count_down(0)
    for name, *arguments in script:
        if name == "set_present":
            match.change_seat(arguments[0], present=arguments[1])
        else:
            attrgetter(name)(match if name == "hand_over" else match.round)(*arguments)
    match.round.stop()
    recording = parse_replay(format_replay(match.recording).encode())
    assert ending(recording.play_through()) == ending(match.arena)
    assert recording.names_at(recording.ticks) == match.names


def test_the_rounds_of_one_match_may_have_different_rules():
    config = MatchConfig(MODES["duel"], PAIR, scoring=Rounds(2))
    match = Match.start(config, ROOM)
    match.round.step()
    assert not match.round.has_action_key
    match.next_round(MODES["brawl"], load_map("arena"))
    resumed = Match.resume(parse_save(format_save(match.saved()).encode()))
    assert (resumed.rules.name, resumed.round.has_action_key) == ("brawl", True)
    assert [seat.wins for seat in resumed.seats] == [0, 1]
