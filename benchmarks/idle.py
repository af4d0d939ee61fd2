"""CPU, bytes and wake-ups beside nsnake, with nobody steering."""

import shutil
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.figure import Figure
from benchmarks.running import LANES, SETTINGS, SNAKEDUEL, Running

SECONDS = 15  # soon after this, a growing snake meets its own tail
TICKS_A_SECOND = 10
MOST_BYTES = {(80, 24): 160, (160, 48): 600}


class Costs(NamedTuple):
    cpu_percent: float
    bytes_a_tick: float
    wake_ups: float  # a second, in the menu and the pause


def _costs(game: Running, menu: bytes, countdown_seconds: float, demo_seconds: float = 0) -> Costs:
    def over(seconds: float) -> tuple[float, float, float]:
        game.read_for(1)
        before, written, after = game.usage(), len(game.read_for(seconds)), game.usage()
        return (after[0] - before[0]) / seconds, written / seconds, (after[1] - before[1]) / seconds

    game.until(menu)
    game.read_for(demo_seconds)
    in_menu = over(3)[2]
    game.send(b"\r\r" if demo_seconds else b"\r")  # the second one skips the warm-up
    game.read_for(countdown_seconds)
    cpu, written, _ = over(SECONDS)
    game.send(b"p")
    game.until(b"Resume")
    return Costs(100 * cpu, written / TICKS_A_SECOND, (in_menu + over(3)[2]) / 2)


def measure() -> Iterator[Figure]:
    for size, most_bytes in MOST_BYTES.items():
        yield from _measure_at(size, most_bytes)


def _measure_at(size: tuple[int, int], most_bytes: int) -> Iterator[Figure]:
    where = "{}x{}".format(*size)
    files = {"lanes.map": LANES, SETTINGS: 'map = "lanes.map"\ncountdown = 1'}
    with Running(SNAKEDUEL, files, size) as game:
        ours = _costs(game, b"Esc quit", 1, 30)
    cpu, peer = f"{where}: CPU at 10 ticks a second, %", None
    if nsnake := shutil.which("nsnake") or shutil.which("/usr/games/nsnake"):
        files = {".local/share/nsnake/settings.ini": "[game]\nstarting_speed=8\nteleport=1\n"}
        with Running([nsnake], files, size) as game:
            peer = _costs(game, b"Quit", 0)
        yield Figure.ratio(cpu, ours.cpu_percent, peer.cpu_percent, "nsnake, one snake", most=1)
    else:
        yield Figure(cpu, ours.cpu_percent, target="install nsnake", met=False)
    written, woken = ours.bytes_a_tick, ours.wake_ups
    theirs = peer or (None, None, None)
    target, met = f"at most {most_bytes}", written <= most_bytes
    yield Figure(f"{where}: bytes a tick", written, theirs[1], "nsnake", target, met)
    yield Figure(f"{where}: idle wake-ups a second", woken, theirs[2], "nsnake", "0", not woken)
