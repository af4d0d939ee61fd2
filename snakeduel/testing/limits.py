"""What an engine can play. Positions are made within these limits."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import MAX_PLAYERS, Direction
from snakeduel.arena.rules import LIMITS, MODES, Rules
from snakeduel.arena.snake import Snake, path_of

MOST_MIN_LENGTH = 20
SIDES = range(3, 81)
LEAST_ROOMY_SIDE = 6
LEAST_FREE_CELLS = 12
CELLS_FILLED = 3  # `min_length` makes a snake cover up to this many cells; the rest may be stacked


@dataclass(frozen=True)
class Limits:
    """What the generated positions may contain. docs/testing.md describes the limits.

    False leaves a feature out of every position, and True lets it appear in some.
    """

    walls: bool = True
    portals: bool = True
    wrap: bool = True
    players: int | None = None  # None is any number up to four that the rules allow
    min_length: int = 1
    doors: bool = False  # off unless asked for, since few engines have them
    stacked: bool = True
    reversing: bool = True
    hunger: bool = True
    growth: bool = True  # by the clock
    max_length: int | None = None
    size: tuple[int, int] | None = None
    food: int | None = None  # for the laws: exactly this many; None is up to four
    # Keeps some cells free. On a crowded board, many engines search for ever for a place for food.
    roomy: bool = False

    @classmethod
    def of(cls, plain: bool = False, **given: Any) -> "Limits":
        names = [field.name for field in fields(cls)]
        if unknown := sorted(given.keys() - names):
            raise ValueError(f"there is no limit {unknown[0]!r}: use plain, {', '.join(names)}")
        if isinstance(size := given.get("size"), int):
            given["size"] = size, size
        for feature in ("walls", "portals", "wrap"):
            given.setdefault(feature, not plain)
        return cls(**given)

    def __post_init__(self) -> None:
        if self.players is not None and self.players not in range(1, MAX_PLAYERS + 1):
            raise ValueError(f"players must be a whole number from 1 to {MAX_PLAYERS}")
        if self.min_length not in range(1, MOST_MIN_LENGTH + 1):
            raise ValueError(f"min_length must be a whole number from 1 to {MOST_MIN_LENGTH}")
        if self.max_length is not None and self.max_length < self.min_length:
            raise ValueError("max_length must be at least min_length")
        if self.size is not None and [side in SIDES for side in self.size] != [True, True]:
            raise ValueError(f"size must be a width and a height from {SIDES[0]} to {SIDES[-1]}")

    def applied_to(self, rules: Rules) -> Rules:
        rules = rules if self.growth else replace(rules, grow_every=0)
        is_fed = rules.health and not self.hunger
        return replace(rules, health=LIMITS["health"][1]) if is_fed else rules

    def allow(self, arena: Arena, least_players: int) -> bool:
        is_right_size = self.size is None or tuple(self.size) == (arena.map.width, arena.map.height)
        are_enough = len(arena.snakes) >= least_players
        side = LEAST_ROOMY_SIDE if self.size else min(arena.map.width, arena.map.height)
        has_room = side >= LEAST_ROOMY_SIDE and len(arena.free) >= (
            2 if self.size else LEAST_FREE_CELLS
        )
        is_fit = (has_room or not self.roomy) and self.food in (None, len(arena.food))
        return is_right_size and are_enough and is_fit and all(map(self._allow_snake, arena.snakes))

    def _allow_snake(self, snake: Snake) -> bool:
        cells = len(path_of(snake.body))
        least = min(CELLS_FILLED, self.min_length) if self.stacked else snake.length
        return cells >= least and self.min_length <= snake.length <= (
            self.max_length or snake.length
        )

    def allow_move(self, arena: Arena, snake: Snake, move: Direction) -> bool:
        if self.reversing:
            return True
        neck = path_of(snake.body)[1:2]
        return move is not snake.heading.opposite and [arena.map.step(snake.body[0], move)] != neck

    def face(self, arena: Arena, moves: Sequence[Direction | None]) -> None:
        """Turn each snake of one cell to its move, so that an engine cannot take it to reverse."""
        for snake, move in zip(arena.snakes, moves, strict=True):
            if move and not self.reversing and len(set(snake.body)) == 1:
                snake.heading = move


def rules_named(mode: str) -> Rules:
    if mode not in MODES:
        raise ValueError(f"there is no mode {mode[:20]!r}: use {', '.join(MODES)}")
    return MODES[mode]
