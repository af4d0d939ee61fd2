"""The child process behind a built-in bot or a Battlesnake URL. It speaks the same JSON lines."""

import json
import os
import sys
from collections.abc import Iterator
from itertools import chain

from snakeduel.bots.messages import Message


def main() -> None:
    """Answer messages as the built-in bot that the argument names.

    With no argument, pass them on to the Battlesnake server whose URL is in the first message.
    """
    messages: Iterator[Message] = map(json.loads, sys.stdin)
    if sys.argv[1:]:
        from snakeduel.bots.built_in.player import BuiltIn

        os.nice(10)  # on a single core, the game comes first
        reply = BuiltIn(sys.argv[1]).reply
    else:
        from snakeduel.bots.outside.battlesnake import Bridge

        start = next(messages)
        reply = Bridge(start["url"]).reply
        messages = chain([start], messages)
    for message in messages:
        if answer := reply(message):
            print(json.dumps({"turn": message["turn"], **answer}), flush=True)
