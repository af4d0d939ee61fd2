"""From a steering key to the first output that answers it, beside nsnake.

nsnake shows a turn on its next tick. Each key is sent at a random moment between two of our ticks,
and only output before the next tick counts as an answer, so a tick cannot pass for one.
"""

import shutil
import time
from collections.abc import Iterator
from itertools import cycle
from math import inf
from random import Random
from statistics import median

from benchmarks.figure import Figure
from benchmarks.idle import PEER_FILES
from benchmarks.running import LANES, SETTINGS, SNAKEDUEL, UNENDING, Running

KEYS = 60
TICK = 0.1
# A staircase, so that neither game's snake ever meets itself.
TURNS = (b"s", b"d")
REVERSALS = (b"a",)
PEERS_TURNS = b"\x1bOB", b"\x1bOC"


def _after_a_frame(game: Running) -> None:
    while game.read(0):
        pass
    game.read()
    while game.read(0.005):
        pass


def _answer_ms(game: Running, keys: tuple[bytes, ...], waits_for_a_tick: bool) -> list[float]:
    """Return the time of each key's answer, which is infinite if it had none."""
    rng = Random(1)
    times = []
    for _, key in zip(range(KEYS), cycle(keys)):
        _after_a_frame(game)
        ticked_at = time.monotonic()
        time.sleep(rng.uniform(0, 0.9 * TICK if waits_for_a_tick else 0.7 * TICK))
        sent_at = time.monotonic()
        game.send(key)
        patience = 1 if waits_for_a_tick else ticked_at + 0.85 * TICK - sent_at
        is_answered = game.read(patience)
        times.append(1000 * (time.monotonic() - sent_at) if is_answered else inf)
    return times


def _ours(keys: tuple[bytes, ...], pictures: str = "") -> list[float]:
    words = [*SNAKEDUEL, "play", "--map", "lanes.map", "--countdown", 0]
    with Running(words, {"lanes.map": LANES, SETTINGS: UNENDING}, pictures=pictures) as game:
        game.until(b"pause")
        game.read_for(0.5)
        return _answer_ms(game, keys, waits_for_a_tick=False)


def measure() -> Iterator[Figure]:
    if not (nsnake := shutil.which("nsnake") or shutil.which("/usr/games/nsnake")):
        yield Figure("Key to output beside nsnake", 0, target="install nsnake", met=False)
        return
    with Running([nsnake], PEER_FILES) as peer:
        peer.until(b"Quit")
        peer.send(b"\r")
        peer.read_for(0.5)
        theirs = median(_answer_ms(peer, PEERS_TURNS, waits_for_a_tick=True))
    yield Figure.ratio("Key to output in text, ms", median(_ours(TURNS)), theirs, "nsnake", 0.1)
    sixel = median(_ours(TURNS, "sixel"))
    yield Figure.within("Key to output in sixel pictures, ms", sixel, 0, 1000 // 60)
    # The control: a game that wrote something for every key would be just as quick.
    answered = 100 * sum(ms < inf for ms in _ours(REVERSALS)) / KEYS
    yield Figure.within("Dropped keys that were answered, %", answered, 0, 5)
