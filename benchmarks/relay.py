"""A relay on loopback that holds data back, as a slow network would."""

import socket
import time
from contextlib import suppress
from queue import SimpleQueue
from random import Random
from threading import Thread


def relayed(port: int, delay: float, jitter: float) -> socket.socket:
    """A connection to the port on which a round trip takes `delay`, give or take `jitter`."""
    near, middle = socket.socketpair()
    far = socket.create_connection(("127.0.0.1", port))
    far.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    rng = Random(1)

    def take(source: socket.socket, held: SimpleQueue[tuple[float, bytes]]) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                held.put((time.monotonic() + (delay + rng.uniform(-jitter, jitter)) / 2, data))
        held.put((0, b""))

    def give(held: SimpleQueue[tuple[float, bytes]], sink: socket.socket) -> None:
        with suppress(OSError), sink:
            for due, data in iter(held.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)

    for source, sink in ((middle, far), (far, middle)):
        held: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
        Thread(target=take, args=(source, held), daemon=True).start()
        Thread(target=give, args=(held, sink), daemon=True).start()
    return near
