"""Plays fixtures on several cores. A worker has one game at a time, so a crash loses only one."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait

from snakeduel.bots.contests.referee import Fixture, GameResult, play

ATTEMPTS = 2  # how often a game is tried if its worker dies
Results = Generator[GameResult | Fixture, None, None]


class _Worker:
    """A process, and the game that it has been given."""

    def __init__(self, fixture: Fixture, attempt: int = 1) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_work, args=(far_end,), daemon=True)
        # Ignore Ctrl-C while starting: a spawned worker, as on macOS, would print a traceback if it
        # were interrupted during its imports.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        far_end.close()
        self.give(fixture, attempt)

    def give(self, fixture: Fixture, attempt: int = 1) -> None:
        self.fixture = fixture
        self.attempt = attempt
        with suppress(OSError):  # if it has died, reading will say so
            self.pipe.send(fixture)

    def result(self) -> GameResult | None:
        """Return the game's result, or None if the worker has died."""
        try:
            result: GameResult = self.pipe.recv()
        except (EOFError, OSError):
            return None
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def play_all(schedule: Iterator[Fixture], jobs: int) -> Results:
    """Yield each result as it comes, or the fixture itself if its worker died on every attempt."""
    workers: list[_Worker] = []
    try:
        while True:
            while len(workers) < jobs and (fixture := next(schedule, None)):
                workers.append(_Worker(fixture))
            if not workers:
                return
            ready = wait([worker.pipe for worker in workers])
            for worker in [worker for worker in workers if worker.pipe in ready]:
                result = worker.result()
                if result and (fixture := next(schedule, None)):
                    worker.give(fixture)
                else:
                    worker.stop()
                    workers.remove(worker)
                if not result and worker.attempt < ATTEMPTS:
                    workers.append(_Worker(worker.fixture, worker.attempt + 1))
                else:
                    yield result or worker.fixture
    finally:
        for worker in workers:
            worker.stop()


def with_progress_bar(results: Results, total: int) -> Results:
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # tqdm's monitor thread would be running when the workers fork
    with closing(results):
        yield from tqdm(results, total=total, unit="game", leave=False, disable=None)


def _work(pipe: "Connection[GameResult, Fixture]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends the workers
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(play(pipe.recv()))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
