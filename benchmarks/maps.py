"""How loading a map scales."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

from benchmarks.figure import Figure
from benchmarks.stopwatch import quickest
from snakeduel import parse_map
from snakeduel.formats.maps.native import format_map
from snakeduel.mapmaking.generator import generate

SIDES = (512, 128)


def _peak_bytes(text: str) -> int:
    tracemalloc.start()
    parse_map(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure() -> Iterator[Figure]:
    texts = [format_map(generate("maze", side, side, 2, 1)) for side in SIDES]
    seconds = quickest(*(partial(parse_map, text) for text in texts), repeats=5)
    for name, costs in (("ns", [1e9 * s for s in seconds]), ("bytes", map(_peak_bytes, texts))):
        each = [cost / side**2 for cost, side in zip(costs, SIDES, strict=True)]
        yield Figure.ratio(f"Loading 512x512, {name} a cell", *each, "at 128x128", most=2)
