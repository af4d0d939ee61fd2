"""Real hosts and guests, on ptys, over loopback."""

import re
import socket

import pytest

from snakeduel.errors import UserError
from snakeduel.net.sockets import split_address
from tests.support.terminal import ENTER


@pytest.fixture
def hosted(launch):
    match = "--map", "pocket", "--tick", 20, "--countdown", 2, "--rounds", 1
    host = launch("host", "--bind", "127.0.0.1", "--port", 0, "--name", "Ann", *match)
    address, code = host.until(
        lambda: re.search(r"at (\S+) with the code (\w+)", host.text)
    ).groups()
    return host, address, code


def test_host_and_guest_play_to_the_same_result(launch, hosted):
    host, address, code = hosted
    guest = launch("join", address, "--code", code.lower(), "--name", "Bo")
    guest.expect("Lobby", "not ready").send(ENTER)
    host.until(lambda: re.search("Bo +ready", host.text))
    host.send(ENTER)
    guest.expect("Round 1").send("s")
    for terminal in (host, guest):
        terminal.expect("Ann wins the match", "Bo hit a wall")
    host.expect("Rematch")
    guest.expect("Waiting for the host")

    def look_alike():
        host.pump()
        return host.text.split("\n")[:-1] == guest.text.split("\n")[:-1]

    guest.until(look_alike)
    host.quit()
    assert guest.finish() == 0
    assert guest.restored and "the host has closed the game" in guest.text


def test_joining_from_the_menu_and_a_host_that_vanishes(launch, hosted):
    host, address, code = hosted
    guest = launch().choose("Join a game").expect("Address")
    guest.send(f"\r{address}\r\r{code}\r\r").expect("Lobby")
    host.process.kill()
    guest.expect("Join a game", "lost the host")


def test_a_wrong_code_or_address_is_one_line(launch, hosted):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        nobody = f"127.0.0.1:{unused.getsockname()[1]}"
        for address, cause in ((hosted[1], "join code is wrong"), (nobody, "Connection refused")):
            guest = launch("join", address, "--code", "wrong")
            assert guest.finish() == 1
            assert guest.restored and cause in guest.text


def test_nothing_listens_unless_someone_hosts(launch, hosted):
    assert hosted[0].has_a_socket
    assert not launch().expect("Quit").has_a_socket


def test_addresses():
    assert split_address("box") == ("box", 7654)
    assert split_address("[::1]:99") == ("::1", 99)
    with pytest.raises(UserError, match="not an address"):
        split_address("box:http")
