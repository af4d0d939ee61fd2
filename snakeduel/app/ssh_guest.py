"""The program that an ssh guest is connected to: the guest's screen, with nothing under it.

It has no folders, so it can neither read nor write the host's settings, maps or scores.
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
        """Changes last for this connection only."""


def main() -> int:
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # so that a resize, Ctrl-C and a hang-up reach us
    orders = json.loads(os.environ["SNAKEDUEL_GUEST"])
    launch = Launch(store=_NoFiles())
    launch.preferences.override({"volume": 0})  # the speaker is the host's
    try:
        app = App(launch, TerminalDisplay())
        app.load()
        identity = f"ssh {orders['address']}"  # as `join` is known again by its computer's secret
        connection = socket.socket(fileno=orders["link"])
        link = app.network.join_over(connection, identity, orders["names"], app.context.size)
        app.machine.open(GuestScreen, link, False)
        return app.run() or int(link.failed)
    except UserError as error:
        report(str(error))
        return 1
