"""The helper process that admits guests: net/server.py, with this computer's own key."""

import asyncio
import json
import os
import socket
import sys
from functools import partial
from pathlib import Path

import asyncssh

from snakeduel.children import python_command
from snakeduel.errors import UserError
from snakeduel.net.server import Server, new_key
from snakeduel.storage.files import locked, read_limited, replacing


def _lasting_key(path: Path) -> asyncssh.SSHKey:
    with locked(path):
        if not os.path.exists(path):
            with replacing(path) as file:
                os.fchmod(file.fileno(), 0o600)
                file.write(new_key().export_private_key())
    try:
        return asyncssh.import_private_key(read_limited(path, 64 * 1024))
    except asyncssh.KeyImportError:
        raise UserError(
            f"{path} is not an ssh key: repair it, or move it away so that the game makes a new key"
        ) from None


def main() -> None:
    orders = json.loads(sys.stdin.readline())
    game = socket.socket(fileno=orders["link"])
    key = partial(_lasting_key, Path(orders["key"]))
    screens = python_command("snakeduel.app.ssh_guest")
    asyncio.run(Server(game, orders["code"], key, screens).run())
