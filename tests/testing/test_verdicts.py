"""A slip in an adapter is called that, a habit is no bug, and a pass has tried the hard things."""

from itertools import chain
from random import Random

import pytest

from snakeduel import MODES, Direction
from snakeduel.testing import check_games, check_laws
from snakeduel.testing.examining import examine
from tests.support.effort import first_quick
from tests.testing.test_games import game
from tests.testing.test_laws import engine


def adapted(*traits, size=None, players=range(1, 5), cell_in=tuple, cell_out=tuple):
    """Return the `play` of an engine that plays on after a death, with these habits and slips."""
    rng = Random(3)
    stride = 20 if "thinks in pixels" in traits else 1
    low = 1 if "from 1" in traits else -9 if "centred" in traits else 0
    owed = [0]

    def play(arena, keys):
        assert len(arena.snakes) in players
        width, height = size or (arena.map.width, arena.map.height)
        width += "wide" in traits
        bodies = [[*map(cell_in, snake.body)] for snake in arena.snakes]
        bodies = [body[::-1] for body in bodies] if "tail first" in traits else bodies
        ways = [(1, 0) if "no heading" in traits else s.heading.value for s in arena.snakes]
        food = [*map(cell_in, arena.food)]
        alive = [True] * len(bodies)
        holes, ticks = set(), []

        def crashed():
            def has_crashed(me, x, y):
                solid = [
                    cell
                    for n, body in enumerate(bodies)
                    if alive[n] or "corpses" in traits
                    for cell in body[n == me : -1 if n in leaving else None]
                ]
                is_inside = low <= x < width + low and low <= y < height + low
                return not is_inside or ((x, y) in solid and (x, y) not in holes)

            return [n for n, body in enumerate(bodies) if alive[n] and has_crashed(n, *body[0])]

        def bury():
            for n in crashed():
                alive[n] = False
                holes.update(bodies[n][:1] if "holes" in traits else ())

        leaving = []
        for tick in keys:
            if "late" in traits:
                bury()
            leaving = []
            for n, body in enumerate(bodies):
                if not alive[n]:
                    continue
                back = -ways[n][0], -ways[n][1]
                pressed = [key.value for key in tick[n]]
                if "freezes" in traits and back in pressed:
                    continue
                ways[n] = next((way for way in pressed[::-1] if way != back), ways[n])
                dx, dy = ways[n][::-1] if "rows first" in traits else ways[n]
                dy = -dy if "y up" in traits else dy
                leaving += [n] * ("stack leaves" in traits and body[-1] == body[-2])
                body.insert(0, (body[0][0] + stride * dx, body[0][1] + stride * dy))
                tail = body.pop() if not owed[0] else owed.insert(0, 0)
                if body[0] in food and "leaks" in traits:
                    owed[0] = 1
                elif body[0] in food:
                    body.append(body[-1] if "stacks" in traits else tail)
            for place, cell in enumerate(food):
                while cell in [body[0] for body in bodies] or (
                    cell != food[place] and "bad food" not in traits and cell in chain(*bodies)
                ):
                    cell = low + rng.randrange(width), low + rng.randrange(height)
                food[place] = cell
            if "late" not in traits:
                bury()
            shown = bodies if "one list" in traits else [[*map(cell_out, b)] for b in bodies]
            shown = [body[::-1] for body in shown] if "tail first" in traits else shown
            if "dead body" not in traits:
                shown = [b if lives else None for b, lives in zip(shown, alive, strict=True)]
            ticks.append({"bodies": shown, "food": [*map(cell_out, food)]})
            if sum(alive) <= ("last wins" in traits):
                break
        return ticks

    return play


def failure_of(play, **limits):
    with pytest.raises(AssertionError) as failure:
        check_games(play, cases=30, **limits)
    return str(failure.value)


SLIPS = [
    (adapted(cell_out=lambda cell: (20 * cell[0], 20 * cell[1])), "look like pixels"),
    (adapted("thinks in pixels", size=(600, 400)), "look like pixels"),
    (adapted("tail first"), "tail first"),
    (adapted("rows first"), "rows before columns"),
    (adapted(cell_out=lambda cell: cell[::-1]), "rows before columns"),
    (adapted(cell_out=lambda cell: (cell[0] + 1, cell[1] + 1)), "cells from 1"),
    (adapted("y up"), "y seems to point up"),
    (adapted("no heading"), 'ignore the snake\'s "heading"'),
    (adapted("dead body"), "a dead snake's body"),
    (adapted("one list"), "one list for every tick"),
    (adapted("leaks"), "from one case to the next"),
]


@pytest.mark.parametrize(("play", "words"), SLIPS)
def test_a_slip_is_named_beside_the_bodies_and_no_law_is_judged(play, words):
    report = failure_of(play)
    assert report.startswith("No law was judged") and words in report
    assert any(line.split()[:1] == ["Sent"] for line in report.splitlines())


@pytest.mark.parametrize(
    ("play", "words"),
    [
        (adapted("from 1"), "cells from 1"),
        (adapted("from 1", size=(12, 12)), "cells from 1"),
        (adapted("centred", size=(19, 19)), "from the middle"),
    ],
)
def test_a_board_that_starts_elsewhere_is_a_slip_too(play, words):
    report = failure_of(play)
    assert report.startswith("No law was judged") and words in report


HABITS = [
    (adapted("late", size=(14, 11), players=[1]), "14x11", {"crash": "noticed late"}),
    (adapted("late"), "one tick late", {"crash": "noticed late"}),
    (adapted(size=(99, 99), players=[1]), "99x99. Is that right?", {}),
    (adapted(size=(900, 40), players=[1]), "No right edge", {}),
    (adapted(size=(6, 6), players=[1]), "6x6", {}),
    (adapted("wide", size=(20, 15), players=[1]), "21x15. Is that right?", {}),
    (adapted("last wins", size=(16, 16), players=[1, 2]), "16x16", {}),
    (adapted("corpses"), "stays solid", {"dead-body": "solid"}),
    (adapted("stacks"), "doubling", {"dead-body": "gone"}),
]


@pytest.mark.parametrize(("play", "words", "choices"), first_quick(1, HABITS))
def test_a_habit_passes_and_is_told(capsys, play, words, choices):
    assert check_games(play, cases=60).items() >= choices.items()
    assert words in capsys.readouterr().out


BUGS = [
    (adapted("late", "bad food", size=(14, 11), players=[1]), "food"),
    (adapted("holes"), "overlap"),
    (adapted("holes", players=[2]), "overlap"),
    (adapted("freezes", players=[1]), "moving"),
    (adapted("stacks", "stack leaves", players=[1]), "overlap"),
    (adapted("bad food", size=(70, 60), players=[1]), "food"),
]


@pytest.mark.parametrize(("play", "law"), first_quick(2, BUGS))
def test_a_bug_is_found_beside_any_habit(play, law):
    assert f"`{law}` is broken" in (report := failure_of(play)) and "breaks 1 law" in report


def test_an_edge_that_is_off_by_one_from_the_size_of_the_case_is_a_bug():
    assert "which is off the board" in failure_of(adapted("wide", players=[1]))


def test_a_stacked_tail_is_tried_on_an_engine_of_one_tick_that_stacks():
    def step(arena, moves):
        for snake in arena.snakes:  # the bug: a stacked tail is taken to leave
            while len(snake.body) > 1 and snake.body[-1] == snake.body[-2]:
                snake.body.pop()
                lost.add(snake.index)
        bodies = engine(grows_at_once=False)(arena, moves)
        tails = [[snake.body[-1]] * (snake.index in lost) for snake in arena.snakes]
        lost.clear()
        return [body and body + tail for body, tail in zip(bodies, tails, strict=True)]

    lost = set()
    assert "overlap" in examine(step, cases=100).broken


def test_what_was_not_tried_is_listed():
    not_tried = "\n".join(examine(engine(), cases=30).not_tried)
    for words in "play after a death", "stacked tails", "quick keys", "starving", "under 3 cells":
        assert words in not_tried


@pytest.mark.parametrize("grows_at_once", [False, True])
def test_a_mode_is_named_only_if_the_bodies_are_ours_too(grows_at_once):
    findings = examine(engine(longer_wins=True, grows_at_once=grows_at_once), cases=100)
    assert findings.is_sound and findings.mode == (None if grows_at_once else MODES["feast"].name)


def test_answers_that_differ_by_chance_are_the_first_thing_said():
    with pytest.raises(AssertionError, match=r"^The same case gives different answers"):
        check_laws(engine(bug="repeat"), cases=100)


@pytest.mark.parametrize("trait", ["holes", "freezes"])
def test_the_printed_case_runs_as_it_is(trait):
    play = adapted(trait)
    report = failure_of(play)
    names = {}
    exec(report[report.index("from snakeduel") : report.index("Not tried")], names)
    assert play(names["arena"], names["keys"])


@pytest.mark.parametrize(
    "limits",
    [{"max_length": 3}, {"size": (5, 5), "players": 2}, {"max_length": 4}, {"min_length": 8}],
)
@pytest.mark.parametrize("play", [adapted("late"), game("first death")], ids=["late", "all die"])
def test_a_habit_is_allowed_for_within_any_limits(play, limits):
    assert check_games(play, cases=30, **limits)


@pytest.mark.parametrize("size", [None, (12, 12)])
@pytest.mark.parametrize("slip", ["a key", "a death"])
def test_an_adapter_that_fails_has_its_own_error_shown(size, slip):
    def play(arena, keys):
        if slip == "a key" and Direction.DOWN in chain(*chain(*keys)):
            raise KeyError("dwon")
        ticks = adapted(size=size, players=[1])(arena, keys)
        if slip == "a death" and len(ticks) < len(keys):
            raise KeyError("the game is over")
        return ticks

    with pytest.raises(KeyError) as failure:
        check_games(play, cases=30)
    assert "position(" in failure.value.__notes__[-1]
