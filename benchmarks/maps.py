"""How loading a map scales, and the picker with a large library."""

import time
import tracemalloc
from collections.abc import Iterator
from functools import partial

from benchmarks.figure import Figure
from benchmarks.running import SNAKEDUEL, Running
from benchmarks.stopwatch import quickest
from snakeduel import parse_map
from snakeduel.formats.maps.native import format_map
from snakeduel.mapping.generator import generate

SIDES = (512, 128)


def _peak_bytes(text: str) -> int:
    tracemalloc.start()
    parse_map(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _picker_ms(maps: int) -> float:
    text = format_map(generate("rooms", 38, 20, 2, 1))
    files = {f".local/share/snakeduel/maps/{n}.map": text for n in range(maps)}
    with Running(SNAKEDUEL, files) as game:
        game.until(b"Esc quit")
        began = time.monotonic()
        game.send(b"ssss\rtorus")
        game.until(b"torus_")
        return 1000 * (time.monotonic() - began)


def measure() -> Iterator[Figure]:
    texts = [format_map(generate("maze", side, side, 2, 1)) for side in SIDES]
    seconds = quickest(*(partial(parse_map, text) for text in texts), repeats=5)
    for name, costs in (("ns", [1e9 * s for s in seconds]), ("bytes", map(_peak_bytes, texts))):
        each = [cost / side**2 for cost, side in zip(costs, SIDES, strict=True)]
        yield Figure.ratio(f"Loading 512x512, {name} a cell", *each, "at 128x128", most=2)
    name = "Open and filter 1,000 maps, ms"
    yield Figure(name, _picker_ms(1000), _picker_ms(0), "with none of one's own")
