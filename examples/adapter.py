"""Run: snakeduel verify "python3 examples/adapter.py" --laws"""

import json
import sys

from game import Game

for line in sys.stdin:
    case, game, ticks = json.loads(line), Game(), []
    game.snake = [tuple(cell) for cell in case["snakes"][0]["body"]]
    game.heading, game.food = case["snakes"][0]["heading"], tuple(case["food"][0])
    for keys in case["keys"]:
        for key in keys[0]:
            game.press(key)
        game.tick()
        ticks.append({"bodies": [None if game.is_over else [*game.snake]], "food": [game.food]})
    print(json.dumps({"ticks": ticks}), flush=True)
