"""Comparing pieces of work within this process."""

from collections.abc import Callable
from time import perf_counter


def quickest(*works: Callable[[], object], repeats: int = 40) -> list[float]:
    """The best time of each. They take turns, so that a busy moment does not favour one."""
    best = [float("inf")] * len(works)
    for _ in range(repeats):
        for index, work in enumerate(works):
            began = perf_counter()
            work()
            best[index] = min(best[index], perf_counter() - began)
    return best
