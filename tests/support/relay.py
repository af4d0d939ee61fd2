"""A relay on loopback that records what passes, and can hold it back as a slow network would."""

import socket
import time
from contextlib import suppress
from queue import SimpleQueue
from random import Random
from threading import Thread


class Relay:
    """Passes one connection on to a port. A round trip takes `delay`, give or take `jitter`."""

    def __init__(self, port, delay=0.0, jitter=0.0):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.recorded = []
        self._delay, self._jitter = delay, jitter
        Thread(target=self._accept, args=(port,), daemon=True).start()

    def _accept(self, port):
        near, far = self._listener.accept()[0], socket.create_connection(("127.0.0.1", port))
        for source, sink in ((near, far), (far, near)):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            held = SimpleQueue()
            Thread(target=self._take, args=(source, held), daemon=True).start()
            Thread(target=self._give, args=(held, sink), daemon=True).start()

    def _take(self, source, held):
        with suppress(OSError):
            while data := source.recv(65536):
                self.recorded.append(data)
                now = time.monotonic()
                # Packets that are sent together are late together.
                late = Random(round(100 * now)).uniform(-self._jitter, self._jitter)
                held.put((now + (self._delay + late) / 2, data))
        held.put(None)

    def _give(self, held, sink):
        with suppress(OSError), sink:
            for due, data in iter(held.get, None):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)

    def close(self):
        self._listener.close()
