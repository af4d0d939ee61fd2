"""The host's and the guest's sockets, as services that the main loop waits on.

Each socket leads to a helper process on this computer, which does the encrypting.
"""

import socket
import time
from collections.abc import Callable, Container, Sequence
from pathlib import Path
from typing import Any

from snakeduel.app.helper import Helper
from snakeduel.app.service import Service
from snakeduel.evening.lobby.state import LobbyState, SshInvitation
from snakeduel.match.events import MatchEvent
from snakeduel.match.match import Match
from snakeduel.net import sockets
from snakeduel.net.guest import GuestClient
from snakeduel.net.host import Host
from snakeduel.net.reception import Peer
from snakeduel.ui.machine import Machine
from snakeduel.view.cues import Cue
from snakeduel.view.notices import Notices

# The most bytes read from a socket per wake-up, so that a flood cannot hold up a tick.
MOST_FROM_GUEST = 2048
MOST_FROM_HOST = 256 * 1024


def start_helper(module: str, orders: dict[str, Any], kind: int) -> tuple[Helper, socket.socket]:
    """Start a helper process. Return it, and our end of a private socket pair that leads to it."""
    ours, theirs = socket.socketpair(type=kind)
    with theirs:
        return Helper(module, {**orders, "link": theirs.fileno()}, [theirs.fileno()]), ours


class HostSockets(Service):
    """Carries bytes between the Host and the guests whom the server process has admitted.

    The port is opened here, before that process has started, so an early guest waits and is not
    refused.
    """

    def __init__(
        self, names: Sequence[str], place: tuple[str, int], code: str, key: Path, notices: Notices
    ) -> None:
        with sockets.listen(*place) as listener:
            self.lobby = LobbyState(sockets.address_of(listener), code, names)
            self.place: tuple[str, int] = listener.getsockname()[:2]
            self.lobby.trouble = sockets.why_unreachable()
            self._server, link = start_helper(
                "snakeduel.app.server_process", {"code": code, "key": str(key)}, socket.SOCK_DGRAM
            )
            self._notes = sockets.Notes(link)
            self._notes.send({"port": "game"}, listener)
        self._host = Host(self.lobby, notices.flash)
        self._notices = notices
        self._sockets: dict[Peer, socket.socket] = {}

    def let_ssh_in(self, port: int | None) -> None:
        """Admit ssh guests on this port. With None, close the port and disconnect those guests."""
        if self._server.has_ended:
            return
        if port is None:
            self._notes.send({"port": "ssh"})
            self.lobby.ssh = None
            return
        with sockets.listen(self.place[0], port) as listener:
            self._notes.send({"port": "ssh"}, listener)
            host = sockets.split_address(self.lobby.address)[0]
            self.lobby.ssh = SshInvitation(f"ssh -p {listener.getsockname()[1]} NAME@{host}", "")

    def readers(self) -> list[int]:
        links = self._notes.link, *self._sockets.values()
        return [*self._server.readers(), *(link.fileno() for link in links)]

    def writers(self) -> list[int]:
        return [connection.fileno() for peer, connection in self._sockets.items() if peer.outbox]

    def timeout(self) -> float | None:
        if self._host.news:
            return 0
        deadline = self._host.reception.next_deadline()
        return None if deadline is None else max(0, deadline - time.monotonic())

    def receive(self, readable: Container[int]) -> bool:
        host = self._host
        now = time.monotonic()
        if self._server.receive(readable) and self._server.has_ended:
            self._notices.add("The server has stopped, so nobody can join. Host a new game.")
            self.lobby.ssh = None
            host.news = True
            self._notes.give_up()
        if self._notes.link.fileno() in readable:
            self._read_note(*self._notes.receive(), now)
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

    def _read_note(self, note: dict[str, str], guest: socket.socket | None, now: float) -> None:
        if guest:
            self._sockets[self._host.reception.connect(now)] = guest
            return
        match note:
            case {"wrong code": address}:
                self.lobby.wrong_codes[address] += 1
            case {"fingerprint": fingerprint} if self.lobby.ssh:
                self.lobby.ssh = self.lobby.ssh._replace(fingerprint=fingerprint)
            case {"no ssh": why}:
                self.lobby.ssh = None
                self._notices.add(f"Guests by ssh are off: {why}")
        self._host.news = True

    def follow(self, match: Match, event: MatchEvent) -> None:
        self._host.follow(match, event)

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
        self._server.close()
        self._notes.give_up()
        self._notes.link.close()


class GuestSocket(Service):
    """Carries bytes between a GuestClient and its link to the host."""

    def __init__(
        self, link: socket.socket, guest: GuestClient, play: Callable[[Sequence[Cue]], None]
    ) -> None:
        self._socket = link
        self._guest = guest
        self._play = play
        self._was_silent = False
        link.setblocking(False)

    def readers(self) -> list[int]:
        return [self._socket.fileno()]

    def writers(self) -> list[int]:
        return [self._socket.fileno()] if self._guest.outbox else []

    def timeout(self) -> float | None:
        return None if self._was_silent else max(0, self._guest.seconds_until_silent)

    def receive(self, readable: Container[int]) -> bool:
        guest = self._guest
        data = b""
        try:
            if self._socket.fileno() in readable:
                guest.receive(data := sockets.receive(self._socket, MOST_FROM_HOST))
            sockets.send(self._socket, guest.outbox)
        except OSError:
            guest.end("the connection to the host was lost")
        self._play(guest.cues)
        guest.cues.clear()
        was_silent, self._was_silent = self._was_silent, guest.is_silent
        return bool(data or guest.ended) or was_silent != self._was_silent

    def close(self) -> None:
        sockets.hang_up(self._socket, self._guest.outbox)
