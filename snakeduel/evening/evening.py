"""What lasts from one match to the next, for as long as the game is open."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Protocol

from snakeduel.formats.specs import USUAL_LEVEL

if TYPE_CHECKING:
    from snakeduel.arena.grid import GameMap
    from snakeduel.arena.rules import Rules
    from snakeduel.evening.lessons import Lessons
    from snakeduel.evening.map_choice import MapChooser
    from snakeduel.evening.rotation import Rotation
    from snakeduel.evening.scores import Scores
    from snakeduel.evening.store import Store
    from snakeduel.match.followers import EventQueue
    from snakeduel.match.seat import Seat
    from snakeduel.settings.preferences import Preferences
    from snakeduel.settings.table import Settings
    from snakeduel.view.notices import Notices
    from snakeduel.view.view import DisplaySize


class Guests(Protocol):
    """What choosing a match needs to know of a lobby."""

    def match_seats(self, rules: Rules, settings: Settings) -> tuple[Seat, ...]: ...

    def shared_size(self, size: DisplaySize) -> DisplaySize: ...

    def who_cannot_see(self, game_map: GameMap, names: Sequence[str]) -> str: ...


@dataclass
class Evening:
    """The settings, stored files and lobby that every match needs. It knows nothing of screens."""

    preferences: Preferences
    notices: Notices
    size: DisplaySize
    store: Store
    events: EventQueue
    lobby: Guests | None = None  # while hosting
    maps_shuffled: list[str] = field(default_factory=list)  # the maps that shuffle has picked
    # For each of the latest three cups, the games that it has had or dealt, each with its map.
    dealt: deque[list[tuple[str, str]]] = field(default_factory=partial(deque, maxlen=3))
    bot_level: str = USUAL_LEVEL  # the bot that "Play a bot" offers

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @cached_property
    def rotation(self) -> Rotation:
        """The winner-stays-on queue of the people who are named in the match set-up."""
        from snakeduel.evening.rotation import Rotation

        return Rotation()

    @cached_property
    def lessons(self) -> Lessons:
        from snakeduel.evening.lessons import Lessons

        return Lessons(self.store)

    @property
    def map_chooser(self) -> MapChooser:
        """A chooser of maps, limited to those that the host's and the guests' screens can show."""
        from snakeduel.evening.map_choice import MapChooser

        size = self.lobby.shared_size(self.size) if self.lobby else self.size
        return MapChooser(self.store.maps, size, self.settings.starred)

    def scores(self, seats: Sequence[Seat] | None = None) -> Scores:
        """Read the scores. If that fails, it is reported, and they count as empty."""
        from snakeduel.evening.scores import Scores

        with self.notices.reporting_errors():
            return self.store.scores(seats)
        return Scores()

    def coming_map(self, choice: str, players: int) -> GameMap:
        """Return the first map of a match that would start now."""
        seed = self.preferences.coming_seed
        return self.map_chooser.round_map(choice, players, seed, [*self.maps_shuffled])
