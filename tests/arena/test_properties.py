from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from snakeduel.arena.grid import Portal
from snakeduel.mapping.symmetry import MATRICES, Motion
from snakeduel.ui.live_board import LiveBoard
from tests.support import naive
from tests.support.strategies import all_rules, scenarios


def state(arena):
    return [(list(s.body), s.alive, s.points) for s in arena.snakes], arena.food, arena.bonus


@settings(max_examples=500)
@given(scenarios())
def test_the_fast_step_equals_the_naive_one(scenario):
    arena, worms, food = scenario.start(), naive.start(scenario), set(scenario.food)
    for tick, moves in enumerate(scenario.ticks, 1):
        arena.step(moves)
        naive.step(scenario.map, scenario.rules, worms, food, moves, tick)
        assert [(list(s.body), s.alive) for s in arena.snakes] == [(w.body, w.alive) for w in worms]
        assert arena.food == food
        living = [index for index, worm in enumerate(worms) if worm.alive]
        assert (arena.outcome is None) == (len(living) > 1)
        if arena.outcome:
            assert arena.outcome.winner == (living[0] if living else None)
            break


@settings(max_examples=200)
@given(scenarios(all_rules), st.data())
def test_swapping_the_players_swaps_the_result(scenario, data):
    order = data.draw(st.permutations(range(len(scenario.bodies))))
    arena = scenario.start()
    swapped = scenario._replace(bodies=[scenario.bodies[i] for i in order]).start()
    for moves in scenario.ticks:
        arena.step(moves)
        swapped.step([moves[i] for i in order])
        snakes, *things = state(arena)
        assert state(swapped) == ([snakes[i] for i in order], *things)
    for snake, index in zip(swapped.snakes, order, strict=True):
        if death := snake.death:
            culprit = None if death.culprit is None else order[death.culprit]
            assert (death.cause, culprit) == arena.snakes[index].death
    winner = swapped.outcome and swapped.outcome.winner
    assert (None if winner is None else order[winner]) == (arena.outcome and arena.outcome.winner)


@settings(max_examples=200)
@given(scenarios(), st.sampled_from(MATRICES))
def test_turning_or_mirroring_the_board_turns_or_mirrors_the_game(scenario, matrix):
    game_map = scenario.map
    size = (game_map.height, game_map.width) if matrix[1] else (game_map.width, game_map.height)
    motion = Motion.about_centre(matrix, *size)

    def moved(cells):
        return [motion.cell(cell) for cell in cells]

    portals = tuple(Portal(letter, *moved(ends)) for letter, *ends in game_map.portals)
    walls = frozenset(moved(game_map.walls))
    arena, image = (
        scenario.start(),
        scenario._replace(
            map=replace(game_map, width=size[0], height=size[1], walls=walls, portals=portals),
            bodies=[moved(body) for body in scenario.bodies],
            food=moved(scenario.food),
        ).start(),
    )
    for moves in scenario.ticks:
        arena.step(moves)
        image.step([motion.direction(move) for move in moves])
        for snake, twin in zip(arena.snakes, image.snakes, strict=True):
            assert (snake.death and snake.death.cause) == (twin.death and twin.death.cause)
            assert not snake.alive or moved(snake.body) == list(twin.body)
        assert arena.outcome == image.outcome


@settings(max_examples=300)
@given(scenarios(all_rules))
def test_bodies_stay_apart_and_connected_and_the_indexes_match_them(scenario):
    arena = scenario.start()
    reachable = set(arena.map.distances(body[0] for body in scenario.bodies))
    for moves in scenario.ticks:
        arena.step(moves)
        paths = {s.index: [cell for cell, _ in groupby(s.body)] for s in arena.snakes if s.alive}
        things = [cell for cell, _ in arena.items]
        cells = [cell for path in paths.values() for cell in path]
        assert Counter([*cells, *things, *arena.free]) == Counter(reachable)
        assert arena.occupants == {cell: index for index, path in paths.items() for cell in path}
        for path in paths.values():
            assert all(ahead in arena.map.neighbours(cell) for ahead, cell in pairwise(path))
        assert len(arena.food) >= arena.rules.food or not arena.free


@given(scenarios(all_rules), st.integers())
def test_the_same_inputs_give_the_same_game_and_so_does_a_copy(scenario, seed):
    one, other = scenario.start(seed), scenario.start(seed)
    for moves in scenario.ticks:
        other = other.copy()
        assert one.step(moves) == other.step(moves)
        assert state(one) == state(other)


@settings(max_examples=300)
@given(scenarios(all_rules))
def test_following_the_events_draws_what_a_fresh_look_would(scenario):
    arena = scenario.start()
    live = LiveBoard(arena)

    def meaning(board):  # a crash mark fades, so only the one that followed can know of it
        return {cell: tile[:2] for cell, tile in board.tiles.items() if tile.kind.name != "CRASH"}

    for moves in scenario.ticks:
        if arena.outcome:
            break
        live.follow(arena.step(moves))
        assert meaning(live.board) == meaning(LiveBoard(arena).board)
