"""Putting a game together from its parts, running it, and reporting how it ended."""

import gc
from pathlib import Path

from snakeduel.app.bot_seats import BotSeats
from snakeduel.app.loop import Loop
from snakeduel.app.network import NetworkAccess
from snakeduel.app.recorder import Recorder
from snakeduel.app.records import Records
from snakeduel.app.service import Service
from snakeduel.app.sound import Sound
from snakeduel.devices.display import Display
from snakeduel.errors import UserError, report
from snakeduel.lineup.preferences import Preferences
from snakeduel.match.followers import EventQueue
from snakeduel.picture.notices import Notices
from snakeduel.storage.store import DiskStore
from snakeduel.ui.context import Context
from snakeduel.ui.machine import Machine


class Launch:
    """The store and settings, which a command loads and checks before it opens a display."""

    def __init__(
        self,
        seed: int | None = None,
        record: str | None = None,
        force: bool = False,
        store: DiskStore | None = None,
    ) -> None:
        self.store = store or DiskStore()
        self.store.tidy()
        settings, complaints = self.store.load_settings()
        self.notices = Notices(complaints)
        self.preferences = Preferences(settings, self.store.save_settings, seed)
        self.recorder = Recorder(Path(record), self.notices, force) if record else None


class App:
    """The whole game on a display. Open a screen on its machine, and then run it."""

    def __init__(self, launch: Launch, display: Display) -> None:
        store, notices, preferences = launch.store, launch.notices, launch.preferences
        records, sound = Records(store, notices), Sound(preferences, display)
        self._services: list[Service] = [records, BotSeats(store.log_folder, notices), sound]
        if launch.recorder:
            self._services.append(launch.recorder)
        self.network = NetworkAccess(self._services, notices, sound.queue, store)
        events = EventQueue(self._services)
        self.context = Context(
            preferences, notices, display.size, store, records, events, self.network
        )
        self.machine = Machine(self.context)
        self._display, self._recorder = display, launch.recorder

    def run(self) -> int:
        """Play until the last screen closes, and return the exit status."""
        gc.freeze()  # otherwise the first collection spends 15 ms scanning imported objects
        loop = Loop(self.machine, self._display, self._services)
        try:
            loop.run()
        finally:
            failure = self._recorder.failure if self._recorder else ""
            for message in (*self.machine.exit_messages, *self.context.notices.messages):
                if message != failure:
                    report(message)
        if failure:
            raise UserError(failure)
        return 128 + loop.ended_by if loop.ended_by else 0
