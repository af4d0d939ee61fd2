import gzip
import json
from dataclasses import replace
from pathlib import Path

from snakeduel import MODES, Arena, Direction, parse_map
from snakeduel.arena.grid import GameMap
from tests.support.boards import play


def records(name):
    with gzip.open(Path(__file__).parents[1] / "references" / name) as lines:
        return [json.loads(line) for line in lines]


def test_refereed_games_end_on_the_same_tick_with_the_same_winner():
    games = records("botzone-games.jsonl.gz")
    rules = replace(MODES["duel"], start_length=11, grow_every=3)
    assert len(games) == 250
    for game in games:
        arena = Arena(parse_map(game["map"]), rules, seed=0, players=2)
        play(arena, *zip(*game["moves"], strict=True))
        assert (arena.tick, arena.outcome.winner) == (len(game["moves"][0]), game["winner"]), game


def test_battlesnake_turns_come_out_the_same():
    turns = records("battlesnake-turns.jsonl.gz")
    assert len(turns) == 1450
    for turn in turns:
        _check_turn(turn)


def _check_turn(turn):
    def cells(points):
        return [(x, turn["height"] - 1 - y) for x, y in points]

    game_map = GameMap(turn["width"], turn["height"], wrap=turn["ruleset"] == "wrapped")
    rules = replace(MODES["battlesnake"], food=0, food_chance=0)
    bodies = [cells(snake["body"]) for snake in turn["snakes"]]
    arena = Arena(game_map, rules, bodies=bodies, food=cells(turn["food"]))
    for snake, given in zip(arena.snakes, turn["snakes"], strict=True):
        snake.health = given["health"]
    arena.step([Direction[move.upper()] for move in turn["moves"]])
    assert arena.food == set(cells(turn["after"]["food"])), turn
    for snake, after in zip(arena.snakes, turn["after"]["snakes"], strict=True):
        assert snake.alive == (not after["eliminated"]), turn
        assert (list(snake.body), snake.health) == (cells(after["body"]), after["health"]), turn
