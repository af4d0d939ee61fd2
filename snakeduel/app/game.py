"""Putting a game together from its parts, running it, and reporting how it ended."""

from __future__ import annotations

import gc
import time
from importlib import import_module
from typing import TYPE_CHECKING

from snakeduel.app.loop import Loop
from snakeduel.errors import UserError, report
from snakeduel.match.followers import EventQueue
from snakeduel.settings.preferences import Preferences
from snakeduel.storage.store import DiskStore
from snakeduel.ui.context import Context
from snakeduel.ui.machine import Machine
from snakeduel.view.notices import Notices

if TYPE_CHECKING:
    from snakeduel.app.recorder import Recorder
    from snakeduel.app.service import Service
    from snakeduel.devices.display import Display


class Launch:
    """The store and settings, which a command loads and checks before it opens a display."""

    def __init__(
        self,
        seed: int | None = None,
        store: DiskStore | None = None,
    ) -> None:
        self.store = store or DiskStore()
        self.store.tidy()
        settings, complaints = self.store.load_settings()
        self.notices = Notices(complaints)
        self.preferences = Preferences(settings, self.store.save_settings, seed)
        self.recorder: Recorder | None = None


class App:
    """The whole game on a display. Open a screen on its machine, and then run it."""

    def __init__(self, launch: Launch, display: Display) -> None:
        self._launch = launch
        self._display = display
        self._services: list[Service] = []
        events = EventQueue(self._services)
        self.context = Context(
            launch.preferences, launch.notices, display.size, launch.store, events
        )
        self.machine = Machine(self.context, time.monotonic)

    def load(self) -> None:
        """Import and set up everything that the title's first frame did not need.

        This must be done before play starts, because the tick's signal handler must never import.
        """
        if self._services:
            return
        from snakeduel.app.bot_seats import BotSeats
        from snakeduel.app.gif_maker import GifMaker
        from snakeduel.app.network import NetworkAccess
        from snakeduel.app.records import Records
        from snakeduel.app.sound import Sound

        import_module("snakeduel.ui.transitions")
        launch = self._launch
        context = self.context
        store = launch.store
        notices = launch.notices
        records = Records(store, notices)
        sound = Sound(launch.preferences, self._display)
        self._services += records, BotSeats(store.log_folder, notices), sound
        context.gifs = gifs = GifMaker(notices)
        self._services.append(gifs)
        if launch.recorder:
            self._services.append(launch.recorder)
        self.network = NetworkAccess(self._services, notices, sound.queue, store)
        context.records = records
        context.network = self.network

    def run(self) -> int:
        """Play until the last screen closes, and return the exit status."""
        gc.freeze()  # otherwise the first collection spends 15 ms scanning imported objects
        loop = Loop(self.machine, self._display, self._services)
        try:
            loop.run(after_first_frame=self.load)
        finally:
            failure = self._launch.recorder.failure if self._launch.recorder else ""
            for message in (*self.machine.exit_messages, *self.context.notices.messages):
                if message != failure:
                    report(message)
        if failure:
            raise UserError(failure)
        return 128 + loop.ended_by if loop.ended_by else 0
