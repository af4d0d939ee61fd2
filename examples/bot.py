"""A snakeduel bot that goes straight on until it must turn. See docs/bots.md."""

import json
import sys

for line in sys.stdin:
    state = json.loads(line)
    if state["type"] == "move":
        move = state["safe"][0] if state["safe"] else "up"
        print(json.dumps({"turn": state["turn"], "move": move}), flush=True)
