"""The kit finds each of these mistakes in a Battlesnake engine, and says what it is."""

import pytest

from snakeduel.testing import compare

pytestmark = pytest.mark.long

BATTLESNAKE = {"walls": False, "portals": False, "wrap": False, "players": 2, "min_length": 3}
BUGS = {
    "starves on food": "a snake dies from reaching food with its last point of health",
    "starves late": "a snake survives running out of health",
    "starves early": "dies from a plain move",
    "longer survives a swap": "the longer snake survives a swap",
    "swaps are harmless": "the shorter snake survives a swap",
    "ties survive": "a snake of equal length survives a head-on meeting",
    "first player wins ties": "a snake of equal length survives a head-on meeting",
    "length never counts": "the longer snake dies from a head-on meeting",
    "only the first eats": "a snake of equal length survives a head-on meeting and eating",
    "tails are solid": "a snake dies from following a tail",
    "stacked tails are not": "a snake survives entering a stacked tail",
    "sees six segments": "a snake survives running into a rival's body",
    "passes through itself": "a snake survives running into its own body",
    "the fallen are solid": "a snake dies from running into a snake that has just starved",
    "grows at once": "a snake ends up on other cells after eating",
    "the board is too wide": "a snake survives leaving the board",
}


def engine(bug=None):
    def moved(arena, snake, move):
        (x, y), body = snake.body[0], list(snake.body)
        body = [(x + move.dx, y + move.dy), *body[:-1]]
        is_fed = body[0] in arena.food
        least = {"starves late": 0, "starves early": 2}.get(bug, 1)
        if snake.health <= least and (not is_fed or bug == "starves on food"):
            return None
        width = arena.map.width + (bug == "the board is too wide")
        if not (0 <= body[0][0] < width and 0 <= body[0][1] < arena.map.height):
            return None
        return body + [snake.body[-1] if bug == "grows at once" else body[-1]] * is_fed

    def obstacles(snake, body):
        if body is None:
            return list(snake.body)[:-1] if bug == "the fallen are solid" else []
        if bug == "stacked tails are not":
            return [cell for cell in body[1:] if cell != snake.body[-1]]
        if bug == "tails are solid":
            return list(snake.body)
        return body[1:6] if bug == "sees six segments" else body[1:]

    def lives(arena, bodies, me):
        body, rival = bodies[me], bodies[1 - me]
        lead = len(body) - len(rival or ())
        if rival and (body[0], rival[0]) == (rival[1], body[1]):
            return bug == "swaps are harmless" or (bug == "longer survives a swap" and lead > 0)
        if body[0] in obstacles(arena.snakes[me], body) and bug != "passes through itself":
            return False
        if body[0] in obstacles(arena.snakes[1 - me], rival):
            return False
        if not rival or body[0] != rival[0]:
            return True
        is_first_to_food = bug == "only the first eats" and body[0] in arena.food and me == 0
        wins_ties = bug == "ties survive" or (bug == "first player wins ties" and me == 0)
        return bug != "length never counts" and lead + (wins_ties or is_first_to_food) > 0

    def step(arena, moves):
        bodies = [moved(arena, *pair) for pair in zip(arena.snakes, moves, strict=True)]
        return [b if b and lives(arena, bodies, me) else None for me, b in enumerate(bodies)]

    return step


def test_the_engine_passes_with_no_bug_and_each_possible_situation_has_its_share():
    tried = compare(engine(), "battlesnake", **BATTLESNAKE)
    shares = [count for count in tried.situations.values() if count]
    assert (tried.cases, tried.skipped, len(shares)) == (1000, 0, 17) and min(shares) >= 50


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_is_found_and_named(bug):
    with pytest.raises(AssertionError, match=BUGS[bug]):
        compare(engine(bug), "battlesnake", cases=300, **BATTLESNAKE)


def test_two_bugs_are_both_shown():
    def step(arena, moves):
        is_hungry = any(snake.health == 1 for snake in arena.snakes)
        return engine("starves on food" if is_hungry else "longer survives a swap")(arena, moves)

    with pytest.raises(AssertionError, match="differ in") as failure:
        compare(step, "battlesnake", cases=300, **BATTLESNAKE)
    assert BUGS["starves on food"] in str(failure.value)
    assert BUGS["longer survives a swap"] in str(failure.value)


def test_a_difference_that_is_meant_can_be_set_aside(capsys):
    options = {"cases": 200, **BATTLESNAKE}
    tried = compare(engine("swaps are harmless"), "battlesnake", ignore=["swap"], **options)
    assert tried.skipped and not tried.situations["swap"] and tried.cases + tried.skipped == 200
    assert "Never tried: swap," in capsys.readouterr().out

    def heads_only(arena, moves):
        return [body and body[:1] for body in engine()(arena, moves)]

    assert compare(heads_only, "battlesnake", check="survival", **options).cases == 200
