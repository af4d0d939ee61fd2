"""The strategies stage the hard collisions often enough to find an engine's mistakes."""

from collections import Counter
from random import Random

import pytest
from hypothesis import Phase, find, given, seed, settings
from hypothesis import strategies as st

from snakeduel.testing import strategies
from snakeduel.testing.situations import SITUATIONS, PlayedTick
from tests.support.effort import first_quick

# The other four need rules or limits that are not the default.
BY_DEFAULT = SITUATIONS.keys() - {"door", "dash", "cut", "pickup"}
BUGS = (
    "the longer snake wins a swap",
    "a third head is ignored",
    "a growing tail moves",
    "food is eaten before lengths are compared",
    "heads are compared before wrapping",
)


def survivors(arena, moves, bug=None):
    """A small engine for the rules that `games` varies. It returns who lives through a tick."""
    board, rules = arena.map, arena.rules
    snakes = [snake for snake in arena.snakes if snake.alive]
    heads = {snake: board.step(snake.body[0], moves[snake.index]) for snake in snakes}

    def trunk(snake):
        grows = snake.next_growth == arena.tick + 1
        return list(snake.body) if grows else list(snake.body)[:-1]

    def obstacles(snake):
        return list(snake.body)[:-1] if bug == "a growing tail moves" else trunk(snake)

    def length(snake):
        eater = next(other for other in snakes if heads[other] == heads[snake])
        has_eaten = snake is eater and heads[snake] in arena.food
        counts_food = bug == "food is eaten before lengths are compared"
        return len(trunk(snake)) + (has_eaten and counts_food)

    def meeting_place(snake):
        (x, y), move = snake.body[0], moves[snake.index]
        unwrapped = x + move.dx, y + move.dy
        if bug == "heads are compared before wrapping" and not board.contains(unwrapped):
            return unwrapped
        return heads[snake]

    def falls(snake):
        starves = rules.health and snake.health <= 1 and heads[snake] not in arena.food
        return starves or not arena.is_floor(heads[snake])

    solid = [snake for snake in snakes if rules.fallen_are_solid or not falls(snake)]

    def beats(snake, rival):
        return rules.longest_survives and length(snake) > length(rival)

    def hits(snake, other):
        is_swap = (heads[snake], heads[other]) == (other.body[0], snake.body[0])
        if is_swap and other is not snake:
            return not (bug == "the longer snake wins a swap" and beats(snake, other))
        return heads[snake] in obstacles(other)

    def lives(snake):
        if falls(snake) or any(hits(snake, other) for other in solid):
            return False
        met = [other for other in solid if meeting_place(other) == meeting_place(snake)]
        if bug == "a third head is ignored":
            met = met[:2]
        return snake not in met or all(beats(snake, rival) for rival in met if rival is not snake)

    return [snake.index for snake in snakes if lives(snake)]


def run_of(strategy, run_seed, count=100):
    """Return the examples of one run. A hundred is Hypothesis's default."""
    found = []

    @seed(run_seed)
    @settings(max_examples=count, phases=[Phase.generate])
    @given(strategy)
    def collect(example):
        found.append(example)

    collect()
    return found


def bugs_caught_by(games):
    caught = set()
    for arena, ticks in games:
        for moves in ticks:
            answers = {bug: survivors(arena, moves, bug) for bug in {None, *BUGS} - caught}
            arena.step(moves)
            living = [snake.index for snake in arena.snakes if snake.alive]
            assert answers[None] == living
            caught |= {bug for bug, answer in answers.items() if answer != living}
    return caught


@pytest.mark.timeout(900)
@pytest.mark.parametrize(("runs", "least"), first_quick(1, [(1, 1), (40, 36)]))
def test_a_default_run_catches_each_planted_bug_in_nine_seeds_of_ten(runs, least):
    caught = Counter()
    for run_seed in range(runs):
        caught.update(bugs_caught_by(run_of(strategies.games(), run_seed)))
    assert min(caught[bug] for bug in BUGS) >= least, caught


@pytest.mark.long
@pytest.mark.timeout(900)
def test_no_tick_is_dead_half_of_the_games_last_and_each_situation_is_in_one_of_twenty():
    games, seen = run_of(strategies.games(), 0, 2000), Counter()
    for arena, ticks in games:
        in_this_game = set()
        for moves in ticks:
            assert not arena.outcome
            in_this_game |= PlayedTick(arena, moves).situations
            arena.step(moves)
        seen.update(in_this_game)
    assert min(seen[name] for name in BY_DEFAULT) >= len(games) / 20, seen
    assert len(games) / 2 <= sum(len(ticks) >= 10 for _, ticks in games) < len(games)


def test_hypothesis_is_told_what_a_game_meets(monkeypatch):
    told = set()
    monkeypatch.setattr(strategies, "event", told.add)
    met = set()
    for arena, ticks in run_of(strategies.games(), 0, 5):
        for moves in ticks:
            met |= PlayedTick(arena, moves).situations
            arena.step(moves)
    assert told and told == met


@pytest.mark.long
def test_a_failing_game_shrinks_to_one_tick():
    def shows_the_bug(game):
        return "a growing tail moves" in bugs_caught_by([(game[0].copy(), game[1])])

    _, ticks = find(strategies.games(), shows_the_bug, random=Random(0))
    assert len(ticks) == 1


def test_the_simplest_game_is_one_tick_of_two_snakes_on_a_small_board():
    arena, ticks = find(strategies.games(), lambda _: True)
    assert len(ticks) == 1 and len(arena.snakes) == 2
    assert arena.map.width * arena.map.height <= 16


@pytest.mark.parametrize("rules", [None, "duel", "solo"])
@given(st.data())
def test_the_moves_of_a_collision_collide(rules, data):
    arena, moves = data.draw(strategies.collisions(rules))
    heads = [arena.map.step(s.body[0], move) for s, move in zip(arena.snakes, moves, strict=True)]
    is_blocked = any(cell in arena.occupants or not arena.is_floor(cell) for cell in heads)
    assert is_blocked or len(set(heads)) < len(heads)


@pytest.mark.long
def test_each_situation_is_in_one_collision_of_twenty():
    ticks = run_of(strategies.collisions(), 0, 2000)
    seen = Counter(name for tick in ticks for name in PlayedTick(*tick).situations)
    assert min(seen[name] for name in BY_DEFAULT) >= len(ticks) / 20, seen
