"""The CPU that text takes, beside release 1.1 from this repository's history."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.running import LANES, SETTINGS, Running

RELEASE = "8534e0c"
SECONDS = 15
RUNS = 5
ROOT = Path(__file__).parents[1]


def _cpu_percent(folder: Path, size: tuple[int, int]) -> float:
    script = (
        f"import sys; sys.path.insert(0, {str(folder)!r}); import snakeduel.cli.main as m; m.main()"
    )
    files = {"lanes.map": LANES, SETTINGS: 'map = "lanes.map"\ncountdown = 1'}
    with Running([sys.executable, "-c", script, "play"], files, size) as game:
        game.read_for(4)
        before = game.usage()[0]
        game.read_for(SECONDS)
        return 100 * (game.usage()[0] - before) / SECONDS


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as old, ThreadPoolExecutor() as pool:
        archive = subprocess.check_output(
            ["git", "archive", RELEASE, "snakeduel", "maps"], cwd=ROOT
        )
        subprocess.run(["tar", "-xC", old], input=archive, check=True)
        for size in (80, 24), (120, 36), (160, 48):
            # Both run at once, so that they meet the same noise.
            runs = [[*pool.map(_cpu_percent, (ROOT, Path(old)), (size, size))] for _ in range(RUNS)]
            costs = sorted(runs, key=lambda pair: pair[0] / pair[1])[RUNS // 2]
            yield Figure.ratio("{}x{}: CPU for text, %".format(*size), *costs, RELEASE, most=0.7)
