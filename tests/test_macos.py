"""What macOS does differently, simulated. Its sockets are in net/test_processes.py."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import termios

from snakeduel.bots.contests import workers
from tests.support.terminal import ENTER

# No call that only Linux has, the Library folder, and workers that start afresh.
ON_A_MAC = """
import multiprocessing, os, select, signal, socket, sys
for module, names in {
    os: "sched_getaffinity pipe2 eventfd pidfd_open memfd_create fdatasync waitid posix_fallocate",
    select: "epoll poll",
    signal: "sigtimedwait sigwaitinfo pidfd_send_signal",
    socket: "TCP_KEEPIDLE TCP_USER_TIMEOUT SOCK_NONBLOCK SOCK_CLOEXEC MSG_NOSIGNAL",
}.items():
    for name in names.split():
        vars(module).pop(name, None)
multiprocessing.set_start_method("spawn")
for name in "XDG_CONFIG_HOME", "XDG_DATA_HOME":
    del os.environ[name]
sys.platform = "darwin"
import platformdirs
sys.platform = "linux"
from snakeduel.cli.main import main
sys.exit(main())
"""
QUICK = "--mode", "solo", "--map", "pocket", "--tick", 20, "--countdown", 0


def test_a_match_is_played_and_stored_in_the_library_folder(launch, home):
    game = (
        launch("play", *QUICK, script=ON_A_MAC).expect("hit a wall").send("m").expect("Sound off")
    )
    assert game.quit() == 130 and game.restored
    stored = {path.name for path in (home / "Library/Application Support/snakeduel").iterdir()}
    assert stored >= {"settings.toml", "scores.sqlite", "replays"}


def test_a_mac_hosts_a_mac(launch):
    host = launch("host", "--bind", "127.0.0.1", "--port", 0, "--code", "abcd", script=ON_A_MAC)
    address = host.find(r"127\.0\.0\.1:\d+")[0]
    guest = launch("join", address, "--code", "abcd", "--name", "Bo", script=ON_A_MAC)
    guest.expect("Lobby").send(ENTER)
    host.expect("Bo joined")


def test_ctrl_y_and_ctrl_o_are_not_left_to_the_kernel(launch):
    """On BSD they suspend the game and discard its output, while IEXTEN is on."""
    game = launch().expect("► Play")
    local_modes = termios.tcgetattr(game.slave)[3]
    assert game.modes_before[3] & termios.IEXTEN and not local_modes & termios.IEXTEN


def test_the_letter_that_terminal_app_prints_for_a_question_is_wiped(launch):
    game = launch().expect("► Play")
    game.pump(0.05)
    right = game.text
    assert b"$p" in game.output
    game.screen.reset()
    game.show(game.output.replace(b"\x1b[?2026$p", b"p"))
    assert game.text == right


def test_a_contest_runs_on_workers_that_start_afresh():
    words = [
        "tournament",
        "easy",
        "normal",
        "--games",
        "2",
        "--map",
        "pocket",
        "--seed",
        "1",
        "--json",
    ]
    done = subprocess.run([sys.executable, "-c", ON_A_MAC, *words], capture_output=True, check=True)
    assert len(json.loads(done.stdout)["games"]) == 2


def test_ctrl_c_as_a_worker_starts_afresh_is_left_to_the_parent(monkeypatch):
    monkeypatch.setattr(workers, "multiprocessing", multiprocessing.get_context("spawn"))
    worker = workers._Worker(fixture=None)
    try:
        os.kill(worker._process.pid, signal.SIGINT)
        worker._process.join()
        assert worker._process.exitcode == 1, "it lived to refuse the fixture"
    finally:
        worker.stop()
