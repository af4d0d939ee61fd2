"""Looks a few ticks ahead on the game's own arena, and expects the worst of its rival."""

import json
import sys

from snakeduel import Direction, arena_from_messages

DEPTH = 2


def worth(arena, you, depth):
    mine = arena.snakes[you]
    rival = arena.snakes[you - 1]
    if not mine.alive or not rival.alive:
        return 1000 * (mine.alive - rival.alive) - 500 * (not mine.alive)
    if depth == 0:
        room = sum(cell not in arena.occupants for cell in arena.map.neighbours(mine.body[0]))
        return 10 * (mine.length - rival.length) + room
    return max(worst_case(arena, you, move, depth) for move in choices(mine))


def worst_case(arena, you, move, depth):
    values = []
    for answer in choices(arena.snakes[you - 1]):
        moves = [None] * len(arena.snakes)
        moves[you - 1] = answer
        moves[you] = move
        after = arena.copy()
        after.step(moves)
        values.append(worth(after, you, depth - 1))
    return min(values)


def choices(snake):
    return [way for way in Direction if way is not snake.heading.opposite]


for line in sys.stdin:
    state = json.loads(line)
    if state["type"] == "start":
        start = state
    elif state["type"] == "move":
        arena = arena_from_messages(start, state)
        you = state["you"]
        values = {way: worst_case(arena, you, way, DEPTH) for way in choices(arena.snakes[you])}
        best = max(values, key=values.get)
        print(json.dumps({"turn": state["turn"], "move": best.word}), flush=True)
