"""Memory over a long party, drawn for a terminal."""

import gc
import multiprocessing
import sys
import tracemalloc
from collections.abc import Iterator
from random import Random

from benchmarks.drawing import renderer_for
from benchmarks.figure import Figure
from benchmarks.screens import playing, press
from snakeduel.input.keys import Key

TICKS = 100_000
KEYS = [Key(name) for name in ("w", "a", "s", "d", "up", "left", "down", "right")]


def _heap_sizes() -> list[float]:
    tracemalloc.start()
    machine, live = playing(mode="party", map="wormholes")
    rng = Random(1)
    sizes = []
    renderer = renderer_for(80, 24)
    for tick in range(1, TICKS + 1):
        press(machine, rng.choice(KEYS))
        machine.tick(100)
        machine.after_tick()
        renderer.render(machine.view())
        live.picture.board.changes.clear()
        machine.context.events.deliver()
        if tick in (TICKS // 10, TICKS):
            gc.collect()  # also empties Python's own stock of spare tuples
            recording = live.match.recording  # which also notes where each respawn was marked
            landings = recording.seat_changes
            log = sum(map(sys.getsizeof, (*recording.moves, landings, *landings)))
            sizes.append((tracemalloc.get_traced_memory()[0] - log) / 1024)
    return sizes


def measure() -> Iterator[Figure]:
    # In a new process, since the heap would lack whatever an earlier group had imported.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        sizes = pool.apply(_heap_sizes)
    name = f"Heap at tick {TICKS:,} less move log, KiB"
    yield Figure.ratio(name, sizes[1], sizes[0], f"at tick {TICKS // 10:,}", most=1.05)
