"""The speed of a step beside pypzbattlesnake's, and how it scales."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle, islice

from benchmarks.drawing import renderer_for
from benchmarks.figure import Figure
from benchmarks.stopwatch import quickest
from snakeduel import MODES, Arena, Direction
from snakeduel.arena.grid import GameMap
from snakeduel.view.live_board import LiveBoard
from snakeduel.view.view import View

STEPS = 2000
UP, RIGHT, DOWN, LEFT = Direction
# Each snake laps a 4x4 square in its own corner until it starves, so games last about 100 steps.
LAP = [(way, way.opposite) for way in (RIGHT, DOWN, LEFT, UP) for _ in range(3)]


def _ours() -> None:
    game_map = GameMap(11, 11, spawns=((1, 1), (9, 9)), facing=(RIGHT, LEFT), wrap=False)
    rules = replace(MODES["battlesnake"], start_length=1, official_setup=False)
    left = STEPS
    while left:
        arena = Arena(game_map, rules, seed=left)
        for moves in islice(cycle(LAP), left):
            arena.step(moves)
            left -= 1
            if arena.outcome:
                break


def _peer() -> Callable[[], None]:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from pypzbattlesnake import BattleSnake

    game = BattleSnake(2, 1, (11, 11), min_food_count=1, food_spawn_interval=7)
    numbers = [[(UP, DOWN, LEFT, RIGHT).index(move) for move in moves] for moves in LAP]
    lap = [dict(zip(game.possible_agents, pair, strict=True)) for pair in numbers]

    def play() -> None:
        left = STEPS
        while left:
            game.reset(seed=left)
            for actions in islice(cycle(lap), left):
                game.step(actions)
                left -= 1
                if len(game.agents) < 2:
                    break

    return play


def _sized(scale: int, drawn: bool) -> Callable[[], None]:
    width = 40 * scale
    height = 20 * scale
    length = 20 * scale
    bodies = [[(length - x, y) for x in range(length)] for y in (2, 12)]
    arena = Arena(GameMap(width, height), replace(MODES["duel"], grow_every=0), bodies=bodies)
    live = LiveBoard(arena)
    renderer = renderer_for(2 * width, height + 2)
    renderer.render(view := View(board=live.board))

    def play() -> None:
        for _ in range(STEPS):
            events = arena.step((RIGHT, RIGHT))
            if drawn:
                live.follow(events)
                renderer.render(view)
                live.board.changes.clear()
        assert not arena.outcome

    return play


def _copies() -> Callable[[], None]:
    game_map = GameMap(11, 11, spawns=((1, 1), (9, 9)), facing=(RIGHT, LEFT), wrap=False)
    arena = Arena(game_map, MODES["battlesnake"])
    for moves in LAP:
        arena.step(moves)

    def copy() -> None:
        for _ in range(STEPS):
            arena.copy()

    return copy


def measure() -> Iterator[Figure]:
    rates = [STEPS / seconds for seconds in quickest(_ours, _peer())]
    yield Figure.ratio(
        "Steps a second on 11x11", *rates, "pypzbattlesnake", least=4
    )  # only a guard
    costs = [1e6 * seconds / STEPS for seconds in quickest(_copies(), _ours)]
    yield Figure.ratio("Copying an arena on 11x11, µs", *costs, "a step", most=8)
    for name, drawn in (("Step", False), ("Step and draw", True)):
        costs = [1e6 * seconds / STEPS for seconds in quickest(_sized(10, drawn), _sized(1, drawn))]
        title = f"{name}, 400x200, length 200, µs"
        yield Figure.ratio(title, *costs, "at 40x20, length 20", most=1.25)
