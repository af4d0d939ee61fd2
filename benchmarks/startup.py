"""From starting the program to its menu."""

import sys
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.figure import Figure
from benchmarks.running import SETTINGS, SNAKEDUEL, Running

RUNS = 21


def measure() -> Iterator[Figure]:
    ours = []
    answered = []
    blessed = []
    for _ in range(RUNS):
        with Running(SNAKEDUEL, {SETTINGS: "rounds = 5"}) as game:
            game.until(b"Esc quit")
            ours.append(1000 * (time.monotonic() - game.began))
            game.send(b"\x1b[A")
            game.until(b"replays")
            answered.append(1000 * (time.monotonic() - game.began))
        with Running([sys.executable, "-c", "import blessed"]) as python:
            python.read()  # returns when it exits
            blessed.append(1000 * (time.monotonic() - python.began))
    yield Figure.ratio(
        "Start to menu, ms", median(ours), median(blessed), "import blessed", most=1.25
    )
    # The control: a menu that is drawn early must also answer a key soon.
    yield Figure.ratio("  and its first key, ms", median(answered), median(blessed), "the same", 2)
