"""Random draws that replays and generated maps can rely on."""

from random import Random


def below(rng: Random, limit: int) -> int:
    """Return a number from 0 to limit - 1.

    It is built on random(), the only method whose results are the same in every Python version.
    """
    return int(rng.random() * limit)
