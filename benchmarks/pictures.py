"""What real pictures cost in a terminal of 1080x703 pixels, with both snakes turning."""

import time
from collections.abc import Iterator
from itertools import cycle

from benchmarks.figure import Figure
from benchmarks.running import LANES, SETTINGS, SNAKEDUEL, Running

SIZE = (120, 37)
SECONDS = 15
# The most bytes a tick and percent of a core, and what ends the last command of a picture.
TARGETS = {"kitty": (4096, 4, b"C=1,q=2;\x1b\\"), "sixel": (12_288, 6, b"\x1b\\")}
TURNS = (b"s\x1b[B", b"d\x1b[C", b"w\x1b[A", b"d\x1b[C")


def _at_most(name: str, value: float, most: float) -> Figure:
    return Figure(name, value, target=f"at most {most:g}", met=value <= most)


def measure() -> Iterator[Figure]:
    for protocol, (most_bytes, most_cpu, mark) in TARGETS.items():
        files = {"lanes.map": LANES, SETTINGS: 'map = "lanes.map"\ncountdown = 1'}
        with Running(SNAKEDUEL, files, SIZE, protocol) as game:
            game.until(b"Esc quit")
            game.read_for(1)
            game.send(b"\r")
            began = time.monotonic()
            game.until(mark)
            while game.read(0.005):
                pass
            yield _at_most(f"{protocol}: first board, ms", 1000 * (time.monotonic() - began), 300)
            game.send(b"\r")  # past the warm-up
            game.read_for(1.5)
            before = game.usage()[0]
            written = 0
            frames = 0
            for _, keys in zip(range(2 * SECONDS), cycle(TURNS)):
                game.send(keys)
                end = time.monotonic() + 0.5
                while output := game.read(end - time.monotonic()):
                    written = written + len(output)
                    frames = frames + output.count(b"\x1b[?2026h")
            cpu = 100 * (game.usage()[0] - before) / SECONDS
            yield _at_most(f"{protocol}: bytes a tick", written / SECONDS / 10, most_bytes)
            yield _at_most(f"{protocol}: CPU, %", cpu, most_cpu)
            yield Figure(f"{protocol}: frames a second", frames / SECONDS)
            game.send(b"p")
            game.until(b"Resume")
            game.read_for(1)
            before = game.usage()[1]
            game.read_for(3)
            yield _at_most(f"{protocol}: wake-ups in the pause", game.usage()[1] - before, 0)
