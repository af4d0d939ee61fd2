"""What every screen is given."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from snakeduel.formats.specs import USUAL_LEVEL
from snakeduel.ui.confirmation import Confirmation

if TYPE_CHECKING:
    from snakeduel.arena.grid import GameMap
    from snakeduel.formats.settings import Settings
    from snakeduel.lineup.map_choice import MapChooser
    from snakeduel.lineup.preferences import Preferences
    from snakeduel.lineup.rotation import Rotation
    from snakeduel.lobby.link import Network
    from snakeduel.lobby.state import LobbyState
    from snakeduel.match.followers import EventQueue
    from snakeduel.match.seat import Seat
    from snakeduel.picture.notices import Notices
    from snakeduel.picture.view import DisplaySize
    from snakeduel.ports.scores import Scores
    from snakeduel.ports.storage import Gifs, MatchRecords, Store


@dataclass(slots=True)
class Context:
    """The state that all screens share. Data for one particular screen is passed in a move."""

    preferences: Preferences
    notices: Notices
    size: DisplaySize
    store: Store
    events: EventQueue
    confirmation: Confirmation | None = None
    # These four are set just after the first frame, which does not need them.
    records: MatchRecords = field(init=False)
    network: Network = field(init=False)
    gifs: Gifs = field(init=False)
    rotation: Rotation = field(init=False)  # the queue for local matches
    maps_shuffled: list[str] = field(default_factory=list)  # the maps that shuffle has picked
    bot_level: str = USUAL_LEVEL  # the rung that "Play a bot" offers
    lobby: LobbyState | None = None  # while hosting

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def map_chooser(self) -> MapChooser:
        from snakeduel.lineup.map_choice import MapChooser

        size = self.lobby.shared_size(self.size) if self.lobby else self.size
        return MapChooser(self.store.maps, size, self.settings.starred)

    def scores(self, seats: Sequence[Seat] | None = None) -> Scores:
        """If they cannot be read, that is reported, and the game goes on as if there were none."""
        from snakeduel.ports.scores import Scores

        with self.notices.reporting_errors():
            return self.store.scores(seats)
        return Scores()

    def coming_map(self, choice: str, players: int) -> GameMap:
        """The first map of a match that would start now."""
        seed = self.preferences.coming_seed
        return self.map_chooser.round_map(choice, players, seed, [*self.maps_shuffled])
