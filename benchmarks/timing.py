"""From the moment that a tick is due to its frame arriving, beside a bare timer loop."""

import select
import time
from collections.abc import Iterator
from statistics import median, quantiles

from benchmarks.figure import Figure
from benchmarks.running import LANES, PROBE, SETTINGS, UNENDING, Running

SECONDS = 60
PERIOD = 0.05
SETTLING = 10  # ticks


def _lateness_ms(run: Running, arrivals: list[float]) -> list[float]:
    """A tick that never came would make every later one a whole period late."""
    due = run.probed()[0]
    frames = [arrival for arrival in arrivals if arrival > due]
    return [1000 * (arrival - due - n * PERIOD) for n, arrival in enumerate(frames)][SETTLING:]


def measure() -> Iterator[Figure]:
    words = [*PROBE, "play", "--map", "lanes.map", "--countdown", 0, "--tick", round(1000 * PERIOD)]
    with Running(words, {"lanes.map": LANES, SETTINGS: UNENDING}) as game:
        game.until(b"pause")
        # Both run at once, so that they meet the same noise from the rest of the machine.
        with Running([*PROBE, "bare", PERIOD]) as bare:
            arrivals: dict[Running, list[float]] = {game: [], bare: []}
            end = time.monotonic() + SECONDS
            while time.monotonic() < end:
                ready = select.select([game.terminal, bare.terminal], (), ())[0]
                now = time.monotonic()
                for run, times in arrivals.items():
                    new_frame = not times or now - times[-1] > 0.002
                    if run.terminal in ready and run.read() and new_frame:
                        times.append(now)
            ours, theirs = (_lateness_ms(run, times) for run, times in arrivals.items())
    p99 = [quantiles(lateness, n=100)[98] for lateness in (ours, theirs)]
    yield Figure("Tick to frame, median, ms", median(ours), median(theirs), "bare loop")
    yield Figure.ratio("Tick to frame, p99, ms", *p99, "bare loop", most=5)  # only a guard
    drift = [abs(median(lateness[-50:]) - median(lateness[:50])) for lateness in (ours, theirs)]
    met = drift[0] < 1000 * PERIOD
    yield Figure("Drift over a minute, ms", *drift, "bare loop", "under one tick", met)
