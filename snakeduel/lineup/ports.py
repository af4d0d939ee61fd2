"""What the screens need from storage and the network. The app package supplies it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from snakeduel.arena.grid import GameMap
from snakeduel.arena.recording import Recording
from snakeduel.errors import UserError
from snakeduel.lineup.lobby import NearbyGame, Wish
from snakeduel.lineup.scores import Rivalry, Scores
from snakeduel.match.config import SavedMatch
from snakeduel.match.runner import MatchRunner
from snakeduel.picture.view import DisplaySize

if TYPE_CHECKING:
    from snakeduel.formats.maps.mending import Mended

from collections.abc import Sequence
from enum import StrEnum

from snakeduel.arena.grid import Direction
from snakeduel.lineup.lobby import LobbyState
from snakeduel.picture.view import View

BUNDLED = "Bundled"
OWN = "Your maps"  # any other group of maps is named after another game


@dataclass
class MapEntry:
    """A map in the library, which is read only when it is looked at."""

    key: str  # what --map takes
    group: str
    load: Callable[[], GameMap]
    peek: Callable[[], str]  # the file's name and the header's words, without a full read

    @cached_property
    def loaded(self) -> GameMap | UserError:
        try:
            return self.load()
        except UserError as error:
            return error

    def forget(self) -> None:
        """Drop the cached map, so that the next use reads it again."""
        vars(self).pop("loaded", None)

    @cached_property
    def search_text(self) -> str:
        return self.peek().casefold()


class StoredFile(NamedTuple):
    """A saved game or a kept replay."""

    key: str
    title: str


class Maps(Protocol):
    """The library of maps."""

    def entries(self) -> list[MapEntry]: ...
    def find(self, choice: str) -> GameMap: ...
    def editable_path(self, choice: str) -> str: ...
    def open_for_editing(self, choice: str) -> Mended: ...
    def content(self, path: str) -> bytes | None: ...

    def source(self, choice: str) -> tuple[str, bytes] | None: ...
    def keep(self, game_map: GameMap) -> str: ...
    def save(self, game_map: GameMap, path: str) -> str: ...


class Store(Protocol):
    """The user's files. Any of these may raise UserError, which the screens show."""

    @property
    def maps(self) -> Maps: ...
    @property
    def log_folder(self) -> Path: ...
    def was_chosen_here(self, spec: str) -> bool: ...

    def saves(self) -> list[StoredFile]: ...
    def load_match(self, key: str) -> SavedMatch: ...
    def drop_save(self, key: str) -> None: ...
    def replays(self) -> list[StoredFile]: ...
    def load_replay(self, key: str) -> Recording: ...
    def scores(self) -> Scores: ...

    def clear_record(self, name: str) -> None: ...
    def rename(self, old: str, new: str) -> list[UserError]:
        """Rename a person in the scores and saves. Return an error for each save that failed."""


class MatchRecords(Protocol):
    """The calls that screens make to the match records. All else is driven by match events."""

    def save(self, runner: MatchRunner, on_purpose: bool) -> bool: ...
    def abandon(self) -> None: ...
    def rivalry_of(self, runner: MatchRunner) -> Rivalry | None: ...
    def rank_of(self, runner: MatchRunner) -> int | None: ...

    def is_first_on_record(self, runner: MatchRunner) -> bool: ...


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
    has_action_key: bool
    can_ask: bool  # whether the host takes a Wish
    watching: list[str]
    namesake: str  # the name of an absent player, while the host asks whether that is one of us
    game_map: GameMap | None  # the map chosen in the host's lobby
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
    def join(
        self, address: str, code: str, names: Sequence[str], size: DisplaySize
    ) -> HostLink: ...
    def let_ssh_in(self, is_on: bool) -> None:
        """While hosting, start or stop letting guests in by ssh."""

    def nearby(self) -> Sequence[NearbyGame]:
        """Return the games found so far. The search goes on until `hang_up`, `host` or `join`."""

    def hang_up(self) -> None: ...
