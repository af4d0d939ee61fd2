"""Putting a game together from its parts, running it, and reporting how it ended."""

from pathlib import Path

from snakeduel.app.bot_seats import BotSeats
from snakeduel.app.loop import Loop
from snakeduel.app.network import Switchboard
from snakeduel.app.recorder import Recorder
from snakeduel.app.service import Service
from snakeduel.app.sound import Sound
from snakeduel.devices.display import Display
from snakeduel.errors import UserError, report
from snakeduel.storage.store import DiskStore
from snakeduel.ui.machine import Machine
from snakeduel.ui.screen import Screen
from snakeduel.ui.session import Session


class App:
    def __init__(self, seed: int | None = None) -> None:
        self.store = DiskStore()
        settings, complaints = self.store.load_settings()
        self.session = Session(self.store, settings, seed)
        self.session.notices += complaints
        self.machine = Machine(self.session)
        self.services: list[Service] = []
        self.network = self.session.network = Switchboard(self.machine, self.services)
        self._recorder: Recorder | None = None

    def record_to(self, path: str | None) -> None:
        if path:
            self._recorder = Recorder(self.session, Path(path))
            self.services.append(self._recorder)

    def run(self, display: Display, *screens: type[Screen]) -> int:
        """Open the screens, one on top of another, and play. Return the exit status."""
        session = self.session
        session.size = display.size
        bots = BotSeats(session, self.store.log_folder)
        session.bots_ready = bots.ready
        self.services[:0] = bots, Sound(self.machine, display)
        for screen in screens:
            self.machine.open(screen)
        loop = Loop(self.machine, display, self.services)
        try:
            loop.run()
        finally:
            for farewell in filter(None, session.farewells):
                report(farewell)
        if self._recorder and self._recorder.failure:
            raise UserError(self._recorder.failure)
        return 128 + loop.ended_by if loop.ended_by else 0
