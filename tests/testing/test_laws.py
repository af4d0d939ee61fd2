"""A family of sound engines passes the laws, and each planted bug is named."""

import json
import shutil
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakeduel import MODES, Direction
from snakeduel.testing import check_laws, compare, mirrored, position, reordered, strategies, turned
from snakeduel.testing.cases import cases
from snakeduel.testing.examining import examine
from snakeduel.testing.limits import Limits
from tests.support.effort import quick_only
from tests.support.strategies import all_rules


def engine(
    longer_wins=False, tails="safe", grows_at_once=True, fallen="solid", wraps=False, bug=""
):
    rng = Random(1)

    def step(arena, moves):
        width, height, old = arena.map.width, arena.map.height, [list(s.body) for s in arena.snakes]
        dy = -1 if bug == "y up" else 1
        heads = [(b[0][0] + m.dx, b[0][1] + dy * m.dy) for b, m in zip(old, moves, strict=True)]
        heads = [(x % width, y % height) for x, y in heads] if wraps else heads
        new = [[head, *body[:-1]] for head, body in zip(heads, old, strict=True)]
        for body, before in zip(new, old, strict=True):
            body += [before[-1] if grows_at_once or len(body) == 1 else body[-1]] * (
                body[0] in arena.food
            )
        is_on = [0 <= x < width and 0 <= y < height for x, y in heads]

        def is_killed_by(me, other):
            if other != me and heads[me] == heads[other]:
                lead = len(old[me]) - len(old[other])
                if bug in ("order", "symmetry", "repeat"):
                    draws = {"order": me > other, "symmetry": old[me][0] > old[other][0]}
                    return draws.get(bug, True) and not (bug == "repeat" and me == lucky)
                return bug != "overlap" and not (longer_wins and lead > 0)
            if other != me and (heads[me], heads[other]) == (old[other][0], old[me][0]):
                return bug != "passing" or len(old[me]) + len(old[other]) > 2
            is_fatal = tails == "fatal" or (bug == "inconsistent" and len(old[other]) > 3)
            is_there = is_on[other] or fallen == "solid"
            return is_there and heads[me] in new[other][1:] + old[other] * is_fatal

        everyone, lucky = range(len(old)), rng.randrange(len(old))
        lives = [is_on[me] and not any(is_killed_by(me, n) for n in everyone) for me in everyone]
        if bug == "bystander" and len(old) == 4 and not all(lives):
            lives = [False] * 4
        new = [body[:1] for body in new] if bug == "moving" else new
        return [body if is_alive else None for body, is_alive in zip(new, lives, strict=True)]

    return step


FAMILY = list(product((False, True), ("safe", "fatal"), (False, True), ("solid", "gone")))


@pytest.mark.parametrize("options", quick_only(FAMILY, FAMILY[-1]))
def test_a_sound_engine_passes_and_its_choices_are_found(options):
    longer_wins, tails, grows_at_once, fallen = options
    choices = check_laws(engine(*options), plain=True, cases=300)
    assert choices["head-on-longer"] == ("safe" if longer_wins else "fatal")
    assert choices["rival-tail"] == choices["own-tail"] == tails
    assert (choices["growth"] == "at once") == grows_at_once
    assert (choices["body-after-wall"] == "fatal") == (fallen == "solid")


@pytest.mark.long
@pytest.mark.parametrize("mode", ["duel", "feast", "battlesnake"])
def test_our_own_modes_are_sound_and_are_recognised(mode):
    def step(arena, moves):
        ours = position(str(arena), replace(MODES[mode], health=0, grow_every=0))
        ours.step(moves)
        return [snake.body if snake.alive else [] for snake in ours.snakes]

    findings = examine(step)
    assert (findings.is_sound, findings.mode) == (True, mode)


@pytest.mark.long
def test_edges_that_always_wrap_are_a_choice():
    assert check_laws(engine(wraps=True), plain=True, cases=300)["edges"] == "wrap"


BUGS = ["order", "overlap", "passing", "symmetry", "bystander", "moving", "repeat"]


@pytest.mark.parametrize("bug", quick_only(BUGS, "order"))
def test_a_planted_bug_is_named_by_its_law(bug):
    findings = examine(engine(bug=bug), min_length=1, cases=400)
    assert findings.broken == [bug] and findings.report.count("is broken") == 1


@pytest.mark.long
def test_a_fair_engine_that_goes_against_itself_is_caught():
    with pytest.raises(AssertionError, match=r"tail is .* on the left, but not on the right"):
        check_laws(engine(bug="inconsistent"), plain=True, cases=400)


@pytest.mark.parametrize(
    ("step", "limits", "words"),
    [(engine(bug="y up"), {"plain": True}, "swap up and down"), (engine(), {}, "pass --plain")],
)
def test_a_wrong_set_up_is_one_line(step, limits, words):
    with pytest.raises(AssertionError, match=words) as failure:
        compare(step, cases=200, **limits)
    assert "\n" not in str(failure.value)


@pytest.mark.long
def test_compare_names_a_broken_law_first_and_groups_by_cause():
    step = engine(tails="fatal", grows_at_once=False, bug="overlap")
    with pytest.raises(AssertionError) as failure:
        compare(step, plain=True, growth=False, reversing=False, cases=300)
    summary, law, picture, *_ = str(failure.value).split("\n\n")
    assert "2 ways" in summary and "overlap" in summary and "`overlap`" in law and "X" in picture


def test_an_engine_may_say_only_who_lives():
    def step(arena, moves):
        return [body is not None for body in engine()(arena, moves)]

    assert compare(step, plain=True, growth=False, check="survival", cases=50).cases == 50


def test_a_crash_is_shown_on_its_smallest_case():
    def step(arena, moves):
        return [snake.body[1] and None for snake in arena.snakes]

    with pytest.raises(IndexError) as failure:
        compare(step, plain=True, cases=50)
    case = {"position": position, "MODES": MODES, "Direction": Direction}
    exec(failure.value.__notes__[0].partition("\n")[2], case)
    assert case["arena"].map.width * case["arena"].map.height <= 4 and len(case["ticks"][0]) == 2


def test_cases_keep_to_their_limits():
    limits = Limits.of(
        stacked=False, reversing=False, hunger=False, size=(7, 5), min_length=3, max_length=5
    )
    for case in cases([MODES["battlesnake"]], limits, 60):
        assert (case.before.map.width, case.before.map.height) == (7, 5)
        for snake, move in zip(case.before.snakes, case.moves, strict=True):
            assert 3 <= len(set(snake.body)) == snake.length <= 5 and snake.health > 1
            assert move is not snake.heading.opposite
    with pytest.raises(ValueError, match="no limit 'longest': use plain, walls"):
        check_laws(engine(), longest=5)
    with pytest.raises(ValueError, match="no pickup 'bite'"):
        position("1.&.2")


@given(strategies.games(all_rules), st.randoms())
def test_rearranging_a_position_and_back_loses_nothing(game, rng):
    arena, ticks = game
    for moves in ticks[:-1]:
        arena.step(moves)
    moves = ticks[-1]
    order = rng.sample(range(len(moves)), len(moves))
    twin = turned(*mirrored(*reordered(arena, moves, order)))
    twin, back = reordered(*mirrored(*turned(*twin, -1)), [*map(order.index, range(len(moves)))])
    assert (str(twin), back, [*twin.free]) == (str(arena), moves, [*arena.free])


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("node"), reason="it needs Node.js")
def test_the_javascript_example_is_sound(command):
    example = Path(__file__).parents[2] / "examples/engine.js"
    status, output, _ = command("verify", "node", example, "--laws", "--plain", "--json")
    findings = json.loads(output)
    assert (status, findings["broken"], findings["choices"]["rival-tail"]) == (0, [], "fatal")
