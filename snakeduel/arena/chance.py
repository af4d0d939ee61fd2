"""Random draws that replays and generated maps can rely on."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


def below(rng: Random, limit: int) -> int:
    """Return a number from 0 to limit - 1.

    It is built on random(), the only method whose results are the same in every Python version.
    """
    return int(rng.random() * limit)


def pick(rng: Random, choices: Sequence[T]) -> T:
    return choices[below(rng, len(choices))]
