"""What the screens need from the network. The app package supplies it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Protocol

from snakeduel.arena.grid import Direction, GameMap
from snakeduel.evening.lobby.state import LobbyState, Wish
from snakeduel.view.view import DisplaySize, View


class GuestPhase(StrEnum):
    """What a guest is doing."""

    CONNECTING = "connecting"
    LOBBY = "lobby"
    PLAY = "play"
    WAIT = "wait"  # paused, or at a result


class HostLink(Protocol):
    """A guest's connection to a host."""

    names: list[str]
    seats: list[int | None]  # for each name; None is watching
    phase: GuestPhase
    ready: bool
    has_action_key: bool
    watching: list[str]
    namesake: str  # the name of an absent player, while the host asks whether that is one of us
    game_map: GameMap | None  # the map chosen in the host's lobby
    replay: str  # the text of the round that was asked for, until a GIF is made of it
    view: View
    ended: str  # why the connection ended, or "" while it is open
    failed: bool

    def turn(self, person: int, direction: Direction) -> None: ...
    def press_action(self, person: int) -> None: ...
    def set_ready(self, ready: bool) -> None: ...
    def claim(self, is_ours: bool) -> None: ...
    def ask(self, person: int, wish: Wish) -> None: ...

    def resize(self, size: DisplaySize) -> None: ...

    @property
    def is_silent(self) -> bool: ...


class Network(Protocol):
    """Opens one connection at a time, as a host or as a guest."""

    def host(self, names: Sequence[str]) -> LobbyState: ...
    def join(self, address: str, code: str, names: Sequence[str], size: DisplaySize) -> HostLink:
        """Connect to a host as a guest, and return the connection.

        With no names, this only tests the code. The link then ends at once, and its `failed` is
        true if the host could not be joined with that code.
        """

    def let_ssh_in(self, is_on: bool) -> None:
        """While hosting, start or stop letting guests in by ssh."""

    def nearby(self) -> Sequence[str]:
        """Return the addresses of the games that have been found on the local network so far.

        The search goes on in the background until another method is called.
        """

    def hang_up(self) -> None: ...
