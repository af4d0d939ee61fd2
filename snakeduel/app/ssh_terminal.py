"""One ssh guest's terminal: a pty with the guest's screens on it, joined to their channel."""

import asyncio
import fcntl
import json
import os
import re
import struct
import subprocess
import termios
from contextlib import suppress

import asyncssh

from snakeduel.children import python_command

LARGEST_SIZE = 400, 150, 4000, 2400  # columns, rows, and pixels across and down
LEAVING_SECONDS = 1.2  # for the guest's screens to give the terminal back
_TERM = re.compile(r"[A-Za-z][A-Za-z0-9.+_-]{0,39}")  # terminfo would take a slash for a path


class GuestTerminal(asyncssh.SSHServerSession[bytes]):
    """It accepts only a shell request with a pty. The base class refuses everything else."""

    def __init__(self, orders: dict[str, object], connection: asyncssh.SSHServerConnection) -> None:
        self._orders, self._connection = orders, connection
        self._loop = asyncio.get_running_loop()
        self._process: subprocess.Popen[bytes] | None = None
        self._pty: int | None = None

    @property
    def has_started(self) -> bool:
        return self._process is not None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return self._channel.get_terminal_type() is not None and not self.has_started

    def session_started(self) -> None:
        self._pty, far_end = os.openpty()
        os.set_blocking(self._pty, False)
        self.terminal_size_changed(*self._channel.get_terminal_size())
        term = self._channel.get_terminal_type() or ""
        # Nothing that the client sent reaches the command line, and its environment is not passed.
        environment = {
            "TERM": term if _TERM.fullmatch(term) else "xterm",
            "LANG": "C.UTF-8",
            "HOME": os.devnull,
            "SNAKEDUEL_GUEST": json.dumps(self._orders),
        }
        command = python_command("snakeduel.app.ssh_guest")
        self._process = subprocess.Popen(
            command,
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            env=environment,
            cwd="/",
            start_new_session=True,
        )
        os.close(far_end)
        self.resume_writing()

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
        """The link is slow. The pty then fills up, and the guest's screens skip frames."""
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
        """The game is ending. Let the guest's terminal be put back first."""
        if self._process and self._pty is not None:
            self._process.terminate()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._channel.wait_closed(), LEAVING_SECONDS)
        self._stop()
