"""The `key: value` lines under a position's picture, for what the picture cannot show.

A fact is written only where it differs from what a reader would assume. Times count from now, so
that a position means the same on any tick.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import BY_WORD, MAX_PLAYERS, Cell, GameMap
from snakeduel.arena.outcome import Ending, Outcome
from snakeduel.arena.position import heading_of
from snakeduel.arena.rules import LIMITS, MAX_TICK_MS, MIN_TICK_MS
from snakeduel.arena.snake import Cause, Death, Snake

LARGEST = 10**12
_COUNTED = ("points", "spare_lives", "dash_left", "stones_left")


def lines_for(arena: Arena, drawn_map: GameMap) -> list[str]:
    facts = dict(_arena_facts(arena))
    for snake in arena.snakes:
        facts[f"snake {snake.index + 1}"] = _listed(_snake_facts(arena, snake, drawn_map))
    if outcome := arena.outcome:
        winner = "" if outcome.winner is None else f" won by {outcome.winner + 1}"
        facts["ended"] = f"{outcome.reason}{winner}"
    return [f"{key}: {value}" for key, value in facts.items() if value]


def _listed(facts: Iterable[tuple[str, object]]) -> str:
    return ", ".join(f"{key} {value}" for key, value in facts if value)


def _arena_facts(arena: Arena) -> Iterator[tuple[str, object]]:
    if arena.map.wrap:
        yield "edges", "wrap"
    yield "tick", arena.tick
    if arena.clock_ms != arena.tick * arena.rules.tick_ms:
        yield "clock_ms", str(arena.clock_ms)
    if arena.tick_ms != arena.rules.tick_ms:
        yield "tick_ms", arena.tick_ms
    yield "counts", _listed(sorted(arena.counts.items()))
    stones = sorted(arena.stones.items())
    yield "stones", ", ".join(f"{x} {y} for {ms - arena.clock_ms}" for (x, y), ms in stones)


def _snake_facts(arena: Arena, snake: Snake, drawn_map: GameMap) -> Iterator[tuple[str, object]]:
    rules = arena.rules
    if snake.death:
        cause, culprit = snake.death
        yield "died", cause if culprit is None else f"{cause} by {culprit + 1}"
        yield "dead_for", arena.tick - snake.since
        if snake.returning != bool(rules.respawn_ticks):
            yield "returning", "yes" if snake.returning else "no"
    else:
        path = [cell for cell, _ in groupby(snake.body)]
        stacked = len(snake.body) - len(path)
        yield "stacked", stacked
        if snake.heading is not heading_of(drawn_map, path):
            yield "heading", snake.heading.word
        if rules.grow_every and snake.next_growth - arena.tick != stacked + rules.grow_every:
            yield "grows_in", snake.next_growth - arena.tick
        if rules.health and snake.health != rules.health:
            yield "health", str(snake.health)
    for name in _COUNTED:
        yield name, getattr(snake, name)
    yield "forfeited", "yes" if snake.forfeited else ""
    # Food falls wherever a snake could go from its home, even once that snake is dead.
    may_return = rules.respawn_ticks or rules.pickup_after or snake.spare_lives or snake.returning
    home_matters = may_return or (rules.food and not snake.alive)
    if home_matters and not arena.outcome and (not snake.alive or snake.start != snake.body[0]):
        yield "home", "{} {}".format(*snake.start)


class Facts:
    """The lines of one position, as they are read."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._arena: dict[str, str] = {}
        self._stones: dict[Cell, int] = {}
        self.players: dict[int, dict[str, str]] = {}
        for line in lines:
            key, _, value = (part.strip() for part in line.partition(":"))
            with _naming(key):
                if key.startswith("snake "):
                    player = _number(key.removeprefix("snake "), 1, MAX_PLAYERS) - 1
                    self.players.setdefault(player, {}).update(_parts(value))
                else:
                    self._arena[key] = value

    def wraps(self) -> bool:
        edges = self._arena.pop("edges", "solid")
        if edges not in ("wrap", "solid"):
            raise ValueError("edges: it must be wrap or solid")
        return edges == "wrap"

    def without_stones(self, game_map: GameMap) -> GameMap:
        """Stones are drawn as walls, but are no part of the map."""
        with _naming("stones"):
            for part in filter(None, self._arena.pop("stones", "").split(",")):
                place, _, milliseconds = part.strip().partition(" for ")
                self._stones[_cell(place, game_map)] = _number(milliseconds)
            if not self._stones.keys() <= game_map.walls:
                raise ValueError("each must be drawn as #")
        return replace(game_map, walls=game_map.walls.difference(self._stones))

    def body(self, player: int, path: list[Cell] | None) -> list[Cell] | None:
        stated = self.players.get(player, {})
        with _naming(f"snake {player + 1}"):
            if (path is None) != ("died" in stated):
                raise ValueError("it must either be in the picture or have died")
            stacked = _number(stated.pop("stacked", "0"), 0, 2 * LIMITS["start_length"][1])
        return None if path is None else path + [path[-1]] * stacked

    def home(self, player: int, usual: Cell, game_map: GameMap) -> Cell:
        text = self.players.get(player, {}).pop("home", "")
        with _naming(f"snake {player + 1}: home"):
            return _cell(text, game_map) if text else usual

    def apply_to(self, arena: Arena) -> None:
        with _naming("tick"):
            arena.tick = _number(self._arena.pop("tick", "0"))
        arena.clock_ms = arena.tick * arena.rules.tick_ms
        for snake in arena.snakes:
            snake.start = arena.map.spawns[snake.index]
            snake.since = arena.tick
            if arena.rules.grow_every:
                snake.next_growth += arena.tick
            for key, value in self.players.get(snake.index, {}).items():
                with _naming(f"snake {snake.index + 1}: {key}"):
                    _set_on_snake(arena, snake, key, value)
        for key, value in self._arena.items():
            with _naming(key):
                _set_on_arena(arena, key, value)
        arena.stones = {cell: arena.clock_ms + ms for cell, ms in self._stones.items()}
        arena.free.exchange(taken=arena.stones)


def _set_on_arena(arena: Arena, key: str, value: str) -> None:
    if key == "clock_ms":
        arena.clock_ms = _number(value)
    elif key == "tick_ms":
        arena.tick_ms = _number(value, MIN_TICK_MS, MAX_TICK_MS)
    elif key == "counts":
        arena.counts.update({name: _number(count) for name, count in _parts(value).items()})
    elif key == "ended":
        reason, _, winner = value.partition(" won by ")
        arena.outcome = Outcome(_player(winner, arena), Ending(reason))
    else:
        raise ValueError("there is no such key")


def _set_on_snake(arena: Arena, snake: Snake, key: str, value: str) -> None:
    if key == "died":
        cause, _, culprit = value.partition(" by ")
        snake.death = Death(Cause(cause), _player(culprit, arena))
    elif key == "dead_for":
        snake.since = arena.tick - _number(value)
    elif key == "heading":
        if value not in BY_WORD:
            raise ValueError("it must be up, down, left or right")
        snake.heading = BY_WORD[value]
    elif key == "grows_in":
        if not arena.rules.grow_every:
            raise ValueError("these rules have no growth")
        snake.next_growth = arena.tick + _number(value, 1)
    elif key in ("health", *_COUNTED):
        if key == "dash_left" and not snake.alive:
            raise ValueError("a dead snake cannot dash")
        setattr(snake, key, _number(value))
    elif key == "forfeited":
        snake.forfeited = value == "yes"
    elif key == "returning":
        snake.returning = value == "yes" and not snake.alive
    else:
        raise ValueError("there is no such fact")


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place[:40]}: {error}") from None


def _parts(text: str) -> dict[str, str]:
    """`a 1, b 2` as a dictionary."""
    pairs = (part.strip().partition(" ") for part in text.split(",") if part.strip())
    return {key: value.strip() for key, _, value in pairs}


def _number(text: str, low: int = 0, high: int = LARGEST) -> int:
    if not re.fullmatch(r"\d{1,13}", text) or not low <= int(text) <= high:
        raise ValueError(f"{text[:20]!r} is not a whole number from {low} to {high}")
    return int(text)


def _player(text: str, arena: Arena) -> int | None:
    return _number(text, 1, len(arena.snakes)) - 1 if text else None


def _cell(text: str, game_map: GameMap) -> Cell:
    x, _, y = text.partition(" ")
    return _number(x, 0, game_map.width - 1), _number(y, 0, game_map.height - 1)
