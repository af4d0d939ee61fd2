"""Run the game, or with `bare` the least that a setitimer loop can do, and note when ticks come."""

import json
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from snakeduel.match.round import Round

due = [0.0]
ticks: list[float] = []
set_timer = signal.setitimer


def noting_timer(which: int, first: float, period: float = 0) -> tuple[float, float]:
    if first:
        due[0] = time.monotonic() + first
    return set_timer(which, first, period)


def bare(period: float) -> None:
    signal.signal(signal.SIGALRM, lambda *_: os.write(1, b"."))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    noting_timer(signal.ITIMER_REAL, period, period)
    while True:
        signal.pause()


def game() -> None:
    from snakeduel.cli.main import main

    step = Round.step
    # A key is answered with output too, so output alone does not show that a tick has come.
    os.mkfifo("ticked")
    ticked = os.open("ticked", os.O_RDWR | os.O_NONBLOCK)

    def noting_step(match: Round, elapsed_ms: int | None = None) -> object:
        ticks.append(time.monotonic())
        events = step(match, elapsed_ms)
        with suppress(BlockingIOError):  # nobody is reading it
            os.write(ticked, b".")
        return events

    Round.step = noting_step
    signal.setitimer = noting_timer
    main()


if __name__ == "__main__":
    try:
        bare(float(sys.argv[2])) if sys.argv[1] == "bare" else game()
    finally:
        set_timer(signal.ITIMER_REAL, 0)
        Path("probe.json").write_text(json.dumps([due[0], ticks]))
