"""The ssh server as the host's game sees it: a helper process, and its lines in the lobby."""

import sys
from collections.abc import Container
from importlib.util import find_spec
from pathlib import Path

from snakeduel.app.connections import HostSockets
from snakeduel.app.helper import Helper
from snakeduel.errors import UserError
from snakeduel.lobby.state import SshInvitation
from snakeduel.net import sockets
from snakeduel.picture.notices import Notices


class SshAccess(Helper):
    """The port is opened at once, so a guest who comes before the server is up only waits."""

    def __init__(self, hosting: HostSockets, port: int, key_path: Path, notices: Notices) -> None:
        if not find_spec("asyncssh"):
            raise UserError(
                f"guests by ssh need asyncssh: run {sys.executable} -m pip install asyncssh"
            )
        self._lobby, self._notices = hosting.lobby, notices
        bind, game_port = hosting.place
        own_address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bind, bind)
        with sockets.listen(bind, port) as listener:
            orders = {
                "listener": listener.fileno(),
                "key": str(key_path),
                "code": self._lobby.code,
                "game": f"[{own_address}]:{game_port}",
            }
            super().__init__("snakeduel.app.ssh_server", orders, [listener.fileno()])
            host = sockets.split_address(self._lobby.address)[0]
            self._command = f"ssh -p {listener.getsockname()[1]} NAME@{host}"
        self._lobby.ssh = SshInvitation(self._command, fingerprint="")

    def receive(self, readable: Container[int]) -> bool:
        if not super().receive(readable):
            return False
        answer = self.latest or {}
        if self.has_ended:
            self._lobby.ssh = None
            self._notices.add(f"Guests by ssh are off: {answer.get('error', 'the server stopped')}")
        elif "fingerprint" in answer:
            self._lobby.ssh = SshInvitation(self._command, answer["fingerprint"])
        return True

    def close(self) -> None:
        self._lobby.ssh = None
        super().close()
