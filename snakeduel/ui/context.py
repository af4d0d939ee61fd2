"""What every screen is given."""

from dataclasses import dataclass

from snakeduel.formats.settings import Settings
from snakeduel.match.events import EventQueue
from snakeduel.ui.lobby import Network
from snakeduel.ui.notices import Notices
from snakeduel.ui.ports import MatchRecords, Store
from snakeduel.ui.preferences import Preferences
from snakeduel.ui.view import DisplaySize


@dataclass(slots=True)
class Context:
    """The screens' surroundings. What one screen hands to the next goes in its move instead."""

    preferences: Preferences
    notices: Notices
    size: DisplaySize
    store: Store
    records: MatchRecords
    events: EventQueue
    network: Network

    @property
    def settings(self) -> Settings:
        return self.preferences.settings
