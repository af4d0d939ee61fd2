"""The built-in players, behind the same messages as any other bot."""

from collections.abc import Callable
from random import Random
from time import perf_counter
from typing import NamedTuple

from snakeduel.arena.grid import MAX_PLAYERS, Direction, GameMap
from snakeduel.arena.rules import Rules
from snakeduel.bots.built_in.dashing import pays_to_dash
from snakeduel.bots.built_in.fighting import bite_move, pays_to_flip, spit_move
from snakeduel.bots.built_in.hard import hard
from snakeduel.bots.built_in.ladder import RUNGS
from snakeduel.bots.built_in.one_move import easy, normal
from snakeduel.bots.built_in.situation import Memory, Situation
from snakeduel.bots.built_in.terrain import Terrain
from snakeduel.bots.built_in.trying import gain_from_using
from snakeduel.bots.messages import Message
from snakeduel.bots.rebuilding import map_of


class Level(NamedTuple):
    """How a built-in bot chooses its move, and how often it sees the moment for its action key."""

    strategy: Callable[[Situation, Random, float], Direction]
    aim: float = 1
    dashes: bool = True


BUILT_IN = {
    "easy": Level(easy, 0.3, dashes=False),
    "normal": Level(normal),
    "hard": Level(hard),
    **{name: Level(rung.move, rung.aim) for name, rung in RUNGS.items()},
    "level8": Level(hard),
}
WITH_TACTICS = "bite", "spit", "flip"
IMPATIENCE = 0.03  # the chance, each tick, of using any other pickup when that seems harmless
SHARE_OF_TIME = 0.95  # the search looks at the clock only between positions


class BuiltIn:
    """A built-in bot of one level, which answers the messages of the bot protocol."""

    def __init__(self, level: str) -> None:
        self._level = BUILT_IN[level]
        self._terrain = Terrain(GameMap(1, 1))
        self._rules = Rules()
        self._rng = Random()
        self._map = GameMap(1, 1)
        self._memory = Memory()

    def reply(self, message: Message) -> Message | None:
        began = perf_counter()
        if message["type"] == "start":
            self._start = message
            self._map = map_of(message)
            self._terrain = Terrain(self._map)
            self._rules = Rules(**message["rules"])
            self._rng = Random(message["seed"] * MAX_PLAYERS + message["you"])
            self._memory = Memory(message.get("people", ()))
        if message["type"] != "move":
            return None
        self._forget_closed_portals(message)
        now = Situation(self._terrain, self._rules, message, self._memory)
        is_alert = self._level.aim == 1 or self._rng.random() < self._level.aim
        if (is_alert or not now.holding) and (answer := self._fight(now)):
            return answer
        seconds = SHARE_OF_TIME * message["time_ms"] / 1000 - (perf_counter() - began)
        move = self._level.strategy(now, self._rng, seconds) if now.options else now.heading
        if is_alert and now.holding and now.holding not in WITH_TACTICS:
            gain = gain_from_using(self._start, message, move)
            is_impatient = not gain and self._rng.random() < IMPATIENCE
            return {"move": move.word, "use": gain > 0 or is_impatient}
        if self._level.dashes and is_alert and not now.holding and pays_to_dash(now, move):
            return {"move": move.word, "dash": True}
        return {"move": move.word}

    def _fight(self, now: Situation) -> Message | None:
        """Return an answer that uses our pickup, if this is its moment."""
        is_biting = now.snakes[0]["bite_left"] > 0
        if (is_biting or now.holding == "bite") and (move := bite_move(now)):
            return {"move": move.word, "use": not is_biting}
        if now.holding == "spit" and (move := spit_move(now)):
            return {"move": move.word, "use": True}
        if now.holding == "flip" and pays_to_flip(now):
            return {"move": now.heading.word, "use": True}
        return None

    def _forget_closed_portals(self, message: Message) -> None:
        walls = self._terrain.wall_bits(message["new_walls"])
        closed = {cell for cell in self._map.twins if self._terrain.bit(cell) & walls}
        if closed:
            self._map = self._map.with_cells_closed(closed)
            self._terrain = Terrain(self._map)
            self._memory = Memory(self._memory.people)
