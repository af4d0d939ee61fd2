"""Letting guests in by ssh. This runs as a helper process.

A connection gets one terminal, on which app/ssh_guest.py runs, and nothing else. asyncssh refuses
forwarding and file transfer unless they are turned on, and the session refuses any command.
"""

import asyncio
import hmac
import json
import os
import re
import socket
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import asyncssh

from snakeduel.app.ssh_terminal import GuestTerminal
from snakeduel.errors import UserError
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.lobby.state import plain_code
from snakeduel.net.reception import (
    GREETING_SECONDS,
    MOST_GUESTS,
    MOST_WAITING,
    MOST_WAITING_FROM_ONE_ADDRESS,
    QUIET_SECONDS,
    RETURN_SECONDS,
    WRONG_CODE_SECONDS,
)
from snakeduel.storage.files import locked, read_limited, replacing
from snakeduel.text import folded, player_name

LOGIN_SECONDS = 60  # a person has to accept the fingerprint and type the code
MOST_GUESSES = 3  # on one connection
UNANSWERED_KEEPALIVES = 2


def names_in(user: str) -> list[str]:
    """Return the people in a login name such as Ann+Bo."""
    return [player_name(name) or "Guest" for name in re.split("[+,]", user)[:KEYBOARD_SEATS]]


class Door:
    """What all connections share."""

    def __init__(self, orders: dict[str, Any]) -> None:
        self.code, self.game = orders["code"], orders["game"]
        self.visitors: set[Visitor] = set()
        self.guess_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)


class Visitor(asyncssh.SSHServer):
    """One connection."""

    def __init__(self, door: Door) -> None:
        self._door = door
        self._guesses = 0
        self._is_in = False
        self._names: list[str] = []
        self.terminal: GuestTerminal | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection, self._address = conn, conn.get_extra_info("peername")[0]
        waiting = [other._address for other in self._door.visitors if not other._is_in]
        is_crowd = waiting.count(self._address) >= MOST_WAITING_FROM_ONE_ADDRESS
        if is_crowd or len(waiting) >= MOST_WAITING:
            conn.abort()
        else:
            self._door.visitors.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._door.visitors.discard(self)

    def begin_auth(self, username: str) -> bool:
        self._connection.send_auth_banner("snakeduel: the password is the join code.\n")
        return True

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    async def validate_password(self, username: str, password: str) -> bool:
        self._guesses += 1
        if self._guesses > MOST_GUESSES:
            self._connection.close()
            return False
        # A guess is finished even if its connection goes, so hanging up does not skip the delay.
        if not await asyncio.shield(self._is_the_code(password)):
            return False
        self._names = names_in(username)
        await asyncio.gather(*(twin._drop_if_silent() for twin in self._twins()))
        return True

    def _twins(self) -> list["Visitor"]:
        """The connections that already have one of these people, who may have lost their link."""
        names = set(map(folded, self._names))
        return [
            other
            for other in self._door.visitors
            if other._is_in
            and other._address == self._address
            and names.intersection(map(folded, other._names))
        ]

    async def _drop_if_silent(self) -> None:
        """The host cannot tell, because the guest's screens run here and answer its pings."""
        self._connection.set_keepalive(RETURN_SECONDS / (UNANSWERED_KEEPALIVES + 2))
        try:
            await asyncio.wait_for(self._connection.wait_closed(), RETURN_SECONDS)
        except TimeoutError:
            self._connection.set_keepalive(QUIET_SECONDS)

    async def _is_the_code(self, password: str) -> bool:
        async with self._door.guess_locks[self._address]:
            if hmac.compare_digest(ascii(plain_code(password)), ascii(self._door.code)):
                return True
            await asyncio.sleep(WRONG_CODE_SECONDS)
            return False

    def auth_completed(self) -> None:
        if sum(other._is_in for other in self._door.visitors) >= MOST_GUESTS:
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, "the game is full")
        self._is_in = True
        asyncio.get_running_loop().call_later(GREETING_SECONDS, self._close_if_idle)

    def _close_if_idle(self) -> None:
        if not (self.terminal and self.terminal.has_started):
            self._connection.close()

    def session_requested(self) -> "GuestTerminal | bool":
        if self.terminal:
            return False
        orders: dict[str, object] = {
            "game": self._door.game,
            "code": self._door.code,
            "names": self._names,
            "address": self._address,
        }
        self.terminal = GuestTerminal(orders, self._connection)
        return self.terminal


def _host_key(path: Path) -> asyncssh.SSHKey:
    with locked(path):
        if not os.path.exists(path):
            with replacing(path) as file:
                os.fchmod(file.fileno(), 0o600)
                file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.import_private_key(read_limited(path, 64 * 1024))
    except asyncssh.KeyImportError:
        raise UserError(f"{path} is not an ssh key: mend it, or move it away") from None


async def _serve(orders: dict[str, Any]) -> None:
    door, key = Door(orders), _host_key(Path(orders["key"]))
    await asyncssh.listen(
        sock=socket.socket(fileno=orders["listener"]),
        server_factory=lambda: Visitor(door),
        server_host_keys=[key],
        config=None,
        gss_host=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        login_timeout=LOGIN_SECONDS,
        keepalive_interval=QUIET_SECONDS,
        keepalive_count_max=UNANSWERED_KEEPALIVES,
    )
    print(json.dumps({"fingerprint": key.get_fingerprint()}), flush=True)
    await asyncio.to_thread(sys.stdin.read)
    await asyncio.gather(*(v.terminal.finish() for v in door.visitors if v.terminal))


def main() -> None:
    try:
        asyncio.run(_serve(json.loads(sys.stdin.readline())))
    except UserError as error:
        print(json.dumps({"error": str(error)}), flush=True)
