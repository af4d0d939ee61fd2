"""Opening and closing the one network connection that the screens may ask for."""

import time
from collections.abc import Callable, Sequence

from snakeduel.app.service import Service
from snakeduel.lineup.lobby import DEFAULT_PORT, LobbyState, new_code
from snakeduel.lineup.ports import HostLink
from snakeduel.picture.cues import Cue
from snakeduel.picture.notices import Notices


class NetworkAccess:
    """Hosts or joins a game on request. Until then, no socket code is imported or listening."""

    def __init__(
        self,
        services: list[Service],
        notices: Notices,
        play: Callable[[Sequence[Cue]], None],
        secret: Callable[[], bytes],
    ) -> None:
        self._services, self._notices, self._play = services, notices, play
        self._secret = secret
        self._open: Service | None = None

    def host(
        self, names: Sequence[str], bind: str = "", port: int = DEFAULT_PORT, code: str = ""
    ) -> LobbyState:
        from snakeduel.app.connections import HostSockets

        self.hang_up()
        self._open = sockets = HostSockets(names, bind, port, code or new_code(), self._notices)
        self._services.append(sockets)
        return sockets.lobby

    def join(self, address: str, code: str, names: Sequence[str], columns: int) -> HostLink:
        from snakeduel.app.connections import GuestSocket
        from snakeduel.net.guest import GuestClient

        self.hang_up()
        guest = GuestClient(code, names, columns, time.monotonic, self._secret())
        self._open = socket = GuestSocket(address, guest, self._play)
        self._services.append(socket)
        return guest

    def hang_up(self) -> None:
        if self._open:
            self._services.remove(self._open)
            self._open.close()
            self._open = None
