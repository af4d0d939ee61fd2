"""A map being edited: its history, and whether it is saved."""

from dataclasses import replace

from snakeduel.arena.grid import GameMap
from snakeduel.errors import UserError
from snakeduel.mapping.fairness import examine
from snakeduel.ui.ports import Maps

UNDO_STEPS = 500
# Every step keeps a whole map, so large maps keep fewer.
UNDO_WALLS = 5_000_000
# Past this many cells a check would make each stroke lag, so it waits to be asked for.
CELLS_CHECKED_LIVE = 20_000


class Draft:
    """The editor's map, with its undo history and its file."""

    def __init__(self, game_map: GameMap, path: str) -> None:
        self.map = replace(game_map, warnings=())
        self.path = path  # empty until a new file has been chosen
        self._saved = self.map
        self._undo: list[GameMap] = []
        self._redo: list[GameMap] = []
        self._checked: tuple[GameMap, list[str], str] | None = None

    @property
    def unsaved(self) -> bool:
        return self.map != self._saved

    def change(self, game_map: GameMap) -> None:
        if game_map != self.map:
            most = min(UNDO_STEPS, UNDO_WALLS // (len(game_map.walls) + 1))
            self._undo = [*self._undo[-most:], self.map]
            self._redo.clear()
            self.map = game_map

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

    def save(self, maps: Maps) -> None:
        if not self.map.spawns:
            raise UserError("A map needs a spawn before it can be saved: press 1.")
        self.path = maps.save(self.map, self.path)
        self._saved = self.map
