"""The host's ssh server, which admits every guest. This runs as a helper process.

The game and this process share a pair of sockets, which nobody else can reach. The game sends a
listening socket down it for each port. For each guest who gives the code, this process sends back
one end of another pair, which then carries that guest's messages.

A connection gets one channel, and nothing else. asyncssh refuses forwarding and file transfer
unless they are turned on.
"""

import asyncio
import hmac
import socket
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import asyncssh

from snakeduel.errors import UserError
from snakeduel.evening.lobby.state import plain_code
from snakeduel.net import sockets, wire
from snakeduel.net.gate import Caller, Gate
from snakeduel.net.proof import HOST, Proof, prepare
from snakeduel.net.reception import MOST_GUESTS
from snakeduel.net.streams import WINDOW, Reader, Stream, Writer, first_line, input_closed, relay
from snakeduel.net.terminal import GuestTerminal

LOGIN_SECONDS = 60  # a person has to accept the fingerprint and type the code
OPENING_SECONDS = 10  # from the code to a channel
MOST_LOGGED_IN = 2 * MOST_GUESTS  # with room for those who return, and those who are told why not
MOST_GUESSES = 3  # on one connection
LEAVING_SECONDS = 1.5  # for the guests to be told, and to get their terminals back


Challenge = bool | tuple[str, str, str, list[tuple[str, bool]]]


def new_key() -> asyncssh.SSHKey:
    return asyncssh.generate_private_key("ssh-ed25519")


class Server:
    """What all connections share."""

    def __init__(
        self,
        game: socket.socket,
        code: str,
        lasting_key: Callable[[], asyncssh.SSHKey],
        screens: list[str],
    ) -> None:
        """`screens` is the command that runs on an ssh guest's terminal."""
        self.code = code
        self._lasting_key = lasting_key
        self.screens = screens
        prepare(code)
        game.setblocking(False)
        self._game = sockets.Notes(game)
        self.gate = Gate(lambda address: self._game.send({"wrong code": address}))
        # SASLprep would refuse a login name such as Ann+דן, or one with an emoji. Here it is only
        # a player's name, which `names_in` makes safe.
        vars(asyncssh.connection)["saslprep"] = str
        self._ports: dict[str, asyncio.Task[None]] = {}
        self._visits: dict[asyncio.Task[None], str] = {}  # with the port that each came by

    @property
    def logged_in(self) -> int:
        return len(self._visits) - len(self.gate.waiting)

    async def link_to_game(self) -> Stream:
        ours, theirs = socket.socketpair()
        with theirs:
            self._game.send({}, theirs)
        return await asyncio.open_connection(sock=ours, limit=WINDOW)

    async def run(self) -> None:
        asyncio.get_running_loop().add_reader(self._game.link, self._obey)
        await input_closed()
        if self._visits:
            await asyncio.wait(self._visits, timeout=LEAVING_SECONDS)

    def _obey(self) -> None:
        """Open a port, or close one if no socket comes with its name."""
        note, listener = self._game.receive()
        if not (port := note.get("port")):
            return
        for task in [task for task, came_by in self._visits.items() if came_by == port]:
            task.cancel()
        if port in self._ports:
            self._ports.pop(port).cancel()
        if listener:
            self._ports[port] = asyncio.create_task(self._listen(port, listener))

    async def _listen(self, port: str, listener: socket.socket) -> None:
        with listener:
            try:
                # For `join` the code vouches for the key, so only ssh needs a lasting one.
                key = self._lasting_key() if port == "ssh" else new_key()
            except UserError as error:
                self._game.send({"no ssh": str(error)})
                return
            if port == "ssh":
                self._game.send({"fingerprint": key.get_fingerprint()})
            while True:
                try:
                    connection, (address, *_) = await asyncio.get_running_loop().sock_accept(
                        listener
                    )
                except OSError:  # such as a caller who has already gone
                    await asyncio.sleep(0.1)
                    continue
                visit = Visit(self, connection, address, wants_terminal=port == "ssh")
                task = asyncio.create_task(visit.run(key))
                self._visits[task] = port
                task.add_done_callback(self._visits.pop)
                await asyncio.sleep(0)  # so that a flood cannot outrun the gate


class Visit(asyncssh.SSHServer):
    """One connection."""

    def __init__(
        self, server: Server, connection: socket.socket, address: str, wants_terminal: bool
    ) -> None:
        self._server = server
        self._socket = connection
        self._address = address
        self._wants_terminal = wants_terminal
        self._guesses = 0
        self._proof: Proof | None = None  # of the attempt that is under way
        self._has_proved = False
        self._has_channel = False
        self._terminal: GuestTerminal | None = None
        self._connection: asyncssh.SSHServerConnection | None = None

    async def run(self, key: asyncssh.SSHKey) -> None:
        task = asyncio.current_task()
        gate = self._server.gate
        assert task
        self._key = key
        self._caller = Caller(self._address, task.cancel)
        gate.arrive(self._caller)
        try:
            async with asyncio.timeout(LOGIN_SECONDS):
                connection = await self._log_in(key)
            gate.leave(self._caller)
            asyncio.get_running_loop().call_later(OPENING_SECONDS, self._close_if_idle)
            await connection.wait_closed()
        except (OSError, asyncssh.Error):
            pass
        finally:
            gate.leave(self._caller)
            if self._terminal:
                await self._terminal.finish()
            (self._connection or self._socket).close()

    async def _log_in(self, key: asyncssh.SSHKey) -> asyncssh.SSHServerConnection:
        if not self._wants_terminal:
            version = wire.version_in(await first_line(self._socket)) or 0
            if version < wire.VERSION:  # a newer guest needs only our version
                advice = wire.upgrade_advice(version, wire.VERSION)
                self._socket.send(wire.greeting(version, "refused", reason=advice))
                raise ConnectionRefusedError
            self._socket.send(wire.greeting())
        return await asyncssh.run_server(
            self._socket,
            server_factory=lambda: self,
            server_host_keys=[key],
            config=None,
            gss_host=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            allow_pty=self._wants_terminal,
            window=WINDOW,
            keepalive_interval=OPENING_SECONDS,
        )

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn

    def begin_auth(self, username: str) -> bool:
        assert self._connection
        self._caller.is_idle = False
        self._connection.send_auth_banner("snakeduel: the password is the join code.\n")
        return True

    def password_auth_supported(self) -> bool:
        return self._wants_terminal

    def kbdint_auth_supported(self) -> bool:
        return not self._wants_terminal

    def _may_guess(self) -> bool:
        assert self._connection
        self._guesses += 1
        if self._guesses > MOST_GUESSES:
            self._connection.close()
        return self._guesses <= MOST_GUESSES

    async def validate_password(self, username: str, password: str) -> bool:
        guess = ascii(plain_code(password))
        code = ascii(self._server.code)
        is_right = partial(hmac.compare_digest, guess, code)
        return self._may_guess() and await self._server.gate.has_the_code(self._caller, is_right)

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Challenge:
        if not self._may_guess():
            return False
        self._proof = Proof(HOST, self._server.code, self._key.public_data)
        return "", self._proof.offer, "", [("offer", False), ("proof", False)]

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> Challenge:
        proof, self._proof = self._proof, None
        if not proof or len(responses) != 2:  # the guest's last answer is empty
            return self._has_proved
        self._has_proved = await self._server.gate.has_the_code(
            self._caller, lambda: proof.hear(responses[0]) and proof.is_right(responses[1])
        )
        return self._has_proved and ("", proof.ours, "", [])

    def _close_if_idle(self) -> None:
        if not self._has_channel:
            self._caller.hang_up()

    def session_requested(self) -> Any:
        assert self._connection
        had_channel, self._has_channel = self._has_channel, True
        if had_channel or self._server.logged_in > MOST_LOGGED_IN:
            return False
        if self._wants_terminal:
            server = self._server
            self._terminal = GuestTerminal(self._connection, server.screens, server.link_to_game)
            return self._terminal
        return self._carry_messages

    async def _carry_messages(self, reader: Reader, writer: Writer, _errors: object) -> None:
        await relay((reader, writer), await self._server.link_to_game())
