import gc
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.effort import examples

settings.register_profile(
    "steady",
    max_examples=examples(100),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("steady")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Many tests wait for a real game's clock, so one worker a core would leave it half idle."""
    return min(12, 2 * (os.cpu_count() or 1))


def pytest_collection_finish():
    """The collector would otherwise scan every module again and again, as it does in the game."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(autouse=True, scope="session")
def children():
    """What a test starts gets Ctrl-C as it would in a terminal, and never outlives the tests."""
    # A script's background job ignores these, and so would all that it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    mark = f"STARTED_BY_TEST_{os.urandom(8).hex()}"
    script = Path(__file__).with_name("support") / "reaper.py"
    words = [sys.executable, "-IS", script, mark]
    with subprocess.Popen(words, stdin=subprocess.PIPE, start_new_session=True):
        os.environ[mark] = "1"
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty home, no other games, no desktop and no sound."""
    home = tmp_path / "home"
    home.mkdir()
    for name in (
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "NO_COLOR",
        "COLORTERM",
        "LC_ALL",
        "LC_CTYPE",
        "TMUX",
        "STY",
    ):
        monkeypatch.delenv(name, raising=False)
    for name, value in {
        "HOME": home,
        "XDG_CONFIG_HOME": home / "config",
        "XDG_DATA_HOME": home / "data",
        "XDG_DATA_DIRS": home / "shared",
        "SDL_AUDIODRIVER": "none",
        "LANG": "C.UTF-8",
        "SNAKEDUEL_MDNS": "127.0.0.1",
    }.items():
        monkeypatch.setenv(name, str(value))
    return home


@pytest.fixture
def command(capsys):
    """Run a command line in this process, and return its status, stdout and stderr."""
    from snakeduel.cli.main import main

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as leaving:
            status = leaving.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def launch():
    """Start the real program on a pty."""
    from tests.support.terminal import Terminal

    started = []

    def start(*words, **options):
        started.append(Terminal(*words, **options))
        return started[-1]

    yield start
    for terminal in started:
        terminal.kill()
