"""A tiny engine for `snakeduel verify`. Replace `step` with a call to your own.

Run: snakeduel verify "python3 examples/engine.py" --plain
"""

import json
import sys

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def step(case):
    """Play one tick of `duel` on an empty board, and return each body, or None for the dead."""
    bodies = []
    for snake, move in zip(case["snakes"], case["moves"], strict=True):
        (x, y) = snake["body"][0]
        (dx, dy) = STEPS[move]
        kept = snake["body"] if snake["grows_in"] == 1 else snake["body"][:-1]
        bodies.append([[x + dx, y + dy], *kept])
    cells = [cell for body in bodies for cell in body]
    paths = [(s["body"][0], body[0]) for s, body in zip(case["snakes"], bodies, strict=True)]

    def lives(start, head):
        is_inside = 0 <= head[0] < case["width"] and 0 <= head[1] < case["height"]
        return is_inside and cells.count(head) == 1 and (head, start) not in paths

    return [body if lives(*path) else None for body, path in zip(bodies, paths, strict=True)]


for line in sys.stdin:
    print(json.dumps({"bodies": step(json.loads(line))}), flush=True)
