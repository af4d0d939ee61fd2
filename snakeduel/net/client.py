"""A guest's encrypted connection. This runs as a helper process, between the game and its host."""

import asyncio
import json
import socket
import sys
from typing import Any

import asyncssh

from snakeduel.errors import UserError, reason
from snakeduel.net import wire
from snakeduel.net.messages import Goodbye, encode
from snakeduel.net.proof import GUEST, Proof, prepare
from snakeduel.net.sockets import split_address
from snakeduel.net.streams import WINDOW, first_line, input_closed, relay

CONNECTING_SECONDS = 10
KEEPALIVE_SECONDS = 4


def _connect(address: str) -> socket.socket:
    connection = socket.create_connection(split_address(address), CONNECTING_SECONDS)
    connection.sendall(wire.greeting())
    connection.setblocking(False)
    return connection


class _Guest(asyncssh.SSHClient):
    """The guest's side of the login, in which each side proves that it knows the join code.

    It answers only one offer from the host, so a false host gets only one guess at the code.
    """

    def __init__(self, code: str) -> None:
        self._code = code
        self._proof: Proof | None = None
        self.trusts_the_host = False

    def connection_made(self, conn: asyncssh.SSHClientConnection) -> None:
        self._connection = conn

    def kbdint_auth_requested(self) -> str | None:
        return None if self._proof else ""

    def kbdint_challenge_received(
        self, name: str, instructions: str, lang: str, prompts: object
    ) -> list[str] | None:
        if self._proof:
            self.trusts_the_host = self._proof.is_right(instructions)
            return [] if self.trusts_the_host else None
        key = self._connection.get_server_host_key()
        assert key, "only a GSS login has no host key"
        self._proof = proof = Proof(GUEST, self._code, key.public_data)
        return [proof.offer, proof.ours] if proof.hear(instructions) else None


async def _log_in(
    connection: socket.socket, address: str, code: str
) -> asyncssh.SSHClientConnection:
    version = wire.version_in(await first_line(connection))
    if version is None:
        raise UserError(f"there is no snakeduel game at {address}")
    if version != wire.VERSION:
        raise UserError(wire.upgrade_advice(wire.VERSION, version))
    # Each None keeps asyncssh from reading one of the user's own ssh files, or asking their agent.
    guest = _Guest(code)
    session = await asyncssh.run_client(
        connection,
        client_factory=lambda: guest,
        config=None,
        known_hosts=None,
        client_keys=None,
        agent_path=None,
        gss_host=None,
        x509_trusted_certs=None,
        username="guest",
        preferred_auth="keyboard-interactive",
        keepalive_interval=KEEPALIVE_SECONDS,
        keepalive_count_max=2,
    )
    if not guest.trusts_the_host:
        session.abort()
        raise UserError(f"the host at {address} does not know this join code")
    return session


async def _join(address: str, code: str, link: socket.socket, only_tries: bool) -> None:
    prepare(code)
    try:
        async with asyncio.timeout(2 * CONNECTING_SECONDS):
            # The limit cannot interrupt a look-up, or the wait for each of a name's addresses.
            connected = await asyncio.to_thread(_connect, address)
            connection = await _log_in(connected, address, code)
            if only_tries:
                link.sendall(encode(Goodbye("the code is right", is_failure=False)))
                return
            channel = await connection.open_session(
                subsystem="snakeduel", encoding=None, window=WINDOW
            )
    except asyncssh.PermissionDenied:
        failure = "the host refused: the join code is wrong"
    except TimeoutError:
        failure = f"there is no answer from {address}"
    except UserError as error:
        failure = str(error)
    except (OSError, ValueError, asyncssh.Error) as error:
        failure = f"cannot reach {address}: {reason(error)}"
    else:
        await relay(await asyncio.open_connection(sock=link), (channel[1], channel[0]))
        return
    link.sendall(encode(Goodbye(failure)))


async def _run(orders: dict[str, Any]) -> None:
    link = socket.socket(fileno=orders["link"])
    joining = asyncio.create_task(
        _join(orders["address"], orders["code"], link, orders.get("only_tries", False))
    )
    ending = asyncio.create_task(input_closed())
    await asyncio.wait((joining, ending), return_when=asyncio.FIRST_COMPLETED)


def main() -> None:
    asyncio.run(_run(json.loads(sys.stdin.readline())))
