"""One ssh guest's terminal: a pty with the guest's screens on it, joined to their channel."""

import asyncio
import fcntl
import json
import os
import re
import socket
import struct
import subprocess
import termios
from collections.abc import Awaitable, Callable
from contextlib import suppress

import asyncssh

from snakeduel.match.limits import KEYBOARD_SEATS
from snakeduel.net.messages import Pong, encode
from snakeduel.net.streams import Stream, relay
from snakeduel.text import player_name

LARGEST_SIZE = 400, 150, 4000, 2400  # columns, rows, and pixels across and down
LEAVING_SECONDS = 1.2
NO_TERMINAL = b"snakeduel needs a terminal: run ssh -t, not ssh -T.\n"
_TERM = re.compile(r"[A-Za-z][A-Za-z0-9.+_-]{0,39}")  # terminfo would take a slash for a path


def names_in(user: str) -> list[str]:
    """Return the people in a login name such as Ann+Bo."""
    return [player_name(name) for name in re.split("[+,]", user)[:KEYBOARD_SEATS]]


class GuestTerminal(asyncssh.SSHServerSession[bytes]):
    """The ssh session of a guest who has only an ssh client. It runs their screens on a pty.

    It accepts only a request for a shell. The base class refuses everything else.
    """

    def __init__(
        self,
        connection: asyncssh.SSHServerConnection,
        command: list[str],
        link_to_game: Callable[[], Awaitable[Stream]],
    ) -> None:
        self._connection = connection
        self._command = command
        self._link_to_game = link_to_game
        self._loop = asyncio.get_running_loop()
        self._process: subprocess.Popen[bytes] | None = None
        self._pty: int | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return self._process is None

    def session_started(self) -> None:
        if (term := self._channel.get_terminal_type()) is None:
            self._channel.write(NO_TERMINAL)
            self._channel.exit(1)
            return
        ours, theirs = socket.socketpair()
        self._relay = asyncio.create_task(self._carry_messages(ours))
        orders = {
            "link": theirs.fileno(),
            "names": names_in(self._connection.get_extra_info("username")),
            "address": self._connection.get_extra_info("peername")[0],
        }
        self._pty, far_end = os.openpty()
        os.set_blocking(self._pty, False)
        self.terminal_size_changed(*self._channel.get_terminal_size())
        # Nothing that the client sent reaches the command line, and its environment is not passed.
        environment = {
            "TERM": term if _TERM.fullmatch(term) else "xterm",
            "LANG": "C.UTF-8",
            "HOME": os.devnull,
            "SNAKEDUEL_GUEST": json.dumps(orders),
        }
        self._process = subprocess.Popen(
            self._command,
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            env=environment,
            cwd="/",
            pass_fds=[theirs.fileno()],
            start_new_session=True,
        )
        os.close(far_end)
        theirs.close()
        self.resume_writing()

    async def _carry_messages(self, link: socket.socket) -> None:
        screens = await asyncio.open_connection(sock=link)
        await relay(await self._link_to_game(), screens, self._check_before_answering)

    async def _check_before_answering(self, data: bytes) -> None:
        """Before a Pong is passed on to the game, check that the guest's ssh client still answers.

        The guest's screens run on the host, so they would answer a ping even if the guest had gone.
        """
        if encode(Pong()) in data:
            # asyncssh has no public call that waits for a round trip.
            await self._connection._make_global_request(b"keepalive@openssh.com")

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        asked = width, height, pixwidth, pixheight
        columns, rows, across, down = map(min, asked, LARGEST_SIZE)
        if (columns, rows, across, down) != asked:
            across = down = 0  # the size of a character can no longer be worked out
        if self._pty is not None:
            fcntl.ioctl(
                self._pty, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, across, down)
            )

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._pty is not None:
            with suppress(OSError):  # a flood of keys is dropped
                os.write(self._pty, data)

    def pause_writing(self) -> None:
        """Stop reading the pty while the link is slow. It fills up, and the screens skip frames."""
        if self._pty is not None:
            self._loop.remove_reader(self._pty)

    def resume_writing(self) -> None:
        if self._pty is not None:
            self._loop.add_reader(self._pty, self._pass_output_on, self._pty)

    def _pass_output_on(self, pty: int) -> None:
        try:
            if data := os.read(pty, 65536):
                self._channel.write(data)
                return
        except BlockingIOError:
            return
        except OSError:  # the guest's screens have ended
            pass
        self._stop()
        assert self._process, "only a process makes output"
        status = self._process.returncode
        self._channel.exit(status if status >= 0 else 128 - status)  # as a shell reports a signal

    def eof_received(self) -> bool:
        return True  # the screens go on, as for someone who only watches

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop()
        self._connection.close()

    def _stop(self) -> None:
        if self._pty is not None and self._process:
            self._loop.remove_reader(self._pty)
            os.close(self._pty)
            self._process.kill()
            self._process.wait()
        self._pty = None

    async def finish(self) -> None:
        """End the guest's screens, and give them a moment to restore the guest's terminal."""
        if self._process and self._pty is not None:
            self._process.terminate()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._channel.wait_closed(), LEAVING_SECONDS)
