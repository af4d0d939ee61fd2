"""What the host's helper and a guest's helper both do with a connection."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

import asyncssh

from snakeduel.net.wire import LONGEST_FROM_GUEST

WINDOW = 64 * 1024  # bytes on their way; few, so that a guest who lags skips frames instead


class Reader(Protocol):
    """The reading end of a socket or of an ssh channel."""

    async def read(self, n: int, /) -> bytes: ...


class Writer(Protocol):
    """The writing end of a socket or of an ssh channel."""

    def write(self, data: bytes, /) -> None: ...

    async def drain(self) -> None: ...

    def close(self) -> None: ...


Stream = tuple[Reader, Writer]


async def relay(
    one: Stream,
    other: Stream,
    before_other_is_heard: Callable[[bytes], Awaitable[None]] | None = None,
) -> None:
    """Pass bytes both ways until either end closes."""

    async def copy(
        source: Reader, sink: Writer, check: Callable[[bytes], Awaitable[None]] | None = None
    ) -> None:
        with suppress(OSError, asyncssh.Error):
            while data := await source.read(WINDOW):
                if check:
                    await check(data)
                sink.write(data)
                await sink.drain()
        sink.close()

    await asyncio.gather(copy(one[0], other[1]), copy(other[0], one[1], before_other_is_heard))


async def first_line(connection: socket.socket) -> bytes:
    """Return a connection's first line. It reads single bytes, to leave the ssh data unread."""
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    line = b""
    loop = asyncio.get_running_loop()
    while len(line) < LONGEST_FROM_GUEST and (byte := await loop.sock_recv(connection, 1)).strip(
        b"\n"
    ):
        line += byte
    return line


async def input_closed() -> None:
    """Wait until stdin closes, which means that the game has ended or been killed."""
    loop = asyncio.get_running_loop()
    closed = asyncio.Event()
    loop.add_reader(0, closed.set)
    await closed.wait()
    loop.remove_reader(0)
