"""The real server on loopback, with the test in the game's place."""

import asyncio
import hmac
import json
import socket
import threading
from contextlib import asynccontextmanager

import asyncssh
import pytest
from spake2 import SPAKE2_A, SPAKE2_B
from spake2.ed25519_basic import Element
from spake2.parameters.ed25519 import ParamsEd25519

from snakeduel.errors import UserError
from snakeduel.net import client, gate, server, sockets, wire
from snakeduel.net.gate import Caller, Gate
from snakeduel.net.proof import GUEST, HOST, Proof
from snakeduel.net.streams import first_line

CODE = "ABCD"
PRIVATE = {"config": None, "known_hosts": None, "client_keys": None, "agent_path": None}


@asynccontextmanager
async def serving(port_name="game", code=CODE):
    """Yield the port's address, and the game's end of its link to the server."""
    game, link = socket.socketpair(type=socket.SOCK_DGRAM)
    with game, link, sockets.listen("127.0.0.1", 0) as listener:
        running = server.Server(link, code, server.new_key, ["false"])
        (notes := sockets.Notes(game)).send({"port": port_name}, listener)
        notes.give_up()
        running._obey()
        yield listener.getsockname(), game


async def log_in(place, code=CODE):
    address = f"{place[0]}:{place[1]}"
    return await client._log_in(client._connect(address), address, code)


def test_silent_connections_from_any_number_of_addresses_keep_nobody_out():
    async def scene():
        async with serving() as (place, _):
            silent = [
                await asyncio.open_connection(*place, local_addr=(f"127.0.0.{1 + n % 70}", 0))
                for n in range(2 * gate.MOST_WAITING)
            ]
            (await log_in(place)).close()
            return await silent[0][0].read()

    assert asyncio.run(scene()) == b""  # the oldest was hung up on


def test_guesses_end_with_their_connections(monkeypatch):
    """Each guess that was still checked would add its wait to that of the right code."""
    monkeypatch.setattr(gate, "WRONG_CODE_SECONDS", 0.2)

    async def scene():
        wrong = []
        door = Gate(wrong.append)
        callers = [Caller("10.0.0.2", list) for _ in range(20)]
        for caller in callers:
            door.arrive(caller)
        guesses = [asyncio.create_task(door.has_the_code(c, lambda: False)) for c in callers[:-1]]
        await guesses[0]
        for caller in callers[:-1]:
            door.leave(caller)
        return await door.has_the_code(callers[-1], lambda: True), len(wrong)

    assert asyncio.run(scene()) == (True, 1)


def test_a_wrong_code_is_reported_and_delays_only_that_address(monkeypatch):
    monkeypatch.setattr(gate, "WRONG_CODE_SECONDS", 1000)

    async def scene():
        wrong = []
        door = Gate(wrong.append)
        eve, ann = Caller("10.0.0.2", list), Caller("10.0.0.3", list)
        door.arrive(eve), door.arrive(ann)
        assert not await door.has_the_code(eve, lambda: False)
        again = asyncio.create_task(door.has_the_code(eve, lambda: True))
        assert await asyncio.create_task(door.has_the_code(ann, lambda: True))
        return again.done(), wrong

    assert asyncio.run(scene()) == (False, ["10.0.0.2"])


def test_a_flood_from_one_address_never_pushes_out_another():
    door, hung_up = Gate(print), []
    door.arrive(Caller("10.0.0.3", lambda: hung_up.append("Ann")))
    for _ in range(3 * gate.MOST_WAITING):
        door.arrive(Caller("10.0.0.2", lambda: hung_up.append("flood")))
    assert set(hung_up) == {"flood"}


def test_the_games_port_gives_nobody_a_terminal():
    async def scene():
        async with serving() as (place, _), await log_in(place) as connection:
            await connection.open_session(term_type="xterm")

    with pytest.raises(asyncssh.ChannelOpenError, match="PTY request failed"):
        asyncio.run(scene())


@pytest.mark.parametrize("limit", ["LOGIN_SECONDS", "OPENING_SECONDS"])
def test_a_connection_that_goes_no_further_is_closed(monkeypatch, limit):
    monkeypatch.setattr(server, limit, 0.3)

    async def scene():
        async with serving("ssh") as (place, _):
            if limit == "LOGIN_SECONDS":
                reader, _writer = await asyncio.open_connection(*place)
                return (await reader.read()).startswith(b"SSH-")
            connection = await asyncssh.connect(*place, username="Bo", password=CODE, **PRIVATE)
            await connection.wait_closed()
            return connection.is_closed()

    assert asyncio.run(scene())


def test_a_guest_of_protocol_1_is_told_to_upgrade_in_its_own_words():
    async def scene():
        async with serving() as (place, _):
            reader, writer = await asyncio.open_connection(*place)
            writer.write(wire.greeting(1, code=CODE))
            return json.loads(await reader.read())

    answer = asyncio.run(scene())
    assert (answer["type"], answer["version"]) == ("refused", 1)
    assert "upgrade yours" in answer["reason"]


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (wire.greeting(1, "refused", reason="no"), "older snakeduel: ask them to upgrade"),
        (wire.greeting(wire.VERSION + 1), "newer snakeduel: upgrade yours"),
        (b"SSH-2.0-OpenSSH\r\n", "there is no snakeduel game"),
    ],
)
def test_another_version_of_host_gets_no_code_and_the_guest_gets_one_line(answer, advice):
    heard = []

    async def other_host(reader, writer):
        heard.append(await reader.readline())
        writer.write(answer)
        writer.close()

    async def scene():
        ours, theirs = socket.socketpair()
        with ours, theirs:
            async with await asyncio.start_server(other_host, "127.0.0.1", 0) as host:
                await client._join(
                    f"127.0.0.1:{host.sockets[0].getsockname()[1]}", CODE, theirs, False
                )
            return json.loads(ours.recv(1000))["reason"]

    assert advice in asyncio.run(scene())
    assert heard == [wire.greeting()]


def test_a_guest_gives_up_on_a_name_that_takes_too_long_to_look_up(monkeypatch):
    over = threading.Event()

    def look_up(*_):
        over.wait(20)
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(client, "CONNECTING_SECONDS", 0.05)

    async def scene():
        ours, theirs = socket.socketpair()
        with ours, theirs:
            await client._join("localhost:1", CODE, theirs, False)
            over.set()
            return json.loads(ours.recv(1000))["reason"]

    assert asyncio.run(scene()) == "there is no answer from localhost:1"


def test_join_neither_reads_nor_offers_the_users_own_ssh_files(monkeypatch, tmp_path):
    (folder := tmp_path / ".ssh").mkdir()
    server.new_key().write_private_key(folder / "id_ed25519")
    (folder / "config").write_text("User ann\nPort nonsense\n")
    (folder / "known_hosts").write_text("nonsense")
    monkeypatch.setenv("HOME", str(tmp_path))
    offered = []
    monkeypatch.setattr(server.Visit, "public_key_auth_supported", lambda _: True)
    monkeypatch.setattr(server.Visit, "validate_public_key", lambda *words: offered.append(words))

    async def scene():
        async with serving() as (place, _), await log_in(place) as connection:
            return connection.get_extra_info("username")

    assert (asyncio.run(scene()), offered) == ("guest", [])


def test_a_wrong_code_counts_as_one_guess_and_the_games_port_takes_no_password():
    async def scene():
        async with serving() as (place, game):
            with pytest.raises(asyncssh.PermissionDenied):
                await log_in(place, "WRONG")
            connection = client._connect(f"{place[0]}:{place[1]}")
            await first_line(connection)
            with pytest.raises(asyncssh.PermissionDenied):
                await asyncssh.run_client(connection, password=CODE, kbdint_auth=False, **PRIVATE)
            return [json.loads(game.recv(100)) for _ in range(2)]

    assert asyncio.run(scene())[1] == {"wrong code": "127.0.0.1"}


@pytest.mark.parametrize("trick", ["lets anyone in", "asks again", "reflects the proof"])
def test_a_host_without_the_code_hears_one_proof_and_is_not_joined(monkeypatch, trick):
    heard = []

    async def pretend(visit, username, responses):
        heard.append(responses)
        if trick == "lets anyone in" or not responses:
            return True
        if trick == "asks again":
            return visit.get_kbdint_challenge(username, "", "")
        return "", responses[1], "", []

    monkeypatch.setattr(server.Visit, "validate_kbdint_response", pretend)

    async def scene():
        async with serving() as (place, _):
            await log_in(place, "SECRET")

    with pytest.raises((UserError, asyncssh.PermissionDenied)):
        asyncio.run(scene())
    assert len(heard) == 1 and "SECRET" not in str(heard)


@pytest.mark.parametrize("key_that_the_guest_saw", [b"real", b"of a host in between"])
def test_a_proof_holds_only_in_the_session_that_it_was_made_for(key_that_the_guest_saw):
    guest, host = Proof(GUEST, CODE, key_that_the_guest_saw), Proof(HOST, CODE, b"real")
    assert guest.hear(host.offer) and host.hear(guest.offer)
    is_direct = key_that_the_guest_saw == b"real"
    assert host.is_right(guest.ours) == guest.is_right(host.ours) == is_direct


@pytest.mark.parametrize("offer", ["", "zz", "41", "41" + "ff" * 32, "41" + "02" * 32, "58" * 33])
def test_a_bad_offer_proves_nothing(offer):
    host = Proof(HOST, CODE, b"key")
    assert not host.hear(offer) and not host.is_right(host._proof_of(GUEST))


# Each case has codes of its own, which no earlier test has prepared.
@pytest.mark.parametrize(("hosts_code", "guests_code"), [("SAME", "SAME"), ("ONE", "OTHER")])
def test_neither_side_multiplies_by_its_code_once_there_is_a_connection(
    monkeypatch, hosts_code, guests_code
):
    """That takes a time which depends on the code, and the other side could measure it."""
    multiply, connect, factors = Element.scalarmult, client._connect, set()

    def watched_multiply(point, factor):
        factors.add(abs(factor))
        return multiply(point, factor)

    def watched_connect(address):
        monkeypatch.setattr(Element, "scalarmult", watched_multiply)
        return connect(address)

    monkeypatch.setattr(client, "_connect", watched_connect)

    async def scene():
        ours, theirs = socket.socketpair()
        with ours, theirs:
            async with serving(code=hosts_code) as (place, _):
                await client._join(f"{place[0]}:{place[1]}", guests_code, theirs, True)
            return json.loads(ours.recv(1000))["reason"]

    assert asyncio.run(scene()).endswith("right" if guests_code == hosts_code else "wrong")
    to_number = ParamsEd25519.group.password_to_scalar
    secrets = {to_number(ascii(code).encode()) for code in (hosts_code, guests_code)}
    assert factors and not factors & secrets


@pytest.mark.parametrize(("side", "other_kind"), [(HOST, SPAKE2_A), (GUEST, SPAKE2_B)])
def test_a_proof_agrees_with_spake2_as_it_comes(side, other_kind):
    other = other_kind(ascii(CODE).encode(), idA=b"snakeduel guest", idB=b"key")
    proof = Proof(side, CODE, b"key")
    assert proof.hear(other.start().hex())
    secret = other.finish(bytes.fromhex(proof.offer))
    assert proof.ours == hmac.new(secret, side, "sha256").hexdigest()
