import json
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from statistics import median

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from snakeduel import MODES, Direction
from snakeduel.errors import UserError
from snakeduel.formats.replays import parse_replay
from snakeduel.testing import compare, position, strategies, write_replay
from snakeduel.view.playback import Playback
from tests.support import naive
from tests.support.effort import examples, first_quick, quick_only
from tests.support.strategies import all_rules, damaged


def naive_step(arena, moves, **mistakes):
    world = naive.World(arena)
    world.rules = replace(arena.rules, **mistakes)
    naive.step(world, moves)
    return [None if worm.death else worm.body for worm in world.worms]


@pytest.mark.parametrize(
    "rules", quick_only([MODES["arcade"], "brawl", "solo", None, all_rules], "brawl")
)
def test_rules_that_are_the_same_pass(rules):
    assert compare(naive_step, rules, cases=100).cases == 100


@pytest.mark.long
def test_a_difference_is_shown_as_a_tiny_case_that_runs():
    with pytest.raises(AssertionError) as failure:
        compare(lambda *case: naive_step(*case, longest_survives=False), MODES["feast"])
    _, _, differences, code, *_ = str(failure.value).split("\n\n")
    case = {"position": position, "MODES": MODES, "Direction": Direction}
    exec(code, case)
    arena, (moves,) = case["arena"], case["ticks"]
    assert arena.map.width * arena.map.height <= 6 and len(arena.snakes) == 2
    assert naive_step(arena.copy(), moves, longest_survives=False) == [None, None]
    assert "yours dies" in differences and differences.split()[:3] == ["Before", "Ours", "Yours"]


@pytest.mark.parametrize(
    ("step", "kind", "words"),
    [
        (lambda *_: {}["oops"], KeyError, "oops"),
        (lambda *_: [None], AssertionError, "1 body for 2 snakes"),
        (lambda *_: None, AssertionError, "not a list"),
    ],
)
def test_a_step_that_breaks_gets_its_own_error_with_the_case(step, kind, words):
    with pytest.raises(kind, match=words) as failure:
        compare(step, players=2)
    assert 'position("""' in failure.value.__notes__[0]


def test_an_assumption_skips_a_case_but_a_run_of_almost_nothing_fails():
    def only_if(is_playable):
        return lambda arena, moves: assume(is_playable(arena)) and naive_step(arena, moves)

    tried = compare(only_if(lambda arena: not arena.map.wrap), cases=100)
    assert 20 < tried.skipped == 100 - tried.cases and not tried.situations["wrap"]
    with pytest.raises(AssertionError, match="too few cases"):
        compare(only_if(lambda arena: arena.map.width == arena.map.height == 3), cases=100)


@pytest.mark.parametrize(
    "options",
    [{"rules": "dual"}, {"ignore": ["swop"]}, {"check": "all"}, {"players": 9}, {"cases": 0}],
)
def test_a_wrong_argument_is_refused(options):
    with pytest.raises(ValueError, match=r"use duel|use swap|must be"):
        compare(naive_step, **options)


@given(st.data(), st.integers(1, 8), st.sampled_from([1, 3, 20]))
def test_positions_are_made_within_the_limits(data, players, min_length):
    limits = {"walls": False, "portals": False, "wrap": False, "min_length": min_length}
    kinds = (
        partial(strategies.games, most_ticks=2),
        partial(strategies.long_games, most_ticks=2),
        strategies.collisions,
    )
    arena = data.draw(data.draw(st.sampled_from(kinds))("feast", players=players, **limits))[0]
    assert not (arena.map.walls or arena.map.portals or arena.map.wrap)
    assert len(arena.snakes) == players and min(s.length for s in arena.snakes) >= min_length


@pytest.mark.parametrize(
    ("mode", "happening"),
    first_quick(1, [("battlesnake", "took"), ("party", "respawned"), ("brawl", "placed")]),
)
def test_long_games_last(mode, happening):
    lengths, seen = [], Counter()

    @settings(max_examples=20)
    @given(strategies.long_games(mode))
    def play(game):
        arena, ticks = game
        lengths.append(len(ticks))
        seen.update({event.what for moves in ticks for event in arena.step(moves)})

    play()
    assert median(lengths) >= 25 and seen[happening] >= 10


@settings(max_examples=10)
@given(strategies.long_games(most_ticks=1))
def test_a_long_game_starts_as_its_map_says(game):
    arena, _ = game
    assert tuple(snake.heading for snake in arena.snakes) == arena.map.facing


def picture(arena):
    return [line for line in str(arena).splitlines() if not line.startswith(("tick:", "clock"))]


@given(strategies.games(all_rules), st.integers(0, 5))
def test_a_replay_plays_on_from_any_tick_with_the_same_food(tmp_path_factory, game, skipped):
    arena, ticks = game
    for moves in ticks[:skipped]:
        arena.step(moves)
    path = tmp_path_factory.getbasetemp() / "case.replay"
    write_replay(path, arena, ticks[skipped:])
    playback = Playback(parse_replay(path.read_bytes()))
    for moves in ticks[skipped:]:
        arena.step(moves)
        playback.advance()
    assert playback.finished and playback.view(80, ()).board
    # A position leaves out the home of a living snake that cannot respawn.
    ends = [picture(each) for each in (playback.recording.play_through(), arena)]
    assert re.sub(r"home \d+ \d+", "", str(ends[0])) == re.sub(r"home \d+ \d+", "", str(ends[1]))


def test_the_replay_command_reads_one(tmp_path, command):
    write_replay(tmp_path / "case.replay", position(">1.#. ...2<"), [[None, None]] * 9)
    result = json.loads(command("replay", tmp_path / "case.replay", "--json")[1])
    assert (result["winner"], result["moves"]) == (1, ["RR", "LL"])


@settings(max_examples=examples(300))
@given(st.data())
def test_a_damaged_one_is_refused_or_plays(tmp_path_factory, data):
    arena, path = position(">1.... ....2<", MODES["party"]), tmp_path_factory.getbasetemp() / "d"
    arena.step([None, None])
    write_replay(path, arena, [[None, None]] * 20)
    try:
        recording = parse_replay(data.draw(damaged(path.read_bytes())))
    except UserError as error:
        assert str(error)
    else:
        assert recording.play_through().tick >= 0


def test_the_game_and_positions_do_without_hypothesis():
    code = "import sys, snakeduel.app.game, snakeduel.testing; print('hypothesis' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
