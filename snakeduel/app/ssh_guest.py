"""The program that an ssh guest is connected to. It shows the guest's screen, and no menu.

Its store has no folders, so it can neither read nor write the host's settings, maps or scores.
"""

import fcntl
import json
import os
import socket
import termios
from collections.abc import Mapping
from pathlib import Path

from snakeduel.app.game import App, Launch
from snakeduel.devices.terminal.display import TerminalDisplay
from snakeduel.errors import UserError, report
from snakeduel.storage.store import DiskStore
from snakeduel.ui.screens.guest import GuestScreen


class _NoFiles(DiskStore):
    """A store whose folders cannot exist."""

    def __init__(self) -> None:
        super().__init__(Path(os.devnull), Path(os.devnull))

    def save_settings(self, changes: Mapping[str, object]) -> None:
        """Save nothing, so that a guest's changes last for this connection only."""


def main() -> int:
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # so that a resize, Ctrl-C and a hang-up reach us
    orders = json.loads(os.environ["SNAKEDUEL_GUEST"])
    launch = Launch(store=_NoFiles())
    launch.preferences.override({"volume": 0})  # any sound would play on the host's computer
    try:
        app = App(launch, TerminalDisplay())
        app.load()
        # An ssh guest who comes back is recognised by their address, as a guest who uses `join` is
        # by their computer's secret.
        identity = f"ssh {orders['address']}"
        connection = socket.socket(fileno=orders["link"])
        link = app.network.join_over(connection, identity, orders["names"], app.context.size)
        app.machine.open(GuestScreen, link, False)
        return app.run() or int(link.failed)
    except UserError as error:
        report(str(error))
        return 1
