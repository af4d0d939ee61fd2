"""The child process behind a built-in bot or a Battlesnake URL. It speaks the same JSON lines."""

import json
import os
import sys

from snakeduel.bots.messages import Message
from snakeduel.formats.specs import is_url


def main() -> None:
    spec = sys.argv[1]
    if is_url(spec):
        from snakeduel.bots.outside.battlesnake import Bridge

        reply = Bridge(spec).reply
    else:
        from snakeduel.bots.built_in.player import BuiltIn

        os.nice(10)  # on a single core, the game comes first
        reply = BuiltIn(spec).reply
    for line in sys.stdin:
        message: Message = json.loads(line)
        if answer := reply(message):
            print(json.dumps({"turn": message["turn"], **answer}), flush=True)
