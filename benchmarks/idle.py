"""CPU, bytes and wake-ups beside nsnake, with nobody steering."""

import select
import shutil
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.figure import Figure
from benchmarks.running import LANES, SETTINGS, SNAKEDUEL, Running

RUNS, SECONDS = 5, 12  # soon after this, a growing snake meets its own tail
TICKS = 10 * SECONDS
DEMO_SECONDS = 31
# CPU beside nsnake's, and bytes a tick. No player can feel these, so they only guard what we have.
TARGETS = {(80, 24): (1.5, 150), (160, 48): (1.5, 500)}
OUR_FILES = {"lanes.map": LANES, SETTINGS: 'map = "lanes.map"\ncountdown = 1'}
PEER_FILES = {".local/share/nsnake/settings.ini": "[game]\nstarting_speed=8\nteleport=1\n"}


def _watch(games: list[Running], seconds: float) -> list[tuple[float, int, int, int]]:
    """Return each game's CPU in percent, bytes, writes and wake-ups. All meet the same noise."""
    before = [game.usage() for game in games]
    output = {game: list[bytes]() for game in games}
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        ready = select.select([game.terminal for game in games], (), (), left)[0]
        for game in games:
            output[game] += [game.read()] if game.terminal in ready else []
    return [
        (100 * (cpu - old_cpu) / seconds, sum(map(len, writes)), len(writes), runs - old_runs)
        for (old_cpu, old_runs), (cpu, runs), writes in zip(
            before, map(Running.usage, games), output.values(), strict=True
        )
    ]


def _in_play(nsnake: str, size: tuple[int, int]) -> list[tuple[float, int, int, int]]:
    with Running(SNAKEDUEL, OUR_FILES, size) as game, Running([nsnake], PEER_FILES, size) as peer:
        game.until(b"Esc quit")
        peer.until(b"Quit")
        game.send(b"\r\r")  # the second one skips the warm-up
        peer.send(b"\r")
        _watch([game, peer], 2.5)
        return _watch([game, peer], SECONDS)


def measure() -> Iterator[Figure]:
    if not (nsnake := shutil.which("nsnake") or shutil.which("/usr/games/nsnake")):
        yield Figure("CPU beside nsnake", 0, target="install nsnake", met=False)
        return
    for size, (most_cpu, most_bytes) in TARGETS.items():
        runs = [_in_play(nsnake, size) for _ in range(RUNS)]
        where = "{}x{}".format(*size)
        ours, theirs = ([*map(median, zip(*each, strict=True))] for each in zip(*runs, strict=True))
        yield Figure.ratio(f"{where}: CPU, %", ours[0], theirs[0], "nsnake, one snake", most_cpu)
        written = ours[1] / TICKS
        target = f"at most {most_bytes}"
        is_met = written <= most_bytes
        yield Figure(f"{where}: bytes a tick", written, theirs[1] / TICKS, "nsnake", target, is_met)
        # The control: a game that drew less often would be cheaper.
        yield Figure.within(f"{where}: frames a tick", ours[2] / TICKS, 0.98, 1.02)
    with Running(SNAKEDUEL, OUR_FILES) as game, Running([nsnake], PEER_FILES) as peer:
        _watch([game, peer], DEMO_SECONDS + 2)
        woken, their_woken = (costs[3] / 3 for costs in _watch([game, peer], 3))
    yield Figure("Wake-ups a second in a still menu", woken, their_woken, "nsnake", "0", not woken)
