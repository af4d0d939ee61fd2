import os
import signal
import threading

import pytest

from snakeduel.app.ticker import Ticker
from snakeduel.devices.speaker import Speaker
from snakeduel.view.cues import Cue
from tests.support.terminal import proc


@pytest.fixture
def clock():
    """A ticker that is wired to SIGALRM, its ticks, and the keys that are waiting."""
    ticks, keys = [], []
    ticker = Ticker(ticks.append, lambda: bool(keys))
    previous = signal.signal(signal.SIGALRM, ticker.on_alarm)
    yield ticker, ticks, keys
    ticker.run_at(None)
    signal.signal(signal.SIGALRM, previous)


def wait_for_alarm(ticker):
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    previous = signal.set_wakeup_fd(writer)
    try:
        ticker.wait([reader], (), None)
    finally:
        signal.set_wakeup_fd(previous)
        os.close(reader)
        os.close(writer)


def test_the_handler_itself_advances_the_game_while_the_main_thread_waits(clock):
    ticker, ticks, _ = clock
    ticker.run_at(5)
    while not ticks:
        wait_for_alarm(ticker)
    assert ticks == [5]


def test_a_waiting_key_is_read_before_the_tick(clock):
    ticker, ticks, keys = clock
    keys.append("w")
    ticker.run_at(1)
    for _ in range(3):
        wait_for_alarm(ticker)
    assert ticks == []
    ticker.catch_up()
    ticker.catch_up()
    assert ticks == [1]


def test_a_tick_that_was_on_its_way_does_not_outlive_a_pause(clock):
    ticker, ticks, _ = clock
    ticker.run_at(60_000)
    signal.raise_signal(signal.SIGALRM)
    ticker.run_at(None)
    signal.raise_signal(signal.SIGALRM)
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)
    ticker.run_at(60_000)
    ticker.catch_up()
    assert ticks == []


def test_the_guard_holds_while_sdl_has_a_thread(clock, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    ticker, ticks, _ = clock
    speaker, before = Speaker(), set(os.listdir(proc("self/task")))
    assert speaker.open()
    try:
        assert set(os.listdir(proc("self/task"))) - before
        stop = threading.Event()
        bystander = threading.Thread(target=stop.wait)  # SDL masks signals in some of its own
        bystander.start()
        ticker.run_at(1)
        for _ in range(200):
            speaker.play(Cue.EAT, 50)
            signal.pthread_kill(bystander.ident, signal.SIGALRM)
            stop.wait(0.0005)
            assert ticks == []
            ticker.catch_up()
            ticks.clear()
        signal.raise_signal(signal.SIGALRM)
        ticker.catch_up()
        assert ticks == [1]
    finally:
        stop.set()
        speaker.close()
