"""Opening and closing the one network connection that the screens may ask for."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from snakeduel.app.service import Service
from snakeduel.lobby.link import HostLink
from snakeduel.lobby.state import DEFAULT_PORT, DEFAULT_SSH_PORT, LobbyState, NearbyGame, new_code
from snakeduel.picture.cues import Cue
from snakeduel.picture.notices import Notices
from snakeduel.picture.view import DisplaySize
from snakeduel.storage.store import DiskStore

if TYPE_CHECKING:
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
        self._services, self._notices, self._play, self._store = services, notices, play, store
        self._open: list[Service] = []
        self._hosting: HostSockets | None = None
        self._ssh: Helper | None = None
        self._ssh_port = DEFAULT_SSH_PORT
        self._search: Helper | None = None

    def _start(self, service: Service) -> None:
        self._open.append(service)
        self._services.append(service)

    def _stop(self, service: Service) -> None:
        self._open.remove(service)
        self._services.remove(service)
        service.close()

    def host(
        self, names: Sequence[str], bind: str = "", port: int = DEFAULT_PORT, code: str = ""
    ) -> LobbyState:
        from snakeduel.app.connections import HostSockets
        from snakeduel.app.helper import Helper

        self.hang_up()
        self._hosting = hosting = HostSockets(names, bind, port, code or new_code(), self._notices)
        self._start(hosting)
        if addresses := _mdns_addresses(hosting.place[0]):
            orders = {"host": names[0], "addresses": addresses, "port": hosting.place[1]}
            self._start(Helper(DISCOVERY, orders))
        return hosting.lobby

    def let_ssh_in(self, is_on: bool, port: int | None = None) -> None:
        from snakeduel.app.ssh_access import SshAccess

        assert self._hosting, "only a host has guests"
        if port is not None:
            self._ssh_port = port
        if self._ssh:
            self._stop(self._ssh)
            self._ssh = None
        if is_on:
            key_path = self._store.ssh_key_path
            self._ssh = SshAccess(self._hosting, self._ssh_port, key_path, self._notices)
            self._start(self._ssh)

    def nearby(self) -> list[NearbyGame]:
        if not self._search:
            self._search = search_nearby()
            self._start(self._search)
        return games_found(self._search)

    def join(self, address: str, code: str, names: Sequence[str], size: DisplaySize) -> HostLink:
        from snakeduel.app.connections import GuestSocket
        from snakeduel.net.guest import GuestClient

        guest = GuestClient(code, names, size, time.monotonic, self._store.network_secret())
        link = GuestSocket(address, guest, self._play)
        self.hang_up()  # only now, so that the search goes on after a mistyped address
        self._start(link)
        return guest

    def hang_up(self) -> None:
        for service in [*self._open]:
            self._stop(service)
        self._hosting = self._ssh = self._search = None


def _mdns_addresses(bind: str) -> list[str]:
    """Return the addresses to use for mDNS, which $SNAKEDUEL_MDNS can narrow to one."""
    from snakeduel.net.sockets import addresses_under

    allowed = addresses_under(os.environ.get("SNAKEDUEL_MDNS", ""))
    return [address for address in addresses_under(bind) if address in allowed]


def search_nearby() -> Helper:
    from snakeduel.app.helper import Helper

    return Helper(DISCOVERY, {"addresses": _mdns_addresses("")})


def games_found(search: Helper) -> list[NearbyGame]:
    return [NearbyGame(*game) for game in search.latest or ()]
