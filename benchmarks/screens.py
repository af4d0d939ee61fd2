"""A match behind the real screens, with no display, clock or files."""

from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from snakeduel.app.records import Records
from snakeduel.evening.series import Series
from snakeduel.input.keys import Key
from snakeduel.match.followers import EventQueue
from snakeduel.settings.preferences import Preferences
from snakeduel.settings.table import Settings
from snakeduel.storage.store import DiskStore
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.machine import Machine
from snakeduel.ui.screens.countdown import Countdown
from snakeduel.view.notices import Notices
from snakeduel.view.view import DisplaySize

NOWHERE = Path("/nonexistent")


def context_of(store: DiskStore, settings: Settings) -> Context:
    preferences = Preferences(settings, store.save_settings, seed=1)
    notices = Notices()
    context = Context(preferences, notices, DisplaySize(), store, EventQueue([]))
    context.records = Records(store, notices)
    return context


def machine_of(context: Context) -> Machine:
    """Its clock jumps a second at each look, so that no key counts as late or pasted."""
    return Machine(context, partial(next, count()))


def press(machine: Machine, key: Key) -> None:
    list(machine.take([key]))


def playing(**settings: Any) -> tuple[Machine, LiveMatch]:
    context = context_of(DiskStore(NOWHERE, NOWHERE), Settings(countdown=0, **settings))
    machine = machine_of(context)
    match = LiveMatch(context, Series.start(context, context.settings))
    machine.open(Countdown, match)
    return machine, match
