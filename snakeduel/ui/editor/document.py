"""A map being edited: its history, and whether it is saved."""

from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from snakeduel.arena.grid import GameMap
from snakeduel.errors import UserError
from snakeduel.formats.maps.source import MapError
from snakeduel.mapping.fairness import examine
from snakeduel.mapping.spawns import with_spawns
from snakeduel.ports.storage import Maps
from snakeduel.text import MAX_LABEL, label

NEW_NAME = "My map"
UNSAVED = " (unsaved)"  # ends the name of a draft
UNDO_STEPS = 500
# Every step keeps a whole map, so large maps keep fewer.
UNDO_WALLS = 5_000_000
# On larger maps a check would make each stroke lag, so it runs only on request.
CELLS_CHECKED_LIVE = 20_000


def _is_a_draft(maps: Maps, path: str) -> bool:
    """A map that its owner has saved can have a draft's file name, but not its name as well."""
    with suppress(UserError):
        return PurePath(path).stem.startswith("unsaved") and maps.find(path).name.endswith(UNSAVED)
    return False


class MapDocument:
    """The editor's map, with its undo history, its file, and a draft in case the game dies."""

    def __init__(self, game_map: GameMap, path: str) -> None:
        self.map = replace(game_map, warnings=())
        self.path = path  # empty until a new file has been chosen
        self.is_new = False
        self.problems_in_file: list[MapError] = []  # skipped on opening, and shown until a key
        self._saved: GameMap | None = self.map
        self._on_disk: bytes | None = None
        self._draft_name = f"unsaved {game_map.name}"  # its file's, whatever the map is renamed
        self._draft_path = ""
        self._opened_draft = ""  # one that was chosen as a map; it goes only when this is saved
        self._drafted = self.map
        self._is_in_stroke = False
        self._undo: list[GameMap] = []
        self._redo: list[GameMap] = []
        self._checked: tuple[GameMap, list[str], str] | None = None

    @classmethod
    def open(cls, maps: Maps, choice: str) -> "MapDocument":
        """Open a map.

        With no choice, or a file that does not exist yet, start from an empty room.
        """
        from snakeduel.mapping.generator import DEFAULT_SIZE, generate

        path = maps.editable_path(choice) if choice else ""
        on_disk = maps.content(path) if path else None
        if not choice or (path and on_disk is None):
            name = label(PurePath(path).stem).title() or NEW_NAME
            document = cls(replace(generate("open", *DEFAULT_SIZE, 2, 0), name=name), path)
            document.is_new = True
            return document
        game_map, problems = maps.open_for_editing(choice)
        if _is_a_draft(maps, path):
            document = cls(replace(game_map, name=game_map.name.removesuffix(UNSAVED)), "")
            document._opened_draft = path
            return document
        if not path:
            game_map = replace(game_map, name=label(f"{game_map.name} copy"))
        document = cls(game_map, path)
        document._on_disk, document.problems_in_file = on_disk, problems
        if problems:
            document._saved = None
        return document

    @property
    def unsaved(self) -> bool:
        return self.map != self._saved

    @property
    def needs_a_name(self) -> bool:
        return not self.path and self.map.name == NEW_NAME and bool(self.map.spawns)

    def start_stroke(self) -> None:
        self._is_in_stroke = False

    def change(self, game_map: GameMap, joins_stroke: bool = False) -> None:
        """Replace the map, and add an undo step. The changes of one stroke share a step."""
        if game_map != self.map:
            if not (joins_stroke and self._is_in_stroke):
                most = min(UNDO_STEPS, UNDO_WALLS // (len(game_map.walls) + 1))
                self._undo = [*self._undo[-most:], self.map]
            self._redo.clear()
            self.map, self._is_in_stroke = game_map, joins_stroke

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def _travel(self, source: list[GameMap], destination: list[GameMap]) -> None:
        if source:
            destination.append(self.map)
            self.map = source.pop()

    def check(self, even_if_large: bool = False) -> tuple[list[str], str]:
        """Return the map's problems, and a word on its fairness."""
        if not self.map.spawns:
            return ["no spawn yet: press 1"], ""
        if not self._checked or self._checked[0] is not self.map:
            if self.map.width * self.map.height > CELLS_CHECKED_LIVE and not even_if_large:
                return [], "C checks this large map"
            report = examine(self.map)
            self._checked = self.map, report.warnings, report.verdict
        return self._checked[1:]

    def has_changed_on_disk(self, maps: Maps) -> bool:
        return bool(self.path) and maps.content(self.path) not in (None, self._on_disk)

    def save(self, maps: Maps, as_copy: bool = False) -> None:
        if not self.map.spawns:
            raise UserError("A map needs a spawn before it can be saved: press 1.")
        self.path = maps.save(self.map, "" if as_copy else self.path)
        self._saved, self._on_disk = self.map, maps.content(self.path)
        self._draft_name = f"unsaved {self.map.name}"
        self.drop_draft(maps)
        if self._opened_draft:
            maps.remove(self._opened_draft)
            self._opened_draft = ""

    @property
    def needs_a_draft(self) -> bool:
        return self.map is not self._drafted and self.unsaved

    def write_draft(self, maps: Maps) -> str:
        """Keep the map as it is now among the user's own, and return its path."""
        game_map = self._drafted = self.map
        if not game_map.spawns:  # without one the file would not open again
            with suppress(UserError):
                game_map = with_spawns(game_map, 1)
        draft = replace(game_map, name=game_map.name[: MAX_LABEL - len(UNSAVED)] + UNSAVED)
        self._draft_path = maps.save(draft, self._draft_path, self._draft_name)
        return self._draft_path

    def find_draft(self, maps: Maps) -> str:
        """Return the path of a draft that an earlier run left of this map, or ""."""
        path = "" if self._opened_draft else maps.latest_saved_as(self._draft_name)
        return path if _is_a_draft(maps, path) else ""

    def take_up_draft(self, maps: Maps, path: str) -> None:
        draft = maps.find(path)
        self.change(replace(draft, name=draft.name.removesuffix(UNSAVED), warnings=()))
        self._draft_path = path

    def drop_draft(self, maps: Maps) -> None:
        path, self._draft_path = self._draft_path, ""
        if path:
            maps.remove(path)
