"""The user's folders, as the one object that the screens talk to.

This module is imported before the first frame is drawn. To keep that quick, each method imports the
formats that it needs only when it is called.
"""

from __future__ import annotations

import os
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_config_path, user_data_path

from snakeduel.errors import AlreadyFinished, UserError
from snakeduel.formats.documents import FormatError
from snakeduel.match.limits import EVENING_SECONDS
from snakeduel.match.result import Player, Result, SoloScore
from snakeduel.match.seat import Seat, Side
from snakeduel.settings.file import MAX_SETTINGS_BYTES, edit_settings, parse_settings
from snakeduel.settings.table import Settings
from snakeduel.storage.archive import Archive, load
from snakeduel.storage.files import (
    NO_HOME,
    files_in,
    has_locks,
    locked,
    make_folder_for,
    read_limited,
    remove_stale_temporaries,
    replacing,
    write_text,
)
from snakeduel.storage.trust import ChosenBots

if TYPE_CHECKING:
    from snakeduel.arena.grid import GameMap
    from snakeduel.arena.recording import Recording
    from snakeduel.evening.scores import Scores
    from snakeduel.evening.store import StoredFile
    from snakeduel.match.config import SavedMatch
    from snakeduel.match.match import Match
    from snakeduel.storage.drafts import DraftFolder
    from snakeduel.storage.map_library import MapLibrary
    from snakeduel.storage.score_book import ScoreBook

SAVES_KEPT = 20
REPLAYS_KEPT = 30
SECRET_BYTES = 16


class DiskStore:
    """The settings, saves, replays, scores and maps in the user's folders."""

    def __init__(self, config: Path | None = None, data: Path | None = None) -> None:
        try:
            data = data or user_data_path("snakeduel")
            config = config or user_config_path("snakeduel")
        except RuntimeError:
            raise UserError(NO_HOME) from None
        self.settings_path = config / "settings.toml"
        self.scores_path = data / "scores.sqlite"
        self._secret_path = data / "secret"
        self._unstored_secret = os.urandom(SECRET_BYTES).hex().encode()
        self.ssh_key_path = data / "ssh_host_key"
        self.log_folder = data / "logs"
        self.chosen_bots = ChosenBots(data / "chosen_bots")
        self._unstored_folder = data / "unstored"
        self._map_folder = data / "maps"
        self._draft_folder = data / "drafts"
        self._saves = Archive(data / "saves", ".save", SAVES_KEPT)
        self._replays = Archive(data / "replays", ".replay", REPLAYS_KEPT)

    @cached_property
    def maps(self) -> MapLibrary:
        from snakeduel.storage.map_library import MapLibrary

        return MapLibrary(self._map_folder)

    @cached_property
    def drafts(self) -> DraftFolder:
        from snakeduel.storage.drafts import DraftFolder

        return DraftFolder(self._draft_folder, self.maps)

    @property
    def is_unused(self) -> bool:
        """Whether no round has been played here."""
        return not os.path.exists(self.scores_path)

    def tidy(self) -> None:
        """Remove what a game that was killed left half written."""
        remove_stale_temporaries(self.settings_path.parent)
        remove_stale_temporaries(self.scores_path.parent)
        for folder in (
            self._map_folder,
            self._draft_folder,
            self._saves.folder,
            self._replays.folder,
            self._unstored_folder,
        ):
            remove_stale_temporaries(folder)

    def _settings_bytes(self) -> bytes:
        path = self.settings_path
        return read_limited(path, MAX_SETTINGS_BYTES) if os.path.exists(path) else b""

    def load_settings(self) -> tuple[Settings, list[str]]:
        """Return the settings, and what was wrong with the file."""
        try:
            data = self._settings_bytes()
            settings, complaints = parse_settings(data) if data else (Settings(), [])
        except FormatError as error:
            return Settings(), [f"{self.settings_path}: {error}; using the defaults"]
        except UserError as error:
            return Settings(), [f"{error}; using the defaults"]
        return settings, [f"{self.settings_path}: {complaint}" for complaint in complaints]

    def save_settings(self, changes: Mapping[str, object]) -> None:
        with locked(self.settings_path):
            try:
                data = edit_settings(self._settings_bytes(), changes)
            except FormatError as error:
                raise UserError(f"could not save {self.settings_path}: {error}") from None
            with replacing(self.settings_path) as file:
                file.write(data)

    def network_secret(self) -> bytes:
        """Return the random secret by which a host recognises this computer when it joins again.

        If the secret cannot be stored, a new one is made for each run.
        """
        with suppress(UserError), locked(self._secret_path):
            if not os.path.exists(self._secret_path):
                with replacing(self._secret_path) as file:
                    os.fchmod(file.fileno(), 0o600)
                    file.write(self._unstored_secret)
            return read_limited(self._secret_path, 1024) or self._unstored_secret
        return self._unstored_secret

    def was_chosen_here(self, spec: str) -> bool:
        return self.chosen_bots.has(spec)

    def saves(self) -> list[StoredFile]:
        if not self._saves.newest_first():
            return []
        from snakeduel.formats.saves import title_of

        listing = self._saves.listing(title_of)
        finished: set[str] = set()
        if os.path.exists(self.scores_path):
            with suppress(UserError):  # the error is reported when the scores are next read
                finished = self._book.finished_saves()
        # A game that was killed just after it stored a result has left that match's save.
        stale = [file for file in listing if finished & self._identities(Path(file.key))]
        for file in stale:
            self.drop_save(file.key)
        return [file for file in listing if file not in stale]

    def was_left_in_a_match(self) -> bool:
        """Whether the last thing played here is a saved match, from the last twelve hours."""
        saved_at = self._saves.latest_time()
        is_recent = 0 <= time.time() - saved_at <= EVENING_SECONDS
        return is_recent and self._replays.latest_time() <= saved_at

    def _identities(self, path: Path) -> set[str]:
        from snakeduel.formats.saves import identity_of

        with suppress(UserError):
            return {path.name, load(path, identity_of)}
        return set()

    def load_match(self, key: str) -> SavedMatch:
        """Load a save. An older save with no identity uses its current file name as one."""
        from snakeduel.formats.saves import parse_save

        saved = load(Path(key), parse_save)
        return saved._replace(identity=saved.identity or Path(key).name)

    def save_match(self, saved: SavedMatch, key: str) -> str:
        from snakeduel.formats.saves import format_save

        text = format_save(saved)
        path = self._saves.replace(Path(key), text) if key else self._saves.add(text)
        return str(path)

    def prune_saves(self) -> None:
        """Delete the saves beyond the newest 20 in which nothing has been won or scored.

        A save that the player made on purpose is always kept.
        """
        from snakeduel.formats.saves import is_worth_keeping

        for path in self._saves.past_the_limit():
            with suppress(UserError):  # what is damaged, or from a newer version, is kept
                if not load(path, is_worth_keeping):
                    self._saves.remove(path)

    def drop_save(self, key: str) -> None:
        if key:
            self._saves.remove(Path(key))

    def replays(self) -> list[StoredFile]:
        from snakeduel.formats.replays import title_of

        return self._replays.listing(title_of)

    def load_replay(self, key: str) -> Recording:
        from snakeduel.formats.replays import parse_replay

        return load(Path(key), parse_replay)

    def keep_replay(self, recording: Recording, result: str = "") -> None:
        """Store a replay, with its result in words so that lists need not play it."""
        from snakeduel.formats.replays import format_replay

        self._replays.add(format_replay(recording, result))
        for path in self._replays.past_the_limit():
            with suppress(UserError):  # what is damaged, or from a newer version, is kept
                self.load_replay(str(path))
                self._replays.remove(path)

    @property
    def _book(self) -> ScoreBook:
        """The score book, after adding to it any results that could not be stored earlier."""
        from snakeduel.storage.score_book import ScoreBook
        from snakeduel.storage.unstored import parse_result

        book = ScoreBook(self.scores_path)
        for path in files_in(self._unstored_folder):
            with suppress(UserError, OSError):  # it is tried again the next time
                with suppress(AlreadyFinished):
                    book.record(load(path, parse_result), waits=False)
                path.unlink()
        return book

    def scores(self, seats: Sequence[Seat] | None = None) -> Scores:
        return self._book.read(seats)

    def lessons(self, folded_names: Sequence[str]) -> set[tuple[str, str]]:
        return self._book.lessons(folded_names)

    def add_lessons(self, lessons: Collection[tuple[str, str]]) -> None:
        self._book.add_lessons(lessons)

    def top_tens(self) -> list[SoloScore]:
        return self._book.top_tens()

    def pairings(self, person: str) -> list[tuple[Side, Side]]:
        return self._book.pairings(person)

    def count_round(self, map_name: str) -> None:
        self._book.count_round(map_name)

    def result_of(self, match: Match, identity: str) -> Result:
        """Return a match's result, with the date and the top ten that a solo game belongs to."""
        result = match.scoring.result(match)
        solo = [row._replace(date=time.strftime("%Y-%m-%d")) for row in result.solo]
        if match.config.map_choice == "random":
            solo = [row._replace(map="Random") for row in solo]
        else:
            solo = [row._replace(board=self.maps.fingerprint(match.recording.map)) for row in solo]
        return result._replace(solo=solo, identity=identity)

    def record_result(self, result: Result, waits: bool = True) -> int | None:
        """Add a result to the scores. Return its place if it is a solo game in the top ten."""
        return self._book.record(result, waits)

    def set_adjusting(self, seats: Sequence[Seat], is_on: bool) -> None:
        from snakeduel.match.adjusting import stored_steps

        players = [Player(seat.name, seat.is_bot) for seat in seats]
        self._book.record(Result(players, handicaps=stored_steps(seats)), adjusts=is_on)

    def keep_for_later(self, result: Result) -> None:
        """Put a result in a file of its own, until the scores can be written again."""
        from snakeduel.storage.unstored import format_result

        make_folder_for(path := self._unstored_folder / f"{time.time_ns()}-{os.getpid()}.result")
        identity = result.identity or path.name
        write_text(path, format_result(result._replace(identity=identity)))

    def rename(self, old: str, new: str) -> list[UserError]:
        """Rename a person in the scores and saves. Return an error for each save that failed."""
        from snakeduel.formats.saves import renamed

        self._book.rename(old, new)
        return self._saves.rewrite(lambda data: renamed(data, old, new))

    def clear_record(self, name: str) -> None:
        self._book.clear_record(name)

    def move_map_records(self, game_map: GameMap, name: str, key: str) -> None:
        """Move the records of a map that has just been renamed to `name`, and now has this key.

        `game_map` still has the old name. Records are kept by a map's name, so if another map has
        the old name or the new one, only the top tens move. Only they also record the map's layout.
        """
        old = game_map.name
        if name == old or not os.path.exists(self.scores_path):
            return
        namesakes = {*self.maps.keys_named(old), *self.maps.keys_named(name)} - {key}
        removed = (entry.loaded for entry in self.maps.removed() if entry.mentions(old.casefold()))
        has_a_removed_namesake = any(getattr(each, "name", "") == old for each in removed)
        if not namesakes and not has_a_removed_namesake:
            self._book.rename_map(old, name)
        elif board := self.maps.fingerprint(game_map):
            self._book.rename_board(old, board, name)

    def warning_about_locks(self) -> str:
        if has_locks(self.scores_path):
            return ""
        return f"{self.scores_path.parent} has no file locks, so run only one game at a time."
