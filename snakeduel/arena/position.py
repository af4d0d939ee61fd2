"""Reading a position from text, in the notation that notation.py writes."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import (
    BY_WORD,
    DOOR_SECONDS,
    MAX_PLAYERS,
    MAX_SIDE,
    MOST_DOOR_SECONDS,
    PLAYER_DIGITS,
    Cell,
    Direction,
    GameMap,
    Portal,
)
from snakeduel.arena.items import HELD_PICKUPS, ITEM_KINDS, PICKUPS, SNAKE_NUMBERS, set_number
from snakeduel.arena.items.food import FOOD
from snakeduel.arena.items.spit import DROP_RANGE
from snakeduel.arena.notation import ARROW_MARKS
from snakeduel.arena.outcome import Ending, Outcome, members_of
from snakeduel.arena.rules import LIMITS, MAX_TICK_MS, MIN_TICK_MS, MODES, Rules
from snakeduel.arena.snake import Cause, Death, Snake
from snakeduel.arena.stages import COUNTS
from snakeduel.arena.stages.closing import restore_closed_rings
from snakeduel.arena.stages.doors import set_doors
from snakeduel.arena.state import Drop

LARGEST = 10**12
# A map may have 52 pairs of portals, but v is an arrow, so Ω stands in for it.
_PORTAL_MARKS = (ascii_uppercase + ascii_lowercase).replace("v", "Ω")
_ITEM_NAMES = {kind.mark: name for name, kind in ITEM_KINDS.items()}
_MARKS = {".", "#", "[", "]", *ARROW_MARKS, *PLAYER_DIGITS, *_PORTAL_MARKS, *_ITEM_NAMES}
_UNCOVERED = _MARKS - {*ARROW_MARKS, *PLAYER_DIGITS}


def position(text: str, rules: Rules = MODES["duel"], seed: int = 0) -> Arena:
    """Return the Arena that a picture shows, in the notation of docs/testing.md.

    A digit is a head, an arrow is a segment that points towards its head, `#` is a wall and `*` is
    food. Any white space separates rows. Lines of the form `key: value` give the facts that the
    picture cannot show, and `str(arena)` gives the notation back.

    >>> from snakeduel.testing import position
    >>> arena = position('''
    ...     >>1*.
    ...     ..2<<
    ...     snake 2: points 30''')
    >>> list(arena.snakes[0].body), arena.food, arena.snakes[1].points
    ([(2, 0), (1, 0), (0, 0)], {(3, 0)}, 30)

    A text that is not a possible position raises ValueError, with the place and the cause:

    >>> position(">.1")
    Traceback (most recent call last):
    ValueError: row 1, column 1: this segment leads to no head
    """
    arena = stored_position(text, rules, seed)
    for cell, name in sorted(arena.items):
        if name in PICKUPS and name not in rules.pickups:
            raise _error(cell, f"these rules have no pickup {name!r}")
    return arena


def stored_position(text: str, rules: Rules, seed: int) -> Arena:
    """Like `position`, but allow a pickup that the rules do not name, as a stored replay may."""
    lines = text.splitlines()
    stated = _Facts([line for line in lines if ":" in line])
    marks = _marks_of([row for line in lines if ":" not in line for row in line.split()])
    game_map = stated.without_stones(_map_of(marks, stated.wraps()))
    game_map = stated.with_doors(game_map, marks, rules)
    paths = _paths(marks, game_map)
    players = range(max([*paths, *stated.players], default=0) + 1)
    bodies = [stated.body(player, paths.get(player)) for player in players]
    anywhere = next(filter(game_map.is_floor, game_map.cells()), (0, 0))
    homes = [stated.home(p, paths.get(p, [anywhere])[0], game_map) for p in players]
    game_map = replace(game_map, spawns=tuple(homes), facing=(Direction.UP,) * len(homes))
    arena = Arena(game_map, rules, seed, bodies=bodies, food=marks.get(FOOD.mark, []))
    for mark, name in _ITEM_NAMES.items():
        for cell in marks.get(mark, []):
            arena.place(name, cell)
    stated.apply_to(arena)
    restore_closed_rings(arena)
    set_doors(arena)
    return arena


def _marks_of(rows: list[str]) -> dict[str, list[Cell]]:
    """The cells that have each mark."""
    if not 1 <= len(rows) <= MAX_SIDE or len(rows[0]) > MAX_SIDE:
        raise ValueError(f"a picture is from 1x1 to {MAX_SIDE}x{MAX_SIDE}")
    marks: dict[str, list[Cell]] = {}
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {y + 1} has {len(row)} cells, not {len(rows[0])}")
        for x, mark in enumerate(row):
            if mark not in _MARKS:
                raise _error((x, y), f"{mark!r} is not a cell")
            marks.setdefault(mark, []).append((x, y))
    return marks


def _map_of(marks: dict[str, list[Cell]], wrap: bool) -> GameMap:
    portals = []
    for mark in _PORTAL_MARKS:
        if cells := marks.get(mark):
            if len(cells) != 2:
                raise _error(cells[-1], f"portal {mark} must stand exactly twice")
            portals.append(Portal(mark.replace("Ω", "v"), *cells))
    right, bottom = max(max(cells) for cells in marks.values())
    walls = frozenset(marks.get("#", ()))
    return GameMap(right + 1, bottom + 1, walls, portals=tuple(portals), wrap=wrap, name="Position")


def _paths(marks: dict[str, list[Cell]], game_map: GameMap) -> dict[int, list[Cell]]:
    """The cells of each player who is drawn, head first."""
    behind: dict[Cell, Cell] = {}
    for arrow, way in ARROW_MARKS.items():
        for cell in marks.get(arrow, ()):
            if behind.setdefault(game_map.step(cell, way), cell) != cell:
                raise _error(cell, "two segments point at one cell")
    paths = {}
    for player, digit in enumerate(PLAYER_DIGITS):
        if heads := marks.get(digit):
            if len(heads) > 1:
                raise _error(heads[1], f"head {digit} stands more than once")
            path = paths[player] = [heads[0]]
            while path[-1] in behind:
                path.append(behind.pop(path[-1]))
    if behind:
        raise _error(min(behind.values()), "this segment leads to no head")
    return paths


def _error(cell: Cell, cause: str) -> ValueError:
    return ValueError(f"row {cell[1] + 1}, column {cell[0] + 1}: {cause}")


class _Facts:
    """The `key: value` lines of a position, which are consumed as the arena is built."""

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
        """Read the stones, and return the map without them. The picture draws them as walls."""
        with _naming("stones"):
            for part in filter(None, self._arena.pop("stones", "").split(",")):
                place, _, milliseconds = part.strip().partition(" for ")
                self._stones[_cell(place, game_map)] = _number(milliseconds)
            if not self._stones.keys() <= game_map.walls:
                raise ValueError("each stone must be drawn as # in the picture")
        return replace(game_map, walls=game_map.walls.difference(self._stones))

    def with_doors(self, game_map: GameMap, marks: dict[str, list[Cell]], rules: Rules) -> GameMap:
        """Return the map with its doors, which the picture shows as they are now."""
        doors = {mark: set(marks.get(mark, ())) for mark in "[]"}
        with _naming("covered"):
            for part in filter(None, self._arena.pop("covered", "").split(",")):
                place, _, mark = part.strip().rpartition(" ")
                cell = _cell(place, game_map)
                if mark not in doors or any(cell in marks.get(other, ()) for other in _UNCOVERED):
                    raise ValueError("write each like '2 0 [', for a door that has a snake on it")
                doors[mark].add(cell)
        with _naming("door_seconds"):
            seconds = _number(
                self._arena.pop("door_seconds", f"{DOOR_SECONDS}"), 1, MOST_DOOR_SECONDS
            )
        with _naming("tick"):
            clock_ms = _number(self._arena.get("tick", "0")) * rules.tick_ms
        with _naming("clock_ms"):
            clock_ms = _number(self._arena["clock_ms"]) if "clock_ms" in self._arena else clock_ms
        shut = frozenset(doors["["])
        opened = frozenset(doors["]"] - doors["["])
        if clock_ms // (1000 * seconds) % 2:
            shut, opened = opened, shut
        return replace(game_map, shut_doors=shut, open_doors=opened, door_seconds=seconds)

    def body(self, player: int, path: list[Cell] | None) -> list[Cell] | None:
        stated = self.players.get(player, {})
        with _naming(f"snake {player + 1}"):
            if (path is None) != ("died" in stated):
                raise ValueError("either draw it in the picture or say that it died, but not both")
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
        arena.timed_walls = {cell: arena.clock_ms + ms for cell, ms in self._stones.items()}
        arena.free.exchange(taken=arena.timed_walls)


def _set_on_arena(arena: Arena, key: str, value: str) -> None:
    if key == "clock_ms":
        arena.clock_ms = _number(value)
    elif key == "tick_ms":
        arena.tick_ms = _number(value, MIN_TICK_MS, MAX_TICK_MS)
    elif key == "counts":
        for name, count in _parts(value).items():
            if name not in COUNTS:
                raise ValueError(f"there is no count {name[:20]!r}: use {', '.join(COUNTS)}")
            arena.counts[name] = _number(count)
    elif key == "drops":
        arena.drops = tuple(_drop(part.strip(), arena) for part in value.split(","))
    elif key == "ended":
        reason, _, winner = value.partition(" won by ")
        teams = [arena.snakes[_number(winner, 1, len(arena.snakes)) - 1].team] if winner else []
        winners = members_of(arena.snakes, teams)
        arena.outcome = Outcome.of(arena.snakes, winners, Ending(reason))
    else:
        raise ValueError("there is no such key")


def _drop(text: str, arena: Arena) -> Drop:
    match text.split():
        case [x, y, heading, "by", owner, "for", cells] if heading in BY_WORD:
            cell = _cell(f"{x} {y}", arena.map)
            player = _number(owner, 1, len(arena.snakes)) - 1
            return Drop(cell, BY_WORD[heading], player, _number(cells, 1, DROP_RANGE))
    raise ValueError("write each like '3 0 right by 1 for 21'")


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
    elif key == "health":
        snake.health = _number(value)
    elif key in SNAKE_NUMBERS:
        if key == "dash_left" and not snake.alive:
            raise ValueError("a dead snake cannot dash")
        set_number(snake, key, _number(value))
    elif key == "team":
        snake.team = _number(value, 0, MAX_PLAYERS)
    elif key == "holding":
        if value not in HELD_PICKUPS or value not in arena.rules.pickups:
            raise ValueError(f"these rules have no pickup {value[:20]!r} that can be held")
        snake.holding = value
    elif key == "forfeited":
        snake.forfeited = _is_yes(value)
    elif key == "returning":
        snake.returning = _is_yes(value) and not snake.alive
    else:
        raise ValueError("there is no such fact")


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place[:40]}: {error}") from None


def _parts(text: str) -> dict[str, str]:
    """Parse text such as `a 1, b 2` into a dictionary."""
    pairs = (part.strip().partition(" ") for part in text.split(",") if part.strip())
    return {key: value.strip() for key, _, value in pairs}


def _number(text: str, low: int = 0, high: int = LARGEST) -> int:
    if not re.fullmatch(r"\d{1,13}", text) or not low <= int(text) <= high:
        raise ValueError(f"{text[:20]!r} is not a whole number from {low} to {high}")
    return int(text)


def _is_yes(text: str) -> bool:
    if text not in ("yes", "no"):
        raise ValueError("it must be yes or no")
    return text == "yes"


def _player(text: str, arena: Arena) -> int | None:
    return _number(text, 1, len(arena.snakes)) - 1 if text else None


def _cell(text: str, game_map: GameMap) -> Cell:
    x, _, y = text.partition(" ")
    return _number(x, 0, game_map.width - 1), _number(y, 0, game_map.height - 1)
