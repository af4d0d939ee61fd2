"""The slowest key in each menu, with 200 people, 10,000 results and 1,000 maps."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.drawing import renderer_for
from benchmarks.figure import Figure
from benchmarks.screens import context_of, machine_of, press
from snakeduel import load_map
from snakeduel.evening.series import Series
from snakeduel.formats.maps.native import format_map
from snakeduel.input.keys import Key
from snakeduel.mapmaking.drawing import with_walls
from snakeduel.settings.table import Settings
from snakeduel.storage.store import DiskStore
from snakeduel.text import folded
from snakeduel.ui.screens.title import Title

PEOPLE = [f"Person {n}" for n in range(200)]
RESULTS = 10_000
MAPS = 1000
RUNS = 5
MOST_MS = 20
DEALS = 8
# The keys from the title, and the screen that they must reach: a key that did nothing is quick.
WALKS = {
    "title": ("right right left left down down up up", "Title"),
    "set-up": ("down " * 5 + "enter down down down down down right enter", "Picker"),
    "seat": ("down " * 5 + "enter down enter down down pagedown", "SeatPicker"),
    "maps": ("up up up enter down down pagedown home z backspace p 7", "Picker"),
    "people": ("up enter enter right right left down right right down down down enter", "People"),
    "match": ("enter", "Play"),
}


def _fill(store: DiskStore) -> None:
    """Half of the results are between the first two people."""
    store.count_round("Arena")
    rng = Random(0)
    pairs = [rng.sample(PEOPLE[: 2 if n % 2 else None], 2) for n in range(RESULTS)]
    ways = [("duel", f"Map {rng.randrange(20)}", rng.choice(("trap", "wall"))) for _ in pairs]
    with closing(sqlite3.connect(store.scores_path)) as book, book:
        names = [(folded(name), name) for name in PEOPLE[::-1]]
        book.executemany("INSERT INTO names VALUES (?, ?, 0)", names)
        more = "ON CONFLICT (winner, loser) DO UPDATE SET matches = matches + 1"
        book.executemany(f"INSERT INTO wins VALUES (?, ?, 1, 0, 0) {more}", pairs)
        book.executemany("INSERT INTO latest VALUES (?, ?, 0, 0, 0)", pairs[::2] + pairs[1:20:2])
        rounds = [(*pair, *way) for pair, way in zip(pairs, ways, strict=True)] * 4
        more = "ON CONFLICT (winner, loser, mode, map, way) DO UPDATE SET times = times + 1"
        book.executemany(f"INSERT INTO rounds VALUES (?, ?, ?, ?, ?, 1) {more}", rounds)
    store.maps.own_folder.mkdir(parents=True)
    for number in range(MAPS):
        game_map = replace(load_map("pillars"), name=f"Map {number}")
        (store.maps.own_folder / f"map{number}.map").write_text(format_map(game_map))


def _milliseconds(store: DiskStore, keys: str, screen: str) -> list[float]:
    """Return the time from each key to its frame, and of each frame that a key leaves owing."""
    machine = machine_of(context_of(store, Settings(names=tuple(PEOPLE[:4]), countdown=0)))
    renderer = renderer_for(80, 24)
    times = []
    machine.open(Title)
    machine.work()
    renderer.render(machine.view())

    def frame_after(action: Callable[[], object]) -> float:
        began = time.perf_counter()
        action()
        renderer.render(machine.view())
        return 1000 * (time.perf_counter() - began)

    for name in keys.split():
        key = Key.typed(name) if len(name) == 1 else Key(name)
        times.append(frame_after(partial(press, machine, key)))
        # The control: work that a key puts off would hold up the next key, so it is timed too.
        while machine.screen.work_delay == 0:
            times.append(frame_after(machine.work))
    assert type(machine.screen).__name__ == screen and not machine.context.notices.messages
    return times


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        _fill(store := DiskStore(Path(folder), Path(folder, "data/snakeduel")))
        for name, walk in WALKS.items():
            runs = [_milliseconds(store, *walk) for _ in range(RUNS)]
            slowest = max(map(min, zip(*runs, strict=True)))
            yield Figure.within(f"Slowest key in a crowd: {name}, ms", slowest, 0, MOST_MS)
        yield from _dealing(store)


def _dealing(store: DiskStore) -> Iterator[Figure]:
    """Time a cup's deals from a library ten times as large, in which few maps are fair."""
    uneven = format_map(with_walls(load_map("pillars"), {(5, 5)}))
    for number in range(MAPS, 10 * MAPS):
        (store.maps.own_folder / f"map{number}.map").write_text(uneven)
    os.utime(store.maps.own_folder, (0, 0))  # a folder that has only just changed is listed again
    context = context_of(store, Settings(cup=True, rounds=99))
    series = Series.start(context, context.settings)
    times = []
    maps = set()
    for _ in range(DEALS):
        series.match.round.forfeit(0)
        series.match.round.stop()
        began = time.perf_counter()
        series.next_round()
        times.append(1000 * (time.perf_counter() - began))
        maps.add(series.match.arena.map.name)
    yield Figure.within(f"Slowest deal from {10 * MAPS:,} maps, ms", max(times), 0, 50)
    # The control: dealing the same cards again would be quick.
    yield Figure.within("  different maps dealt", len(maps), DEALS, DEALS)
