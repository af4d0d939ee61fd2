"""What macOS does differently, simulated. Its sockets are in net/test_processes.py."""

import json
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import termios
from unittest.mock import Mock

import pytest

from snakeduel.bots.contests import workers
from snakeduel.net.sockets import Notes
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
    guest.expect("Lobby", "Esc leave").send(ENTER)
    host.expect("Bo joined")


# Each write takes 1,024 bytes, as a pty does there. A stop of the timer is noted with a zero byte.
IN_PARTS = """
import os, select, signal, sys
from snakeduel.cli.main import main
write, set_timer = os.write, signal.setitimer
def write_a_part(descriptor, data):
    select.select((), [descriptor], ())
    return write(descriptor, data[:1024])
def note_a_stop(kind, seconds, *period):
    if not seconds:
        write(1, b"\\0")
    return set_timer(kind, seconds, *period)
os.write, signal.setitimer = write_a_part, note_a_stop
sys.exit(main())
"""


def test_frames_that_are_written_in_parts_do_not_stop_the_timer(launch):
    words = "play", "--mode", "party", "--map", "torus", "--countdown", 0, "--pictures", "sixel"
    game = launch(*words, script=IN_PARTS, size=(120, 36)).expect("Space pause")
    start = len(game.output)
    game.until(lambda: len(game.output) > start + 30_000)
    assert b"\0" not in game.output[start:]
    game.send(" ").expect("Paused").until(lambda: b"\0" in game.output[start:])


def test_a_socket_stays_open_until_it_has_arrived_and_a_dead_peer_is_no_error(monkeypatch):
    sender, receiver = map(Notes, socket.socketpair(type=socket.SOCK_DGRAM))
    near, far = socket.socketpair()
    with sender.link, receiver.link, near:
        near.setblocking(False)
        with far:
            sender.send({}, far)
        receiver.receive()[1].close()
        with pytest.raises(BlockingIOError):
            near.recv(1)
        assert sender.receive() == ({}, None) and near.recv(1) == b""
        monkeypatch.setattr(socket, "recv_fds", Mock(side_effect=ConnectionResetError))
        assert sender.receive() == ({}, None)


def test_sending_a_socket_does_not_make_it_block_for_a_quick_receiver(monkeypatch):
    sender, receiver = map(Notes, socket.socketpair(type=socket.SOCK_DGRAM))
    send, arrived = socket.send_fds, []

    def send_and_be_overtaken(link, *message):
        send(link, *message)
        if link is sender.link:
            arrived.append(receiver.receive()[1])

    monkeypatch.setattr(socket, "send_fds", send_and_be_overtaken)
    with sender.link, receiver.link, socket.socket() as enclosed:
        sender.send({}, enclosed)
        sender.give_up()
    with arrived[0]:
        assert not os.get_blocking(arrived[0].fileno())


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
