"""The host's and the guest's sockets, as services that the main loop waits on."""

import socket
import time
from collections.abc import Callable, Container, Sequence

from snakeduel.app.service import Service
from snakeduel.errors import reason
from snakeduel.lobby.link import GuestPhase
from snakeduel.lobby.state import LobbyState
from snakeduel.match.events import MatchEvent
from snakeduel.match.runner import MatchRunner
from snakeduel.net import sockets
from snakeduel.net.guest import GuestClient
from snakeduel.net.host import Host
from snakeduel.net.reception import GREETING_SECONDS, Peer
from snakeduel.picture.cues import Cue
from snakeduel.picture.notices import Notices
from snakeduel.ui.machine import Machine

# The most bytes read from a socket per wake-up, so that a flood cannot hold up a tick.
MOST_FROM_GUEST = 2048
MOST_FROM_HOST = 256 * 1024


class HostSockets(Service):
    """Carries bytes between the Host and its guests' sockets."""

    def __init__(
        self, names: Sequence[str], bind: str, port: int, code: str, notices: Notices
    ) -> None:
        self._listener = sockets.listen(bind, port)
        self.lobby = LobbyState(sockets.address_of(self._listener), code, names)
        self.place: tuple[str, int] = self._listener.getsockname()[:2]
        self._host = Host(self.lobby, notices.flash)
        self._sockets: dict[Peer, socket.socket] = {}

    def readers(self) -> list[int]:
        return [connection.fileno() for connection in (self._listener, *self._sockets.values())]

    def writers(self) -> list[int]:
        return [connection.fileno() for peer, connection in self._sockets.items() if peer.outbox]

    def timeout(self) -> float | None:
        if self._host.news:
            return 0
        deadline = self._host.reception.next_deadline()
        return None if deadline is None else max(0, deadline - time.monotonic())

    def receive(self, readable: Container[int]) -> bool:
        host, now = self._host, time.monotonic()
        if self._listener.fileno() in readable and (caller := sockets.accept(self._listener)):
            self._sockets[host.reception.connect(caller[1], now)] = caller[0]
        # If this process was suspended, `readable` is out of date and may miss a waiting answer. So
        # every socket is read when a deadline is due.
        is_due = self.timeout() == 0
        for peer, connection in self._sockets.items():
            if (is_due or connection.fileno() in readable) and not peer.finished:
                try:
                    host.receive(peer, sockets.receive(connection, MOST_FROM_GUEST), now)
                except OSError:
                    host.reception.drop(peer)
        self._flush()
        host.keep_time(now)
        self._flush()
        news, host.news = host.news, False
        return news

    def follow(self, runner: MatchRunner, event: MatchEvent) -> None:
        self._host.follow(runner, event)

    def frame_drawn(self, machine: Machine) -> None:
        self._host.broadcast(machine.guest_view(), time.monotonic())
        self._flush()

    def _flush(self) -> None:
        for peer, connection in [*self._sockets.items()]:
            try:
                sockets.send(connection, peer.outbox)
            except OSError:
                self._host.reception.drop(peer)
            if peer.finished:
                sockets.hang_up(self._sockets.pop(peer), peer.outbox)

    def close(self) -> None:
        self._host.close()
        self._flush()
        self._listener.close()


class GuestSocket(Service):
    """Carries bytes between a GuestClient and its host."""

    def __init__(
        self, address: str, guest: GuestClient, play: Callable[[Sequence[Cue]], None]
    ) -> None:
        self._address, self._guest, self._play = address, guest, play
        self._socket = sockets.connect(address)
        self._is_connected = self._was_silent = False
        self._deadline = time.monotonic() + GREETING_SECONDS

    def readers(self) -> list[int]:
        return [self._socket.fileno()]

    def writers(self) -> list[int]:
        return [self._socket.fileno()] if self._guest.outbox else []

    def timeout(self) -> float | None:
        connecting = self._guest.phase is GuestPhase.CONNECTING
        if connecting:
            return max(0, self._deadline - time.monotonic())
        seconds = self._guest.seconds_until_silent
        return None if seconds is None or self._was_silent else max(0, seconds)

    def receive(self, readable: Container[int]) -> bool:
        guest, data = self._guest, b""
        try:
            self._is_connected = self._is_connected or sockets.has_connected(self._socket)
            if self._is_connected:
                if self._socket.fileno() in readable:
                    guest.receive(data := sockets.receive(self._socket, MOST_FROM_HOST))
                sockets.send(self._socket, guest.outbox)
        except OSError as error:
            doing = "cannot reach" if guest.phase is GuestPhase.CONNECTING else "lost the host at"
            guest.end(f"{doing} {self._address}: {reason(error)}")
        if guest.phase is GuestPhase.CONNECTING and self.timeout() == 0:
            guest.end(f"there is no answer from {self._address}")
        self._play(guest.cues)
        guest.cues.clear()
        was_silent, self._was_silent = self._was_silent, guest.is_silent
        return bool(data or guest.ended) or was_silent != self._was_silent

    def close(self) -> None:
        sockets.hang_up(self._socket, self._guest.outbox)
