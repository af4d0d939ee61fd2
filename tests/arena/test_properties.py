from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snakeduel.arena.grid import BY_WORD, Direction
from snakeduel.bots.messages import move_message
from snakeduel.testing import mirrored, reordered, turned
from snakeduel.testing.strategies import collisions, games
from snakeduel.view.live_board import MARK_TICKS, LiveBoard
from tests.support import naive
from tests.support.effort import examples
from tests.support.strategies import all_rules, games_with_uses


def state(arena):
    return [(list(s.body), s.alive, s.points, s.holding) for s in arena.snakes], set(arena.items)


def can_flip_two_ways(arena, snake):
    """On a tiny board two directions can lead from neck to tail, and the first is taken."""
    path = list(dict.fromkeys(snake.body))
    ways = [
        way
        for way in Direction
        for neck in path[-2:-1]
        if arena.open_map.step(neck, way) == path[-1]
    ]
    return snake.holding == "flip" and len(ways) > 1


def assert_plays_as_the_naive_model(arena, ticks):
    world = naive.World(arena)
    for moves, users in ticks:
        was_returning = [snake for snake in arena.snakes if snake.returning]
        events = arena.step(moves, use=users)
        naive.step(world, moves, users)
        for snake in was_returning:  # where, and whether, is a matter of chance
            world.worms[snake.index] = naive.worm_of(arena, snake)
        assert naive.agrees(arena, world)
        by_chance = {event.cell for event in events if event.what in ("placed", "removed")}
        kept = {cell: item for cell, item in world.items.items() if cell not in by_chance}
        assert kept == {cell: kind for cell, kind in arena.items if cell not in by_chance}
        world.look_at_floor(arena)
        if arena.outcome:
            break


@settings(max_examples=examples(700))
@given(games_with_uses())
def test_the_fast_step_equals_the_naive_one(game):
    assert_plays_as_the_naive_model(*game)


@pytest.mark.parametrize("rules", [None, all_rules], ids=["collision rules", "all rules"])
@settings(max_examples=examples(1200))
@given(st.data())
def test_the_fast_step_equals_the_naive_one_in_a_collision(rules, data):
    arena, moves = data.draw(collisions(rules))
    assert_plays_as_the_naive_model(arena, [(moves, [])])


@settings(max_examples=examples(150))
@given(
    games(all_rules.map(lambda rules: replace(rules, closing_after=1, tick_ms=500))), st.randoms()
)
def test_with_closing_walls_every_round_ends(game, rng):
    arena = game[0]
    while not arena.outcome:
        assert arena.clock_ms < 1000 + 4 * 3000 + 10 * 500  # four rings, and a wait to respawn
        safe = [move_message(arena, snake.index, 0)["safe"] for snake in arena.snakes]
        arena.step([BY_WORD[rng.choice(words or ["up"])] for words in safe])


@settings(max_examples=examples(200))
@given(games_with_uses(), st.data())
def test_swapping_the_players_swaps_the_result(game, data):
    arena, ticks = game
    order = data.draw(st.permutations(range(len(arena.snakes))))
    swapped = reordered(arena, order, order)[0]
    for moves, users in ticks:
        arena.step(moves, use=users)
        swapped.step([moves[i] for i in order], use=[order.index(i) for i in users])
        snakes, things = state(arena)
        assert state(swapped) == ([snakes[i] for i in order], things)
    for snake, index in zip(swapped.snakes, order, strict=True):
        if death := snake.death:
            culprit = None if death.culprit is None else order[death.culprit]
            assert (death.cause, culprit) == arena.snakes[index].death
    winners = swapped.outcome and {order[winner] for winner in swapped.outcome.winners}
    assert winners == (arena.outcome and set(arena.outcome.winners))


@settings(max_examples=examples(200))
@given(games_with_uses(), st.integers(0, 3), st.booleans())
def test_turning_or_mirroring_the_board_turns_or_mirrors_the_game(game, quarters, mirrors):
    def moved(arena, moves):
        return turned(*(mirrored(arena, moves) if mirrors else (arena, moves)), quarters)

    arena, ticks = game
    for moves, users in ticks:
        if any(can_flip_two_ways(arena, arena.snakes[player]) for player in users):
            break
        image, its_moves = moved(arena, moves)
        events = arena.step(moves, use=users) + image.step(its_moves, use=users)
        if any(event.what in ("placed", "respawned") for event in events):
            break  # chance does not turn with the board
        expected = moved(arena, moves)[0]
        for snake, twin in zip(expected.snakes, image.snakes, strict=True):
            assert (snake.death and snake.death.cause) == (twin.death and twin.death.cause)
            assert not snake.alive or snake.body == twin.body
        assert arena.outcome == image.outcome


@settings(max_examples=examples(300))
@given(games_with_uses())
def test_bodies_stay_apart_and_connected_and_the_indexes_match_them(game):
    arena, ticks = game
    reachable = set(arena.map.distances(snake.body[0] for snake in arena.snakes))
    for moves, users in ticks:
        arena.step(moves, use=users)
        paths = {s.index: [cell for cell, _ in groupby(s.body)] for s in arena.snakes if s.alive}
        things = [cell for cell, _ in arena.items]
        cells = [cell for path in paths.values() for cell in path]
        doors = arena.map.doors
        still_open = (reachable - arena.map.walls - doors) | set(cells)
        stones = arena.timed_walls.keys() - doors
        assert Counter([*cells, *things, *arena.free, *stones]) == Counter(still_open)
        assert arena.occupants == {cell: index for index, path in paths.items() for cell in path}
        for path in paths.values():
            assert all(ahead in arena.open_map.neighbours(cell) for ahead, cell in pairwise(path))
        assert len(arena.food) >= arena.rules.food or not arena.free


@given(games_with_uses())
def test_a_copy_plays_the_same_game_and_leaves_its_original_alone(game):
    arena, ticks = game
    for moves, users in ticks:
        before, twin = (str(arena), [*arena.free]), arena.copy()
        events = twin.step(moves, use=users)
        assert (str(arena), [*arena.free]) == before
        assert (arena.step(moves, use=users), str(arena)) == (events, str(twin))


@settings(max_examples=examples(300))
@given(games_with_uses())
def test_following_the_events_draws_what_a_fresh_look_would(game):
    arena, ticks = game
    live = LiveBoard(arena)

    def meaning(board, fading):  # marks that fade are known only to the one that followed
        return {
            cell: (*tile[:2], tile.item) for cell, tile in board.tiles.items() if cell not in fading
        }

    for moves, users in ticks:
        live.follow(arena.step(moves, use=users))
        fading = {
            c for c, t in live.board.tiles.items() if t.kind.name == "CRASH" or t in MARK_TICKS
        }
        assert meaning(live.board, fading) == meaning(LiveBoard(arena).board, fading)
