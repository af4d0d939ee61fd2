"""What every screen is given."""

from dataclasses import dataclass, field

from snakeduel.arena.grid import GameMap
from snakeduel.formats.settings import Settings
from snakeduel.lineup.map_choice import MapChooser
from snakeduel.lineup.preferences import Preferences
from snakeduel.lineup.rotation import Rotation
from snakeduel.lobby.link import Network
from snakeduel.lobby.state import LobbyState
from snakeduel.match.followers import EventQueue
from snakeduel.picture.notices import Notices
from snakeduel.picture.view import DisplaySize
from snakeduel.ports.storage import MatchRecords, Store
from snakeduel.ui.confirmation import Confirmation


@dataclass(slots=True)
class Context:
    """The state that all screens share. Data for one particular screen is passed in a move."""

    preferences: Preferences
    notices: Notices
    size: DisplaySize
    store: Store
    records: MatchRecords
    events: EventQueue
    network: Network
    confirmation: Confirmation = field(default_factory=Confirmation)
    rotation: Rotation = field(default_factory=Rotation)  # the queue for local matches
    maps_shuffled: list[str] = field(default_factory=list)  # the maps that shuffle has picked
    lobby: LobbyState | None = None  # while hosting

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def map_chooser(self) -> MapChooser:
        size = self.lobby.shared_size(self.size) if self.lobby else self.size
        return MapChooser(self.store.maps, size, self.settings.starred)

    def coming_map(self, choice: str, players: int) -> GameMap:
        """The first map of a match that would start now."""
        seed = self.preferences.coming_seed
        return self.map_chooser.round_map(choice, players, seed, [*self.maps_shuffled])
