"""The user's folders, as the one object that the screens talk to."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from snakeduel.arena.arena import Arena
from snakeduel.arena.recording import Recording
from snakeduel.errors import UserError
from snakeduel.formats import replays, saves
from snakeduel.formats.documents import FormatError
from snakeduel.formats.settings import MAX_SETTINGS_BYTES, Settings, edit_settings, parse_settings
from snakeduel.lineup.ports import StoredFile
from snakeduel.lineup.scores import Scores
from snakeduel.match.config import SavedMatch
from snakeduel.match.kind import Table
from snakeduel.match.runner import MatchRunner
from snakeduel.storage.archive import Archive, load
from snakeduel.storage.files import (
    has_locks,
    locked,
    read_limited,
    remove_stale_temporaries,
    replacing,
)
from snakeduel.storage.map_library import MapLibrary

SAVES_KEPT = 20
REPLAYS_KEPT = 30
SECRET_BYTES = 16


class DiskStore:
    """The settings, saves, replays, scores and maps in the user's folders."""

    def __init__(self, config: Path | None = None, data: Path | None = None) -> None:
        data = data or user_data_path("snakeduel")
        self.settings_path = (config or user_config_path("snakeduel")) / "settings.toml"
        self.scores_path = data / "scores.sqlite"
        self._secret_path = data / "secret"
        self._unstored_secret = os.urandom(SECRET_BYTES).hex().encode()
        self.ssh_key_path = data / "ssh_host_key"
        self.log_folder = data / "logs"
        self.maps = MapLibrary(data / "maps")
        self._saves = Archive(data / "saves", ".save", SAVES_KEPT, saves.title_of)
        self._replays = Archive(data / "replays", ".replay", REPLAYS_KEPT, replays.title_of)

    def tidy(self) -> None:
        """Remove what a game that was killed left half written."""
        remove_stale_temporaries(self.settings_path.parent)
        remove_stale_temporaries(self.scores_path.parent)
        for folder in self.maps.own_folder, self._saves.folder, self._replays.folder:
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
        """Return the secret that identifies this computer.

        If it cannot be stored, it lasts one run.
        """
        with suppress(UserError), locked(self._secret_path):
            if not os.path.exists(self._secret_path):
                with replacing(self._secret_path) as file:
                    os.fchmod(file.fileno(), 0o600)
                    file.write(self._unstored_secret)
            return read_limited(self._secret_path, 1024) or self._unstored_secret
        return self._unstored_secret

    def saves(self) -> list[StoredFile]:
        listing = self._saves.listing()
        finished: set[str] = set()
        if listing and os.path.exists(self.scores_path):
            from snakeduel.storage.score_book import finished_saves

            with suppress(UserError):  # the error is reported when the scores are next read
                finished = finished_saves(self.scores_path)
        for key, _ in listing:
            if Path(key).name in finished:
                self.drop_save(key)
        return [file for file in listing if Path(file.key).name not in finished]

    def load_match(self, key: str) -> SavedMatch:
        """Load a save. An older save with no identity uses its current file name as one."""
        saved = load(Path(key), saves.parse_save)
        return saved._replace(identity=saved.identity or Path(key).name)

    def save_match(self, saved: SavedMatch, key: str) -> str:
        text = saves.format_save(saved)
        path = self._saves.replace(Path(key), text) if key else self._saves.add(text)
        is_replaced = None if saved.is_kept else saves.replaced_by(saved)
        self._saves.prune(path, saves.is_disposable, is_replaced)
        return str(path)

    def drop_save(self, key: str) -> None:
        if key:
            self._saves.remove(Path(key))

    def replays(self) -> list[StoredFile]:
        return self._replays.listing()

    def load_replay(self, key: str) -> Recording:
        return load(Path(key), replays.parse_replay)

    def keep_replay(
        self, recording: Recording, arena: Arena | None = None, round_number: int = 0
    ) -> None:
        """Store a replay.

        Given the final arena, it records the result, so lists need not replay it.
        """
        path = self._replays.add(replays.format_replay(recording, arena, round_number))
        self._replays.prune(path, lambda data: bool(replays.parse_replay(data)))

    def scores(self) -> Scores:
        from snakeduel.storage.score_book import read_scores

        return read_scores(self.scores_path)

    def add_points(self, points: Mapping[str, int], waits: bool = True) -> None:
        from snakeduel.storage.score_book import add_points

        add_points(self.scores_path, points, waits)

    def count_round(self, map_name: str) -> None:
        from snakeduel.storage.score_book import count_round

        count_round(self.scores_path, map_name)

    def record_result(
        self, match: MatchRunner, save_key: str = "", identity: str = ""
    ) -> int | None:
        from snakeduel.storage.score_book import record_result

        is_solo = match.kind.table is Table.SOLO
        board = self.maps.fingerprint(match.recording.map) if is_solo else ""
        save_names = {Path(save_key).name, identity} - {""}
        rank = record_result(self.scores_path, match, save_names, board)
        self.drop_save(save_key)
        return rank

    def rename(self, old: str, new: str) -> list[UserError]:
        """Rename a person in the scores and saves. Return an error for each save that failed."""
        from snakeduel.storage.score_book import rename

        rename(self.scores_path, old, new)
        return self._saves.rewrite(lambda data: saves.renamed(data, old, new))

    def clear_record(self, name: str) -> None:
        from snakeduel.storage.score_book import clear_record

        clear_record(self.scores_path, name)

    def warning_about_locks(self) -> str:
        if has_locks(self.scores_path):
            return ""
        return f"{self.scores_path.parent} has no file locks, so run only one game at a time."
