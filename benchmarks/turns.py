"""Two players turn on every tick, at random moments within it."""

import os
import select
import time
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from random import Random

from benchmarks.figure import Figure
from benchmarks.running import LANES, PROBE, SETTINGS, UNENDING, Running
from snakeduel.formats.replays import parse_replay

TURNS = 10_000
PERIOD = 0.02
KEYS = ((b"s", b"d"), (b"\x1b[B", b"\x1b[C"))
DELIVERY = 0.0005  # seconds; the kernel hands a pty's input over in the background


def _wait_for_a_tick(ticked: int) -> None:
    with suppress(BlockingIOError):
        os.read(ticked, 65536)
    select.select([ticked], (), (), 20)


def measure() -> Iterator[Figure]:
    words = [*PROBE, "play", "--map", "lanes.map", "--countdown", 0, "--tick", 20, "--record", "r"]
    rng = Random(1)
    sent = ([], [])
    with Running(words, {"lanes.map": LANES, SETTINGS: UNENDING}) as game:
        game.until(b"pause")
        game.read_for(0.5)
        ticked = os.open(game.home / "ticked", os.O_RDONLY | os.O_NONBLOCK)
        for turn in range(TURNS // 2):
            game.read(0)
            _wait_for_a_tick(ticked)
            frame = time.monotonic()
            for delay, player in sorted((rng.uniform(0, PERIOD), player) for player in (0, 1)):
                time.sleep(max(0, frame + delay - time.monotonic()))
                game.send(KEYS[player][turn % 2])
                sent[player].append(time.monotonic())
        os.close(ticked)
        game.read_for(0.2)
        ticks = game.probed()[1]
        moves = parse_replay((game.home / "r").read_bytes()).moves
    lost = late = 0
    for times, log in zip(sent, moves, strict=True):
        made = [tick for tick, (before, after) in enumerate(pairwise(log), 1) if before != after]
        lost += len(times) - len(made)
        for when, previous, tick in zip(times, [0, *made], made, strict=False):
            late += tick > max(previous + 1, bisect_right(ticks, when + DELIVERY))
    yield Figure(f"Turns lost, of {TURNS:,}", lost, target="0", met=not lost)
    yield Figure(f"Turns a tick late, of {TURNS:,}", late, target="0", met=not late)
