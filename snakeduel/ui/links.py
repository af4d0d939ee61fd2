"""The network as the screens ask for it, and a guest's link to its host."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Protocol

from snakeduel.arena.grid import Direction, GameMap
from snakeduel.ui.lobby import LobbyState
from snakeduel.ui.view import View


class GuestPhase(StrEnum):
    """What a guest is doing. The values are part of the protocol."""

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
    can_dash: bool
    namesake: str  # who left a seat, while the host asks whether that is one of us
    game_map: GameMap | None  # that the host's lobby has chosen
    view: View
    ended: str  # why, once it has
    failed: bool

    def turn(self, person: int, direction: Direction) -> None: ...
    def dash(self, person: int) -> None: ...
    def set_ready(self, ready: bool) -> None: ...
    def claim(self, is_ours: bool) -> None: ...
    def resize(self, columns: int) -> None: ...


class Network(Protocol):
    """Opens one connection at a time, as a host or as a guest."""

    def host(self, names: Sequence[str]) -> LobbyState: ...
    def join(self, address: str, code: str, names: Sequence[str], columns: int) -> HostLink: ...
    def hang_up(self) -> None: ...
