"""Real hosts and guests, on ptys, over loopback."""

import re
import signal
import socket
from contextlib import closing
from unittest.mock import Mock

import ifaddr
import pytest

from snakeduel.errors import UserError
from snakeduel.net.sockets import address_of, split_address
from tests.support.relay import Relay
from tests.support.terminal import ENTER, ESCAPE


@pytest.fixture
def hosted(launch):
    match = "--map", "pocket", "--tick", 20, "--countdown", 2, "--rounds", 1
    host = launch("host", "--bind", "127.0.0.1", "--port", 0, "--name", "Ann", *match)
    address, code = host.find(r"at (\S+) with the code (\w{5})").groups()
    return host, address, code


def test_host_and_guest_play_to_the_same_result(launch, hosted):
    host, address, code = hosted
    guest = launch("join", address, "--code", code.lower(), "--name", "Bo")
    guest.expect("Lobby", "not ready", "Esc leave").send(ENTER)
    host.find(r"Bo .*none +ready")
    host.send(ENTER)
    guest.expect("Warm-up")
    host.send(ENTER)
    guest.expect("Round 1").send("s")
    for terminal in (host, guest):
        terminal.expect("1  Ann", "Bo hit a wall")
    host.expect("Rematch")
    guest.expect("Waiting for the host")

    host.quit()
    assert guest.finish() == 0
    assert guest.restored and "the host has closed the game" in guest.text


@pytest.mark.long
def test_join_asks_for_a_code_that_was_not_given(launch, hosted):
    host, address, code = hosted
    guest = launch("join", address, "--name", "Bo", "--name", "Cy").expect(f"Code for {address}")
    guest.send(code + ENTER).expect("Lobby", "Esc leave")
    host.expect("Bo and Cy joined")
    assert launch("join").expect("Type an address").send(ESCAPE).finish() == 0


@pytest.mark.long
def test_joining_from_the_menu_and_a_host_that_vanishes(launch, hosted):
    host, address, code = hosted
    guest = launch().choose("Join a game")
    guest.choose("Type an address").expect("Enter accept").send(f"{address}\r").expect("Code for")
    guest.send("wrong\r").expect("the join code is wrong")
    guest.send(f"{code}\r").expect("Your name")
    guest.send("Bo\r").expect("Lobby", "You are Bo, in orange", "Esc leave")
    host.process.kill()
    guest.expect("Join a game", "the connection to the host was lost")


@pytest.mark.long
def test_a_frozen_guest_gets_the_seat_back_and_a_bot_can_have_it_meanwhile(launch, hosted):
    host, address, code = hosted
    frozen = launch("join", address, "--code", code, "--name", "Bo").expect("Lobby", "Esc leave")
    host.expect("Bo joined").send(ENTER).expect("Not ready").send("y\r ").expect("Paused")
    frozen.process.send_signal(signal.SIGSTOP)
    again = launch("join", address, "--code", code, "--name", "bo")
    for terminal in (again, host):
        terminal.expect("Bo came back")
    again.process.kill()
    host.expect("Bo left").send(" ").expect("Round 1 is waiting").choose(
        "Seat a bot", on="is waiting"
    )
    host.expect("1  Normal bot")


def test_the_lobby_shows_the_address_of_a_real_network_on_a_mac(monkeypatch):
    ips = {"lo0": "127.0.0.1", "bridge0": "10.9.9.1", "en5": "169.254.3.4", "en0": "192.168.1.20"}
    ipv6 = ifaddr.IP(("fe80::1", 0, 4), 64, "")
    adapters = [ifaddr.Adapter(n, n, [ipv6, ifaddr.IP(ip, 24, n)]) for n, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert address_of(Mock(getsockname=lambda: ("0.0.0.0", 7654))) == "192.168.1.20"


def test_a_wrong_code_or_address_is_one_line(launch, hosted):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        nobody = f"127.0.0.1:{unused.getsockname()[1]}"
        for address, cause in ((hosted[1], "join code is wrong"), (nobody, "Connection refused")):
            guest = launch("join", address, "--code", "wrong")
            assert guest.finish() == 1
            assert guest.restored and cause in guest.text
    hosted[0].expect("A wrong code from 127.0.0.1")


def test_nothing_listens_unless_someone_hosts(launch, hosted):
    assert hosted[0].has_a_socket
    assert not launch().expect("Esc quit").has_a_socket


def test_addresses():
    assert split_address("box") == ("box", 7654)
    assert split_address("[::1]:99") == ("::1", 99)
    with pytest.raises(UserError, match="not an address"):
        split_address("box:http")


def test_someone_who_records_a_game_finds_no_code_or_name(launch):
    match = "--map", "pocket", "--tick", 20, "--countdown", 0, "--rounds", 1, "--code", "OPENSESAME"
    host = launch("host", "--bind", "127.0.0.1", "--port", 0, "--name", "Annabel", *match)
    port = int(host.find(r"127.0.0.1:(\d+)")[1])
    with closing(Relay(port)) as relay:
        guest = launch("join", relay.address, "--code", "opensesame", "--name", "Boadicea")
        guest.expect("Lobby", "Annabel", "Esc leave").send(ENTER)
        host.find(r"Boadicea .*none +ready")
        host.send(ENTER)
        guest.expect("Waiting for the host")
    recorded = b"".join(relay.recorded).lower()
    assert len(recorded) > 5000
    assert not re.search(b"opensesame|annabel|boadicea|pocket|ready", recorded)
