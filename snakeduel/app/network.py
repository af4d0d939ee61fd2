"""Opening and closing the one network connection that the screens may ask for."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from snakeduel.app.service import Service
from snakeduel.evening.lobby.link import HostLink
from snakeduel.evening.lobby.state import DEFAULT_PORT, DEFAULT_SSH_PORT, LobbyState, new_code
from snakeduel.storage.store import DiskStore
from snakeduel.view.cues import Cue
from snakeduel.view.notices import Notices
from snakeduel.view.view import DisplaySize

if TYPE_CHECKING:
    import socket

    from snakeduel.app.connections import HostSockets
    from snakeduel.app.helper import Helper

DISCOVERY = "snakeduel.net.discovery"


class NetworkAccess:
    """Hosts or joins a game on request. Until then, no socket code is imported or listening."""

    def __init__(
        self,
        services: list[Service],
        notices: Notices,
        play: Callable[[Sequence[Cue]], None],
        store: DiskStore,
    ) -> None:
        self._services = services
        self._notices = notices
        self._play = play
        self._store = store
        self._open: list[Service] = []
        self._hosting: HostSockets | None = None
        self._ssh_port = DEFAULT_SSH_PORT
        self._search: Helper | None = None

    def _start(self, service: Service) -> None:
        self._open.append(service)
        self._services.append(service)

    def host(
        self, names: Sequence[str], bind: str = "", port: int = DEFAULT_PORT, code: str = ""
    ) -> LobbyState:
        from snakeduel.app.connections import HostSockets
        from snakeduel.app.helper import Helper

        self.hang_up()
        code = code or new_code()
        key = self._store.ssh_key_path
        self._hosting = hosting = HostSockets(names, (bind, port), code, key, self._notices)
        self._start(hosting)
        if addresses := _mdns_addresses(hosting.place[0]):
            orders = {"addresses": addresses, "port": hosting.place[1]}
            self._start(Helper(DISCOVERY, orders))
        return hosting.lobby

    def let_ssh_in(self, is_on: bool, port: int | None = None) -> None:
        assert self._hosting, "only a host has guests"
        if port is not None:
            self._ssh_port = port
        self._hosting.let_ssh_in(self._ssh_port if is_on else None)

    def nearby(self) -> list[str]:
        if not self._search:
            self._search = search_nearby()
            self._start(self._search)
        return games_found(self._search)

    def join(self, address: str, code: str, names: Sequence[str], size: DisplaySize) -> HostLink:
        import hashlib
        import socket

        from snakeduel.app.connections import start_helper
        from snakeduel.net.sockets import split_address

        split_address(address)  # first, so that the search goes on after a mistyped address
        self.hang_up()
        # The code is mixed in, so that one host cannot pose as this computer to another.
        identity = hashlib.sha256(self._store.network_secret() + ascii(code).encode()).hexdigest()
        orders = {"address": address, "code": code, "only_tries": not names}
        client, link = start_helper("snakeduel.net.client", orders, socket.SOCK_STREAM)
        # The client is killed at once on leaving. It has nothing to finish, and may be stuck
        # waiting for the host.
        client.leaving_seconds = 0
        guest = self.join_over(link, identity, names or [""], size)
        self._start(client)
        return guest

    def join_over(
        self, link: socket.socket, identity: str, names: Sequence[str], size: DisplaySize
    ) -> HostLink:
        from snakeduel.app.connections import GuestSocket
        from snakeduel.net.guest import GuestClient

        guest = GuestClient(identity, names, size, time.monotonic)
        self._start(GuestSocket(link, guest, self._play))
        return guest

    def hang_up(self) -> None:
        for service in self._open:
            self._services.remove(service)
            service.close()
        self._open.clear()
        self._hosting = self._search = None


def _mdns_addresses(bind: str) -> list[str]:
    """Return the addresses to use for mDNS, which $SNAKEDUEL_MDNS can narrow to one."""
    from snakeduel.net.sockets import addresses_under

    allowed = addresses_under(os.environ.get("SNAKEDUEL_MDNS", ""))
    return [address for address in addresses_under(bind) if address in allowed]


def search_nearby() -> Helper:
    from snakeduel.app.helper import Helper

    return Helper(DISCOVERY, {"addresses": _mdns_addresses("")})


def games_found(search: Helper) -> list[str]:
    return search.latest or []
