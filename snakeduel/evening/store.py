"""The library of maps, the user's files and the records of a match, as the screens see them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Protocol

from snakeduel.errors import UserError

if TYPE_CHECKING:
    from snakeduel.arena.grid import GameMap
    from snakeduel.arena.recording import Recording
    from snakeduel.evening.scores import Scores
    from snakeduel.formats.maps.draft import Origin
    from snakeduel.formats.maps.mending import Mended
    from snakeduel.match.config import SavedMatch
    from snakeduel.match.match import Match
    from snakeduel.match.result import SoloScore
    from snakeduel.match.seat import Seat, Side


BUNDLED = "Bundled"
REMOVED = "Removed maps"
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

    @property
    def is_loaded(self) -> bool:
        return "loaded" in vars(self)

    def forget(self) -> None:
        """Drop the cached map, so that the next use reads it again."""
        vars(self).pop("loaded", None)

    def mentions(self, folded_text: str) -> bool:
        return folded_text in self._search_text

    @cached_property
    def _search_text(self) -> str:
        return self.peek().casefold()


class StoredFile(NamedTuple):
    """A saved game or a kept replay."""

    key: str
    title: str


class Draft(NamedTuple):
    """A drawing that an editor has left unsaved."""

    key: str
    origin: Origin
    map: GameMap
    when: str  # it was last written, in words


class Drafts(Protocol):
    """The drafts, which are kept apart from the library of maps."""

    def left_for(self, file: str, report: Callable[[str], None]) -> list[Draft]: ...

    def write(self, key: str, origin: Origin, game_map: GameMap) -> str: ...

    def drop(self, key: str) -> None: ...


class Maps(Protocol):
    """The library of maps."""

    def entries(self) -> list[MapEntry]: ...
    def sample(self, rng: Random, starred: Collection[str], most: int) -> list[MapEntry]: ...

    def find(self, choice: str) -> GameMap: ...
    def editable_path(self, choice: str) -> str: ...
    def open_for_editing(self, choice: str) -> Mended: ...
    def origin_of(self, choice: str) -> Origin: ...

    def source(self, choice: str) -> tuple[str, bytes] | None: ...
    def key_of(self, game_map: GameMap) -> str: ...
    def keep(self, game_map: GameMap) -> str: ...
    def save(self, game_map: GameMap, path: str) -> str: ...

    def own_key(self, choice: str) -> str: ...
    def rename(self, key: str, name: str) -> str: ...
    def is_in_own_folder(self, path: str) -> bool: ...
    def remove(self, key: str) -> str: ...
    def removed(self) -> list[MapEntry]: ...
    def restore(self, path: str) -> str: ...


class Store(Protocol):
    """The user's files. Any of these may raise UserError, which the screens show."""

    @property
    def maps(self) -> Maps: ...

    @property
    def drafts(self) -> Drafts: ...
    @property
    def log_folder(self) -> Path: ...
    @property
    def is_unused(self) -> bool: ...
    def was_chosen_here(self, spec: str) -> bool: ...

    def saves(self) -> list[StoredFile]: ...
    def was_left_in_a_match(self) -> bool: ...

    def load_match(self, key: str) -> SavedMatch: ...
    def drop_save(self, key: str) -> None: ...
    def replays(self) -> list[StoredFile]: ...
    def load_replay(self, key: str) -> Recording: ...
    def scores(self, seats: Sequence[Seat] | None = None) -> Scores:
        """Read the scores. Given seats, read only the names and their records, which is faster."""

    def lessons(self, folded_names: Sequence[str]) -> set[tuple[str, str]]: ...

    def add_lessons(self, lessons: Collection[tuple[str, str]]) -> None: ...

    def top_tens(self) -> list[SoloScore]: ...
    def pairings(self, person: str) -> list[tuple[Side, Side]]: ...
    def set_adjusting(self, seats: Sequence[Seat], is_on: bool) -> None: ...
    def clear_record(self, name: str) -> None: ...
    def move_map_records(self, game_map: GameMap, name: str, key: str) -> None: ...
    def rename(self, old: str, new: str) -> list[UserError]:
        """Rename a person in the scores and saves. Return an error for each save that failed."""


class MatchRecords(Protocol):
    """The calls that screens make to the match records. All else is driven by match events."""

    def save(self, match: Match, on_purpose: bool) -> bool: ...
    def abandon(self) -> None: ...
    def rank_of(self, match: Match) -> int | None: ...


class Gifs(Protocol):
    """Makes GIFs while the game goes on."""

    def make(self, recording: Recording, last_tick: int, theme: str) -> None:
        """Start making a GIF of the seconds before this tick, and say where the file will be."""
