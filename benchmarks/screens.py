"""A match behind the real screens, with no display, clock or files."""

from pathlib import Path
from typing import Any

from snakeduel.formats.settings import Settings
from snakeduel.storage.store import DiskStore
from snakeduel.ui.machine import Machine
from snakeduel.ui.screens.play import Play
from snakeduel.ui.session import Session

NOWHERE = Path("/nonexistent")


def playing(**settings: Any) -> Machine:
    session = Session(DiskStore(NOWHERE, NOWHERE), Settings(**settings), seed=1)
    session.start_match()
    machine = Machine(session)
    machine.open(Play)
    return machine
