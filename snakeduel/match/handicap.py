"""The handicap, which helps the weaker side and never plays for it.

It is one value, from the settings to the status line. Only the round, the flags and the stored
formats look at its parts. All other code asks for its step or its words.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from snakeduel.arena.rules import Rules

BUMPS = 3  # in each round; few enough that a player who never steers soon runs out
MOST_HANDICAP_LIVES = 4
TOP_STEP = 1 + MOST_HANDICAP_LIVES
FIRST_OFFER = 2  # the step that evens most one-sided matches

# The parts as the flags and the files name them, each with its options. The first is the default.
STORED_PARTS: dict[str, Sequence[Any]] = {
    "lives": range(MOST_HANDICAP_LIVES + 1),
    "bumper": ("off", "on"),
}


def as_stored_today(part: str, value: object) -> object:
    """Return a stored part's value in its current form. Files from 2.0.0 may say "far" for "on"."""
    return "on" if (part, value) == ("bumper", "far") else value


@dataclass(frozen=True)
class Handicap:
    """The help that a player gets in each round. It is false if it gives no help.

    >>> str(Handicap().at_step(2))
    '3 bumps and a spare life'
    """

    bumps: int = 0  # each turns the snake aside from one crash
    lives: int = 0  # each brings the snake back after one
    adjusts: bool = False  # it moves a step towards whoever keeps losing
    losses: int = 0  # rounds in a row since it last moved, while it adjusts

    def __bool__(self) -> bool:
        return bool(self.bumps or self.lives)

    def __str__(self) -> str:
        bumps = f"{self.bumps} bumps" if self.bumps else ""
        lives = "a spare life" if self.lives == 1 else f"{self.lives} spare lives"
        return " and ".join(filter(None, (bumps, lives if self.lives else ""))) or "none"

    @property
    def step(self) -> int:
        """The nearest step: 0 is no help, 1 is bumps, and each further one adds a spare life."""
        return 1 + self.lives if self else 0

    def at_step(self, step: int) -> Self:
        step = max(0, min(step, TOP_STEP))
        return replace(self, bumps=BUMPS if step else 0, lives=max(0, step - 1))

    def without(self, other: "Handicap") -> "Handicap":
        """Return the help that this one gives and the other does not."""
        return Handicap(max(0, self.bumps - other.bumps), max(0, self.lives - other.lives))

    @property
    def explanation(self) -> str:
        bumps = "A bump turns you aside from a crash." if self.bumps else ""
        lives = "A spare life brings you back." if self.lives else ""
        return f"{bumps} {lives}".strip()

    def for_a_bot(self) -> Self:
        """Return the handicap without its bumps, since a bot never presses a key late."""
        return replace(self, bumps=0)

    def under(self, rules: Rules) -> Self:
        """Return the part of the handicap that applies under these rules.

        Spare lives and adjusting apply only in a mode where the last snake alive wins.
        """
        return self if rules.last_alive_wins else replace(self, lives=0, adjusts=False)

    @classmethod
    def of_team(cls, members: Iterable["Handicap"]) -> Self:
        """Return what a team shares, which is the most that any of its members has."""
        each = list(members)
        return cls(max(one.bumps for one in each), max(one.lives for one in each))

    @property
    def stored(self) -> dict[str, Any]:
        return {"lives": self.lives, "bumper": "on" if self.bumps else "off"}

    def with_stored(self, parts: Mapping[str, Any]) -> Self:
        """Return the handicap with any of STORED_PARTS that are given."""
        given = self.stored | dict(parts)
        return replace(self, bumps=BUMPS if given["bumper"] == "on" else 0, lives=given["lives"])


NONE = Handicap()
STEPS = tuple(NONE.at_step(step) for step in range(TOP_STEP + 1))
