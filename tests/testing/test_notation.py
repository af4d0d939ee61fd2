import json
from dataclasses import replace

import pytest
from hypothesis import given, settings

from snakeduel import MODES, Arena, MapError, Rules, arena_from_messages, load_map
from snakeduel.arena.items import numbers_of
from snakeduel.bots.messages import move_message, start_message
from snakeduel.testing import position
from snakeduel.testing.strategies import games
from tests.support.boards import play
from tests.support.effort import examples
from tests.support.strategies import all_rules


def essentials(arena):
    """What the rules go by, read without the notation."""
    snakes = [
        (list(s.body), s.heading, s.points, s.health, max(-1, s.next_growth - arena.tick))
        if s.alive
        else (s.points, arena.tick - s.since, s.returning)
        for s in arena.snakes
    ]
    extras = [(s.spare_lives, s.dash_left, numbers_of(s)) for s in arena.snakes]
    floor = set(arena.items), arena.timed_walls, arena.map.walls, arena.map.twins
    return snakes, extras, floor, arena.tick, arena.clock_ms, +arena.counts, arena.outcome


def assert_plays_on_alike(rebuilt, arena, moves):
    assert essentials(rebuilt) == essentials(arena)
    if arena.rules.food and not arena.counts["closings"]:  # which may cut some floor off
        # A position does not say in which sealed room a snake began, once it has died there.
        in_reach = arena.map.distances(s.body[0] for s in arena.snakes if s.alive).keys()
        assert set(arena.free) & in_reach <= set(rebuilt.free) <= set(arena.free)
    rebuilt.rng, rebuilt.free = arena.copy().rng, arena.free.copy()  # the same chance to come
    assert rebuilt.step(moves) == arena.step(moves)
    assert essentials(rebuilt) == essentials(arena)


@settings(max_examples=examples(300))
@given(games(all_rules))
def test_a_position_that_is_written_and_read_plays_on_alike(game):
    arena, ticks = game
    for moves in ticks:
        assert_plays_on_alike(position(str(arena), arena.rules), arena, moves)
    assert str(position(str(arena), arena.rules)) == str(arena)


@settings(max_examples=examples(300))
@given(games(all_rules))
def test_a_position_that_is_rebuilt_from_messages_plays_on_alike(game):
    arena, ticks = game
    start = json.loads(json.dumps(start_message(arena, 0, 50, [], 0)))
    for moves in ticks:
        move = json.loads(json.dumps(move_message(arena, 0, 50)))
        assert_plays_on_alike(arena_from_messages(start, move), arena, moves)


def test_growth_is_right_on_every_tick_of_a_duel_that_is_rebuilt():
    arena = Arena(load_map("torus"), MODES["duel"])
    start = start_message(arena, 0, 50, [], 0)
    for _ in range(20):
        assert_plays_on_alike(
            arena_from_messages(start, move_message(arena, 0, 50)), arena, [None] * 2
        )
    assert len(arena.snakes[0].body) == 7


@given(games(all_rules))
def test_a_failing_case_can_be_pasted_as_it_is_printed(game):
    names = {"position": position, "Rules": Rules, "MODES": MODES, "replace": replace}
    pasted = eval(repr(game[0]), names)
    assert (pasted.rules, essentials(pasted)) == (game[0].rules, essentials(game[0]))


def test_a_plain_position_needs_no_lines_but_its_picture():
    picture = "#######\n#>>1.*#\n#A..A2#\n#....^#\n#######"
    arena = position(picture, MODES["feast"])
    assert (str(arena), arena.map.wrap) == (picture, False)
    assert list(arena.snakes[1].body) == [(5, 2), (5, 3)]


def test_what_the_picture_cannot_show_follows_it():
    arena = play(position(">1*. >2#. >3..\nedges: wrap", replace(MODES["duel"], health=9)), "RRR")
    assert str(arena).splitlines()[3:] == [
        "edges: wrap",
        "tick: 1",
        "snake 1: stacked 1, grows_in 4, points 10",
        "snake 2: died wall",
        "snake 3: grows_in 4, health 8",
    ]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "a picture is from 1x1"),
        ("1.. 2.", "row 2 has 2 cells, not 3"),
        ("1;2", "row 1, column 2: ';' is not a cell"),
        ("1.> ..2", "row 1, column 3: this segment leads to no head"),
        (">1< ..2", "two segments point at one cell"),
        ("1A2", "portal A must stand exactly twice"),
        ("1.1", "head 1 stands more than once"),
        ("1.3", "snake 2: either draw it in the picture or say that it died, but not both"),
        ("12\nedges: round", "edges: it must be wrap or solid"),
        ("12\nsnake 1: stacked lots", "snake 1: 'lots' is not a whole number"),
        ("12\nsnake 1: colour red", "snake 1: colour: there is no such fact"),
        ("12\nweather: fine", "weather: there is no such key"),
    ],
)
def test_a_wrong_position_is_refused_with_its_place(text, complaint):
    with pytest.raises(ValueError) as refusal:
        position(text)
    assert complaint in str(refusal.value)


def test_a_map_loads_by_name_or_path(tmp_path):
    (path := tmp_path / "tiny.map").write_text("1.2")
    assert (load_map("pocket").name, load_map(path).width) == ("Pocket", 3)
    with pytest.raises(MapError, match="did you mean 'pocket'"):
        load_map("pockit")


@pytest.mark.parametrize(
    "fact", ["counts: closngs 3", "snake 1: forfeited yse", "snake 1: stones_lft 3", "tik: 3"]
)
def test_a_misspelt_fact_is_refused(fact):
    with pytest.raises(ValueError, match=fact.partition(":")[0]):
        position(f">1.2<\n{fact}")
