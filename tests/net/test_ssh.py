"""Guests by ssh, with OpenSSH's own client, over loopback."""

import json
import os
import re
import shutil
import signal
import socket
import stat
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from snakeduel.app.ssh_server import names_in
from snakeduel.net.reception import MOST_WAITING_FROM_ONE_ADDRESS
from snakeduel.storage.store import DiskStore
from tests.support.terminal import DOWN, ENTER, ESCAPE, PATIENCE, UP, is_running, wait_until

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="it needs OpenSSH's client")
HOST = "host", "--bind", "127.0.0.1", "--port", 0, "--code", "abcd", "--name", "Ann"


class Client:
    """OpenSSH's programs, set up for one port and none of the user's own settings."""

    def __init__(self, port, folder):
        self.port, self._folder = port, folder
        self.options = [
            *("-F", os.devnull),
            f"-oPort={port}",
            f"-oUserKnownHostsFile={folder / 'known'}",
            "-oStrictHostKeyChecking=no",
            "-oPubkeyAuthentication=no",
        ]

    def environment(self, code="abcd"):
        typist = self._folder / "typist"
        typist.write_text('#!/bin/sh\necho "$CODE"\n')
        typist.chmod(0o700)
        return {"SSH_ASKPASS": str(typist), "SSH_ASKPASS_REQUIRE": "force", "CODE": code}

    def run(self, program, *words, code="abcd"):
        return subprocess.run(
            [program, *self.options, *map(str, words)],
            env=os.environ | self.environment(code),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )


class Party(Client):
    def __init__(self, launch, folder):
        match = "--map", "pocket", "--tick", 20, "--countdown", 2, "--rounds", 1
        self._launch = launch
        self.host = launch(*HOST, "--ssh", 0, *match).expect("SHA256:", "Start")
        port = self.host.until(lambda: re.search(r"-p (\d+) NAME@", self.host.text))[1]
        super().__init__(int(port), folder)

    def join(self, name, *words, term="xterm-256color", **options):
        environment = self.environment() | {"TERM": term}
        words = *self.options, *words, "-l", name, "127.0.0.1"
        return self._launch(*words, program=("ssh",), env=environment, **options)


@pytest.fixture
def party(launch, tmp_path):
    return Party(launch, tmp_path)


def descendants(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for path in lists for child in path.read_text().split()]
    return children + [further for child in children for further in descendants(child)]


def test_a_guest_plays_resizes_and_gets_the_terminal_back(party):
    host, guest = party.host, party.join("Bo")
    guest.expect("Lobby", "You are Bo").send(ENTER)
    assert "keeps a copy" not in guest.text
    host.until(lambda: re.search(r"Bo .*none +ready", host.text))
    host.send(ENTER)
    guest.expect("Round 1").send("s")
    guest.expect("Ann wins the match", "Bo hit a wall").resize(120, 36)
    guest.until(lambda: "Waiting for the host" in "".join(guest.text.split("\n")[24:]))
    host.quit()
    guest.finish()
    assert guest.restored


def test_two_people_drop_out_and_come_back(party):
    host, guest = party.host, party.join("Bo+Cy").expect("Lobby")
    host.expect("Bo and Cy joined").send(ENTER).expect("Not ready").send(ENTER + " ")
    host.expect("Paused")
    guest.process.kill()
    host.expect("Bo and Cy left")
    party.join("Bo+Cy").expect("Bo and Cy came back")


def test_someone_whose_link_went_silent_gets_their_seat_back_at_once(party):
    host, frozen = party.host, party.join("Bo").expect("Lobby")
    host.expect("Bo joined").send(ENTER).expect("Not ready").send(ENTER + " ").expect("Paused")
    frozen.process.send_signal(signal.SIGSTOP)
    assert "Bo 2" not in party.join("bo").expect("Bo came back").text


def test_a_namesake_at_the_same_address_does_not_push_a_live_guest_out(party):
    first = party.join("Bo").expect("Lobby")
    party.join("Bo").expect("You are Bo 2")
    first.expect("Bo 2 joined", "You are Bo ")


def test_leaving_ends_the_connection_and_no_key_writes_a_file(party, home):
    guest = party.join("Bo").expect("Lobby")
    before = set(home.rglob("*"))
    guest.send("\x1a").pump(0.5)  # there is no shell to be suspended to
    guest.send("kmq" + ENTER).expect("Enter not ready").send(ESCAPE)
    assert guest.finish() == 0 and guest.restored
    assert set(home.rglob("*")) == before and b"Gauntlet" not in guest.output


def test_a_guest_who_is_sent_away_gets_the_reason_and_a_failing_status(party):
    guest = party.join("Bo").expect("Lobby")
    party.host.expect("Bo joined").send(DOWN * 2 + ENTER).expect("Remove").send(DOWN + ENTER)
    assert guest.finish() == 1 and b"you were removed" in guest.output and guest.restored


def test_there_is_no_command_file_transfer_or_forwarding(party, tmp_path):
    made, private = tmp_path / "made", tmp_path / "private"
    private.write_text("private")
    with socket.create_server(("127.0.0.1", 0)) as service:
        place = f"127.0.0.1:{service.getsockname()[1]}"
        forward = "-N", "-oExitOnForwardFailure=yes", "-R", f"0:{place}"
        for refusal, *words in [
            ("exec request failed", "ssh", "127.0.0.1", "touch", made),
            ("exec request failed", "ssh", "-tt", "127.0.0.1", "touch", made),
            ("shell request failed", "ssh", "-T", "127.0.0.1"),
            ("subsystem request failed", "sftp", f"127.0.0.1:{private}", made),
            ("exec request failed", "scp", "-O", f"127.0.0.1:{private}", made),
            ("open failed", "ssh", "-W", place, "127.0.0.1"),
            ("forwarding failed", "ssh", *forward, "127.0.0.1"),
        ]:
            done = party.run(*words)
            assert done.returncode and refusal in done.stderr, (words, done.stderr)
    assert not made.exists()


def test_wrong_codes_run_out(party):
    done = party.run("ssh", "-oNumberOfPasswordPrompts=9", "127.0.0.1", code="wrong")
    assert done.returncode == 255 and done.stderr.count("please try again") == 3


def test_connections_that_wait_are_limited(party):
    def greeting():
        waiting.append(socket.create_connection(("127.0.0.1", party.port), PATIENCE))
        return waiting[-1].recv(4)

    waiting = []
    greetings = [greeting() for _ in range(MOST_WAITING_FROM_ONE_ADDRESS + 1)]
    for connection in waiting:
        connection.close()
    assert greetings == [b"SSH-"] * MOST_WAITING_FROM_ONE_ADDRESS + [b""]


@contextmanager
def impatient_server(limit, folder):
    """Run the server alone, with one of its time limits cut to nothing much."""
    script = f"from snakeduel.app import ssh_server as s; s.{limit} = 0.1; s.main()"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        descriptor, pipe = listener.fileno(), subprocess.PIPE
        orders = {"listener": descriptor, "key": str(folder / "key"), "code": "ABCD", "game": ""}
        words = sys.executable, "-c", script
        with subprocess.Popen(words, stdin=pipe, stdout=pipe, pass_fds=[descriptor]) as server:
            os.write(server.stdin.fileno(), json.dumps(orders).encode() + b"\n")
            assert b"fingerprint" in server.stdout.readline()
            yield listener.getsockname()[1]


def test_a_connection_that_never_logs_in_is_closed(tmp_path):
    with (
        impatient_server("LOGIN_SECONDS", tmp_path) as port,
        socket.create_connection(("127.0.0.1", port), PATIENCE) as connection,
    ):
        assert connection.makefile("rb").read().startswith(b"SSH-")


def test_a_login_that_opens_no_terminal_is_closed(tmp_path):
    with impatient_server("GREETING_SECONDS", tmp_path) as port:
        done = Client(port, tmp_path).run("ssh", "-v", "-N", "127.0.0.1")
    assert done.returncode == 255 and "Authenticated" in done.stderr


def test_a_strange_name_terminal_and_size_stay_harmless(party):
    party.join("B\x9b2Jo").expect("Prohibited character")
    guest = party.join("Bo" * 300, term="../../etc/passwd", size=(500, 160)).expect("Lobby")
    assert "Bo" * 20 not in party.host.expect("BoBo", "joined").text
    assert "Esc leave" in "".join(guest.expect("Esc leave").text.split("\n")[24:150])


def test_the_key_is_private_lasts_and_is_the_one_shown(party, launch, tmp_path):
    assert stat.S_IMODE(DiskStore().ssh_key_path.stat().st_mode) == 0o600
    fingerprint = re.search(r"SHA256:\S+", party.host.text)[0]
    assert fingerprint in party.run("ssh", "-v", "-T", "127.0.0.1").stderr
    assert fingerprint in Party(launch, tmp_path).host.text


def test_a_damaged_key_is_named_and_kept(launch):
    path = DiskStore().ssh_key_path
    path.parent.mkdir(parents=True)
    path.write_text("nonsense")
    host = launch(*HOST, "--ssh", 0, size=(200, 24)).expect("ssh_host_key is not an ssh key")
    host.until(lambda: "NAME@" not in host.text)
    assert path.read_text() == "nonsense"


def test_the_lobby_says_when_the_server_has_died_and_can_start_another(party):
    host = party.host
    for pid in descendants(host.process.pid):
        if b"ssh_server" in Path(f"/proc/{pid}/cmdline").read_bytes():
            os.kill(pid, signal.SIGKILL)
    host.expect("Guests by ssh are off").until(lambda: "NAME@" not in host.text)
    host.send(UP + ENTER).expect("NAME@", "SHA256:")


def test_no_process_outlives_a_killed_game(party):
    guest = party.join("Bo").expect("Lobby")
    processes = descendants(party.host.process.pid)
    assert len(processes) >= 3  # mDNS, the ssh server and the guest's screens
    party.host.process.kill()
    guest.finish()
    wait_until(lambda: not any(map(is_running, processes)))
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", party.port))


def test_a_login_name_gives_up_to_four_people():
    assert names_in("Ann+Bo,Cy+\x1b+Ed") == ["Ann", "Bo", "Cy", "Guest"]
