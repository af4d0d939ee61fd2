"""What an engine can play. Positions are made within these limits, never filtered."""

from dataclasses import dataclass

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import MAX_PLAYERS
from snakeduel.arena.rules import MODES, Rules

MOST_MIN_LENGTH = 20


@dataclass(frozen=True)
class Limits:
    """False leaves a feature out of every position. True lets it appear in some."""

    walls: bool = True
    portals: bool = True
    wrap: bool = True
    players: int | None = None  # None is any number up to four that the rules allow
    min_length: int = 1
    doors: bool = False  # off unless asked for, since few engines have them

    def __post_init__(self) -> None:
        if self.players is not None and self.players not in range(1, MAX_PLAYERS + 1):
            raise ValueError(f"players must be a whole number from 1 to {MAX_PLAYERS}")
        if self.min_length not in range(1, MOST_MIN_LENGTH + 1):
            raise ValueError(f"min_length must be a whole number from 1 to {MOST_MIN_LENGTH}")

    def allow(self, arena: Arena) -> bool:
        """Return whether a position that was made smaller still has enough of everything."""
        least_players = self.players or arena.rules.min_players
        is_long_enough = all(snake.length >= self.min_length for snake in arena.snakes)
        return is_long_enough and len(arena.snakes) >= least_players


def rules_named(mode: str) -> Rules:
    if mode not in MODES:
        raise ValueError(f"there is no mode {mode[:20]!r}: use {', '.join(MODES)}")
    return MODES[mode]
