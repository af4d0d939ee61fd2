"""What a screen can ask the state machine for. transitions.py says where each move leads.

The fields of a move are the arguments of the screen that it opens.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from snakeduel.arena.grid import GameMap
    from snakeduel.arena.recording import Recording
    from snakeduel.arena.rules import Rules
    from snakeduel.evening.lineup import Lineup
    from snakeduel.evening.lobby.link import HostLink
    from snakeduel.evening.lobby.state import LobbyState
    from snakeduel.evening.store import Draft
    from snakeduel.match.config import SavedMatch
    from snakeduel.match.seat import Seat
    from snakeduel.settings.table import Settings
    from snakeduel.ui.live_match import LiveMatch
    from snakeduel.ui.map_document import MapDocument


class Go(Enum):
    """The moves that have no arguments."""

    BACK = auto()
    QUIT = auto()
    TICK_NOW = auto()
    SETUP = auto()
    NETWORK = auto()
    MORE = auto()
    PEOPLE = auto()
    WAITING = auto()
    KEYS = auto()
    KEY_TEST = auto()
    SETTINGS = auto()
    REPLAYS = auto()


class Continue(NamedTuple):
    """Take up a saved match."""

    saved: SavedMatch
    key: str


class ShowClimb(NamedTuple):
    """Show the stages of the Gauntlet, for one person or for two."""

    people: int = 1


class NewMatch(NamedTuple):
    """Start a match with these settings, and with the guests in the lobby if there is one."""

    settings: Settings


class _WithMatch(NamedTuple):
    """A move whose screen needs only the match."""

    live: LiveMatch


class Begin(_WithMatch):
    """Start a new round, with a warm-up if someone is new to its mode."""


class ShowRounds(_WithMatch):
    """List a finished cup's rounds, so that they can be watched."""


class ShowRivalry(_WithMatch):
    """Show the record between a match's two sides."""


class CountDown(NamedTuple):
    """Start the countdown for a new round or a paused one."""

    live: LiveMatch
    after_pause: bool = False


class PlayOn(_WithMatch):
    """The countdown is over."""


class Pause(_WithMatch):
    """Halt a round."""


class AwaitGuests(_WithMatch):
    """A round cannot start as it is, because a guest has left."""


class RoundOver(_WithMatch):
    """Show the result of a round."""


class MatchOver(_WithMatch):
    """Show the result of a match."""


class WatchCrash(NamedTuple):
    """Replay the end of the round that has just been played."""

    live: LiveMatch
    asked_by: str = ""  # the guest who asked, if one did; the replay then closes by itself


class WatchKill(_WithMatch):
    """Replay the kill that has won a match."""


class Watch(NamedTuple):
    """Replay a whole round."""

    recording: Recording


class Edit(NamedTuple):
    """Edit the map with this name or path, or a new one. `tell` gets the path of each save."""

    choice: str = ""
    tell: Callable[[str], None] | None = None


class OfferDrafts(NamedTuple):
    """Ask whether to go on with a drawing that was left unsaved."""

    document: MapDocument
    drafts: Sequence[Draft]


class ShowCode(NamedTuple):
    """Show a map's code, which is the whole map as one line of text."""

    game_map: GameMap


class PickMap(NamedTuple):
    """Choose a map. The choice goes to `tell` if that is given, or else into the settings."""

    title: str = "Maps"
    tell: Callable[[str], None] | None = None
    seats: Sequence[Seat] = ()  # by default, those in the settings
    starts_a_match: bool = False


class AskLegend(NamedTuple):
    """Ask which characters of a grid are walls. `tell` gets the key of the resulting map."""

    choice: str
    tell: Callable[[str], None]


class PickPlayer(NamedTuple):
    """Choose who has a seat."""

    lineup: Lineup
    seat: int


class ShowHelp(NamedTuple):
    """Explain the keys, and these rules."""

    rules: Rules


class NamePlayers(_WithMatch):
    """Ask the people in a finished match for their names."""


class MoreOptions(NamedTuple):
    """Show the options that few will change."""

    has_queue: bool  # of people who wait for a seat


class HostGame(NamedTuple):
    """Show a lobby that is already listening."""

    lobby: LobbyState


class ManageGuest(NamedTuple):
    """Bench, seat or remove someone in the lobby."""

    lobby: LobbyState
    name: str


class PickCard(NamedTuple):
    """Let the people in these seats pick a cup's next round, or the next match's map."""

    live: LiveMatch
    seats: Sequence[int]


class FindGame(NamedTuple):
    """Choose a game to join. With an address, only the code is asked for."""

    address: str = ""
    people: int = 1


class JoinGame(NamedTuple):
    """Show what a host sends."""

    link: HostLink
    has_files: bool = True


Move = Go | tuple[object, ...]  # any of the above
