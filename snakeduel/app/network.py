"""Opening and closing the one network connection that the screens may ask for."""

from collections.abc import Sequence

from snakeduel.app.service import Service
from snakeduel.ui.lobby import DEFAULT_PORT, HostLink, LobbyState, new_code
from snakeduel.ui.machine import Machine


class Switchboard:
    """Nothing is imported, let alone listening, until someone hosts or joins."""

    def __init__(self, machine: Machine, services: list[Service]) -> None:
        self._machine, self._services = machine, services
        self._open: Service | None = None

    def host(self, bind: str = "", port: int = DEFAULT_PORT, code: str = "") -> LobbyState:
        from snakeduel.app.connections import Hosting

        self.hang_up()
        self._open = hosting = Hosting(self._machine, bind, port, code or new_code())
        self._services.append(hosting)
        return hosting.lobby

    def join(self, address: str, code: str, names: Sequence[str]) -> HostLink:
        from snakeduel.app.connections import Visiting

        self.hang_up()
        self._open = visiting = Visiting(self._machine, address, code, names)
        self._services.append(visiting)
        return visiting.guest

    def hang_up(self) -> None:
        if self._open:
            self._services.remove(self._open)
            self._open.close()
            self._open = None
