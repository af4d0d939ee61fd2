"""Passing our messages on to a Battlesnake server, through its official HTTP API."""

import json
import sys
import time
from collections.abc import Sequence
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit
from uuid import uuid4

from snakeduel import __version__
from snakeduel.arena.grid import BY_WORD
from snakeduel.bots.messages import Message
from snakeduel.errors import UserError, reason

LARGEST_REPLY = 64 * 1024
FULL_HEALTH = 100
SLACK_SECONDS = 0.5


def request_body(start: Message, message: Message, game_id: str, latency_ms: int = 0) -> Message:
    game_map, rules = start["map"], start["rules"]

    def point(cell: Sequence[int]) -> Message:
        return {"x": cell[0], "y": game_map["height"] - 1 - cell[1]}  # their origin is bottom left

    def described(index: int) -> Message:
        snake = message["snakes"][index]
        body = [point(cell) for cell in snake["body"] or start["snakes"][index]["body"]]
        return {
            "id": f"snake-{index + 1}",
            "name": start["names"][index],
            "health": FULL_HEALTH if snake["health"] is None else snake["health"],
            "body": body,
            "head": body[0] if body else point([0, 0]),
            "length": len(body),
            "latency": str(latency_ms if index == message["you"] else 0),
            "shout": "",
            "squad": "",
            "customizations": {"color": "#888888", "head": "default", "tail": "default"},
        }

    # The API has no walls. Its own maze maps make them of hazards that kill at once.
    walls = [*game_map["walls"], *(end for ends in game_map["portals"] for end in ends)]
    walls = sorted({(x, y) for x, y in (*walls, *message["new_walls"])})
    settings = {
        "foodSpawnChance": rules["food_chance"],
        "minimumFood": rules["food"],
        "hazardDamagePerTurn": FULL_HEALTH if walls else 0,
        "royale": {"shrinkEveryNTurns": 0},
        "squad": dict.fromkeys(
            ("allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength"), False
        ),
    }
    name = "wrapped" if game_map["wrap"] else "solo" if len(start["names"]) == 1 else "standard"
    return {
        "game": {
            "id": game_id,
            "ruleset": {"name": name, "version": f"snakeduel-{__version__}", "settings": settings},
            "map": "standard",
            "timeout": message["time_ms"] or start["time_ms"],
            "source": "custom",
        },
        "turn": message["turn"],
        "board": {
            "width": game_map["width"],
            "height": game_map["height"],
            "food": [point(cell) for cell in (*message["food"], message["bonus"]) if cell],
            "hazards": [point(cell) for cell in walls],
            "snakes": [described(i) for i, snake in enumerate(message["snakes"]) if snake["alive"]],
        },
        "you": described(message["you"]),
    }


class Bridge:
    """A bot that gets each move from a Battlesnake server."""

    def __init__(self, url: str) -> None:
        self._url = urlsplit(url)
        self._start: Message = {}
        self._game_id = ""
        self._latency_ms = 0

    def reply(self, message: Message) -> Message | None:
        kind = message["type"]
        try:
            if kind == "start":
                self._start, self._game_id = message, str(uuid4())
                self._call("", None)
            began = time.monotonic()
            text = self._call(
                kind, request_body(self._start, message, self._game_id, self._latency_ms)
            )
            self._latency_ms = round(1000 * (time.monotonic() - began))
            return {"move": _move_in(text)} if kind == "move" else None
        except UserError as error:
            print(f"/{kind}, turn {message['turn']}: {error}", file=sys.stderr, flush=True)
            return {"error": str(error)} if kind == "move" else None

    def _call(self, endpoint: str, body: Message | None) -> bytes:
        """Straight to the given server: no proxy is used, and no redirect is followed."""
        url = self._url
        connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
        timeout = self._start["time_ms"] / 1000 + SLACK_SECONDS
        path = f"{url.path.rstrip('/')}/{endpoint}" + (f"?{url.query}" if url.query else "")
        try:
            connection = connect(url.hostname or "", url.port, timeout=timeout)
            try:
                if body is None:
                    connection.request("GET", path)
                else:
                    headers = {"Content-Type": "application/json"}
                    connection.request("POST", path, json.dumps(body).encode(), headers)
                response = connection.getresponse()
                text = response.read(LARGEST_REPLY)
            finally:
                connection.close()
        except TimeoutError:
            raise UserError("did not answer in time") from None
        except (OSError, HTTPException, ValueError) as error:
            raise UserError(f"could not be reached: {reason(error)}") from None
        if endpoint == "move" and response.status != 200:
            raise UserError(f"answered with HTTP status {response.status}")
        return text


def _move_in(text: bytes) -> str:
    try:
        move = json.loads(text)["move"].lower()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        move = ""
    if move not in BY_WORD:
        raise UserError(f"answered {text[:30].decode(errors='replace')!r}, not a move")
    return str(move)
