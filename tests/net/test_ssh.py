"""Guests by ssh, with OpenSSH's own client, over loopback."""

import os
import re
import shutil
import signal
import socket
import stat

import pytest

from snakeduel.net.terminal import names_in
from snakeduel.storage.store import DiskStore
from tests.support.ssh import Client
from tests.support.terminal import DOWN, ENTER, ESCAPE, UP, is_running, proc, wait_until

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="it needs OpenSSH's client")
HOST = "host", "--bind", "127.0.0.1", "--port", 0, "--code", "abcd", "--name", "Ann"


@pytest.fixture
def party(launch, tmp_path):
    match = "--map", "pocket", "--tick", 20, "--countdown", 2, "--rounds", 1
    return Client(launch(*HOST, "--ssh", 0, *match), launch, tmp_path)


def descendants(pid):
    lists = proc(f"{pid}/task").glob("*/children")
    children = [int(child) for path in lists for child in path.read_text().split()]
    return children + [further for child in children for further in descendants(child)]


def test_a_guest_plays_resizes_and_gets_the_terminal_back(party):
    host, guest = party.host, party.join("Bo")
    guest.expect("Lobby", "You are Bo", "Esc leave").send(ENTER)
    assert "keeps a copy" not in guest.text
    host.find(r"Bo .*none +ready")
    host.send(ENTER).send(ENTER)
    guest.expect("Round 1").send("s")
    guest.expect("1  Ann", "Bo hit a wall").resize(120, 36)
    guest.expect(re.compile(r"\A(.*\n){24,}.*Waiting for the host"))
    host.quit()
    guest.finish()
    assert guest.restored


def test_two_people_drop_out_and_come_back(party):
    host, guest = party.host, party.join("Bo+Cy").expect("Lobby", "Esc leave")
    host.expect("Bo and Cy joined").send(ENTER).expect("Not ready").send("y ")
    host.expect("Paused")
    guest.process.kill()
    host.expect("Bo and Cy left")
    party.join("Bo+Cy").expect("Bo and Cy came back")


def test_someone_whose_link_went_silent_gets_their_seat_back_at_once(party):
    host, frozen = party.host, party.join("Bo").expect("Lobby", "Esc leave")
    host.expect("Bo joined").send(ENTER).expect("Not ready").send("y ").expect("Paused")
    frozen.process.send_signal(signal.SIGSTOP)
    assert "Bo 2" not in party.join("bo").expect("Bo came back").text


def test_a_namesake_at_the_same_address_does_not_push_a_live_guest_out(party):
    first = party.join("Bo").expect("Lobby", "Esc leave")
    party.join("Bo").expect("You are Bo 2")
    first.expect("Bo 2 joined", "You are Bo,")


def test_leaving_ends_the_connection_and_no_key_writes_a_file(party, home):
    guest = party.join("Bo").expect("Lobby", "Esc leave")
    before = set(home.rglob("*"))
    guest.send("\x1a")  # there is no shell to be suspended to
    guest.send("kmq").delivered().send(ENTER).expect("Enter not ready").send(ESCAPE)
    assert guest.finish() == 0 and guest.restored
    assert set(home.rglob("*")) == before and b"Gauntlet" not in guest.output


def test_a_guest_who_is_sent_away_gets_the_reason_and_a_failing_status(party):
    guest = party.join("Bo").expect("Lobby", "Esc leave")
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


def test_a_strange_name_terminal_and_size_stay_harmless(party):
    assert b"\x9b2J" not in party.join("B\x9b2Jo").expect("You are B2Jo").output
    party.join("Cy+דן+🐍").expect("Lobby", "דן", "Esc leave")
    guest = party.join("Bo" * 300, term="../../etc/passwd", size=(500, 160)).expect(
        "Lobby", "Esc leave"
    )
    assert "Bo" * 20 not in party.host.expect("BoBo", "joined").text
    assert "Esc leave" in "".join(guest.expect("Esc leave").text.split("\n")[24:150])


def test_the_key_is_private_lasts_and_is_the_one_shown(party, launch):
    assert stat.S_IMODE(DiskStore().ssh_key_path.stat().st_mode) == 0o600
    fingerprint = re.search(r"SHA256:\S+", party.host.text)[0]
    assert fingerprint in party.run("ssh", "-v", "-T", "127.0.0.1").stderr
    launch(*HOST, "--ssh", 0).expect(fingerprint)


def test_a_damaged_key_is_named_and_kept(launch):
    path = DiskStore().ssh_key_path
    path.parent.mkdir(parents=True)
    path.write_text("nonsense")
    host = launch(*HOST, "--ssh", 0, size=(200, 24)).expect("ssh_host_key is not an ssh key")
    host.expect(gone="NAME@")
    assert path.read_text() == "nonsense"


def test_the_lobby_says_when_the_server_has_died(party):
    for pid in descendants(party.host.process.pid):
        if b"server_process" in proc(f"{pid}/cmdline").read_bytes():
            os.kill(pid, signal.SIGKILL)
    party.host.expect("The server has stopped").expect(gone="NAME@")


def test_turning_ssh_off_sends_its_guests_home_and_closes_the_port(party):
    guest = party.join("Bo").expect("Lobby", "Esc leave")
    party.host.expect("Bo joined").send(UP + ENTER + "y").expect("Bo left")
    guest.finish()
    assert guest.restored
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", party.port))


def test_a_client_without_a_terminal_is_told_that_it_needs_one(party):
    done = party.run("ssh", "-T", "127.0.0.1")
    assert done.returncode == 1 and "needs a terminal" in done.stdout


def test_no_process_outlives_a_killed_game(party):
    guest = party.join("Bo").expect("Lobby", "Esc leave")
    processes = descendants(party.host.process.pid)
    assert len(processes) >= 3  # mDNS, the ssh server and the guest's screens
    party.host.process.kill()
    guest.finish()
    wait_until(lambda: not any(map(is_running, processes)))
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", party.port))


def test_a_login_name_gives_up_to_four_people():
    assert names_in("Ann+Bo,Cy+\x1b+Ed") == ["Ann", "Bo", "Cy", ""]  # which the host calls Guest
