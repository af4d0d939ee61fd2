"""A map being edited: its history, and whether it is saved."""

from collections.abc import Sequence, Set
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from snakeduel.arena.grid import Cell, GameMap
from snakeduel.errors import UserError
from snakeduel.evening.store import Draft, Store
from snakeduel.formats.maps.draft import Origin
from snakeduel.formats.maps.source import MapError
from snakeduel.mapmaking.fairness import examine
from snakeduel.mapmaking.history import History
from snakeduel.mapmaking.symmetry import unequal_cells
from snakeduel.text import clip, label

NEW_NAME = "My map"
# A check of a larger map would make each stroke lag, so it waits for a lull, or for a request.
CELLS_CHECKED_AT_ONCE = 2_000
CELLS_CHECKED_IN_A_LULL = 20_000


class Findings(NamedTuple):
    """What a check of the map has found."""

    problems: Sequence[str] = ()
    verdict: str = ""  # a few words on its fairness, or on why it has not been checked
    unequal_cells: Set[Cell] | None = None  # None until it has been checked


def empty_room(name: str = NEW_NAME) -> GameMap:
    from snakeduel.mapmaking.generator import DEFAULT_SIZE, generate

    return replace(generate("open", *DEFAULT_SIZE, 2, 0), name=name)


class MapDocument:
    """The editor's map, with its undo history, its file, and a draft in case the game dies."""

    def __init__(self, store: Store, choice: str) -> None:
        """Open the chosen map. With no choice, or a file that does not exist, start a new room."""
        self._store = store
        self._maps = store.maps
        self._drafts = store.drafts
        self.path = self._maps.editable_path(choice) if choice else ""  # empty: save as a new file
        self.origin = self._maps.origin_of(choice) if choice else Origin()
        self._look_up_path()
        self.is_new = not self.origin.digest
        self.problems_in_file: list[MapError] = []  # skipped on opening, and shown until a key
        self.guess = ""  # a sentence, if the file's encoding had to be guessed
        if self.is_new:
            game_map = empty_room(label(PurePath(self.path).stem).title() or NEW_NAME)
        else:
            game_map, self.problems_in_file = self._maps.open_for_editing(choice)
            self.guess = game_map.guess and f"{clip(game_map.name, 9)}: {game_map.guess}"
            game_map = game_map.without_guess()
            if not self.path:
                game_map = replace(game_map, name=label(f"{game_map.name} copy"))
        self.history = History(replace(game_map, warnings=()))
        self._saved: GameMap | None = None if self.problems_in_file else self.map
        self._draft_key = ""
        self._drafted = self.map
        self._checked: tuple[GameMap, Findings] | None = None

    def _look_up_path(self) -> None:
        """Ask the library about the file when its path changes, so that no frame has to."""
        self.key = self._maps.own_key(self.path) if self.path else ""  # empty outside the library
        self.is_outside_library = bool(self.path) and not self._maps.is_in_own_folder(self.path)

    @property
    def map(self) -> GameMap:
        return self.history.map

    @property
    def unsaved(self) -> bool:
        return self.map != self._saved

    @property
    def needs_a_name(self) -> bool:
        return not self.path and self.map.name == NEW_NAME and bool(self.map.spawns)

    @property
    def _is_checked(self) -> bool:
        return bool(self._checked and self._checked[0] is self.map)

    @property
    def needs_a_check(self) -> bool:
        cells = self.map.width * self.map.height
        is_due = CELLS_CHECKED_AT_ONCE < cells <= CELLS_CHECKED_IN_A_LULL
        return is_due and bool(self.map.spawns) and not self._is_checked

    def check(self, even_if_large: bool = False) -> Findings:
        if not self.map.spawns:
            return Findings(["no spawn yet: press 1"])
        if not self._checked or not self._is_checked:
            if self.map.width * self.map.height > CELLS_CHECKED_AT_ONCE and not even_if_large:
                return Findings(
                    (), "checking…" if self.needs_a_check else "C checks this large map"
                )
            report = examine(self.map)
            self._checked = (
                self.map,
                Findings(report.warnings, report.verdict, unequal_cells(self.map)),
            )
        return self._checked[1]

    @property
    def would_replace_other_work(self) -> bool:
        """Whether the file holds something else than what this drawing started from."""
        if not self.path:
            return False
        return self._maps.origin_of(self.path).digest not in ("", self.origin.digest)

    def save(self) -> None:
        """Write the map to its file, or to a new one if its own file has changed."""
        if not self.map.spawns:
            raise UserError("To be saved, a map needs a spawn, where a snake starts: press 1.")
        path = "" if self.would_replace_other_work else self.path
        replaced = self._saved if path and self.origin.digest else None
        self.path = self._maps.save(self.map, path)
        self.origin = self._maps.origin_of(self.path)
        self._look_up_path()
        self._saved = self.map
        self.drop_draft()
        if replaced and self.key and replaced.name != self.map.name:
            self._store.move_map_records(replaced, self.map.name, self.key)

    @property
    def needs_a_draft(self) -> bool:
        return self.map is not self._drafted and self.unsaved

    @property
    def has_a_needless_draft(self) -> bool:
        return bool(self._draft_key) and not self.unsaved

    def update_draft(self) -> None:
        """Keep the map as it is now in the draft. A map that is saved has none."""
        if not self.unsaved:
            self.drop_draft()
        elif self.needs_a_draft:
            self._drafted = self.map  # first, so that a full disk is not tried again and again
            self._write_draft()

    def keep_draft(self) -> str:
        """Write any unsaved work to a draft as the editor closes, and return its path or ""."""
        if self.unsaved and (self.history.can_undo or self._draft_key):
            self._write_draft()
        else:
            self.drop_draft()
        return self._draft_key

    def _write_draft(self) -> None:
        self._draft_key = self._drafts.write(self._draft_key, self.origin, self.map)

    def take_up(self, draft: Draft) -> None:
        """Replace the map with a draft, and start a new undo history.

        This step cannot be undone, since undoing it would delete the draft without asking.
        """
        self._draft_key = self._drafts.write("", draft.origin, draft.map)
        self._drafts.drop(draft.key)
        if draft.origin.file != self.origin.file:
            self.path = ""
            self._look_up_path()
        self.origin = draft.origin
        self.history = History(replace(draft.map, warnings=()))
        self._drafted = self.map
        self._saved = None
        self.problems_in_file = []

    def drop_draft(self) -> None:
        if self._draft_key:
            self._drafts.drop(self._draft_key)
        self._draft_key = ""
        self._drafted = self.map
