"""Asks which characters of another game's grid are walls, with a preview of the result."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import PurePath

from snakeduel.arena.grid import GameMap
from snakeduel.errors import UserError
from snakeduel.evening.store import Maps
from snakeduel.formats.maps.any_map import read_any_map, read_level
from snakeduel.formats.maps.legend import Legend, census, drawn_with, meanings_in, unanswered
from snakeduel.formats.maps.questions import grids_to_ask_about, may_be_ours
from snakeduel.formats.maps.source import MapError, reading
from snakeduel.text import counted
from snakeduel.ui.context import Context
from snakeduel.ui.menu import MenuItem, MenuScreen, cycled
from snakeduel.ui.moves import Go, Move
from snakeduel.view.board import Board
from snakeduel.view.view import Layout, Role, View, wrapped

_MEANINGS = {"#": "wall", ".": "floor"}


def needs_a_legend(maps: Maps, choice: str) -> bool:
    """Return whether this is a grid that is refused or doubted, and that a legend can read."""
    with suppress(UserError):
        if not (source := maps.source(choice)):
            return False
        path, content = source
        with suppress(MapError):
            return read_any_map(content, path).is_doubtful
        with reading(content, path) as lines:
            grids = grids_to_ask_about(lines, PurePath(path))
            return bool(grids) and not may_be_ours(lines, PurePath(path))
    return False


class LegendScreen(MenuScreen):
    """A row for each character of the grid, which is either wall or floor."""

    title = "Which marks are walls?"
    value_columns = 10

    def __init__(self, context: Context, choice: str, tell: Callable[[str], None]) -> None:
        super().__init__(context)
        self._choice = choice
        self._tell = tell
        self._source, self._content = context.store.maps.source(choice) or (choice, b"")
        with reading(self._content, self._source) as self._lines:
            self._grids = grids_to_ask_about(self._lines, PurePath(self._source))
        self._usual: GameMap | None = None
        with suppress(MapError):
            self._usual = read_any_map(self._content, self._source)
        self._read_by(Legend(level=1))

    def _read_by(self, legend: Legend) -> None:
        self._legend = legend
        grid = self._grids[legend.level - 1]
        self._counts = census(grid)
        self._meanings = meanings_in(grid, legend)
        self._unanswered = unanswered(grid, legend)
        self._map: GameMap | None = None
        self._board = Board(0, 0)
        self._problem = ""
        path = PurePath(self._source)
        self._about = f"{path.name}: {grid.place}"
        try:
            # A door is neither wall nor floor, so it shows where the open questions are.
            preview = drawn_with(self._meanings | dict.fromkeys(self._unanswered, "["), grid)
            self._board = Board.of_map(preview)
            self._about += f", with {counted(len(preview.walls), 'wall')}."
            if not self._unanswered:
                self._map = read_level(self._lines, legend, path)
                self._board = Board.of_map(self._map)
        except MapError as error:
            self._problem = str(error)
        if grid.leaves_out(self._lines):
            self._about += " The other lines are left out."

    def items(self) -> list[MenuItem]:
        level = f"{self._legend.level} of {len(self._grids)}"
        items = [MenuItem("Level", None, level, self._change_level)] if self._grids[1:] else []
        for mark, count in self._counts.items():
            meaning = "?" if mark in self._unanswered else _MEANINGS.get(self._meanings[mark])
            if meaning and mark != " ":  # a spawn has no row
                answer = partial(self._answer, mark, meaning)
                items.append(MenuItem(f"{mark} ×{count}", None, meaning, answer))
        items.append(MenuItem("Keep this map", self._keep))
        return [*items, MenuItem("Open it as it is", self._as_it_is)] if self._usual else items

    def _change_level(self, by: int) -> None:
        level = cycled(range(1, len(self._grids) + 1), self._legend.level, by)
        self._read_by(self._legend._replace(level=level))

    def _answer(self, mark: str, meaning: str, by: int) -> None:
        wall, floor = (marks.replace(mark, "") for marks in (self._legend.wall, self._legend.floor))
        if meaning == "floor" or (meaning == "?" and by > 0):
            wall += mark
        else:
            floor += mark
        self._read_by(self._legend._replace(wall=wall, floor=floor))

    def _keep(self) -> Move | None:
        """Add the map to the library in our own format. The file itself is left as it is."""
        if not self._map:
            values = [item.value for item in self.items()]
            self.menu.cursor = values.index("?") if "?" in values else self.menu.cursor
            return None
        self._tell(self.context.store.maps.keep(self._map))
        return Go.BACK

    def _as_it_is(self) -> Move:
        self._tell(self._choice)
        return Go.BACK

    def view(self) -> View:
        width = self.context.size.columns - 40
        asked = "Set each ? to floor (←) or wall (→). Until then it is drawn as a door."
        caption = wrapped(self._about, width)[:3]
        caption += wrapped(
            self._problem or (asked if self._unanswered else ""), width, Role.WARNING
        )[:2]
        view = self.menu_view(with_note=False)
        return view._replace(board=self._board, layout=Layout.LIST, caption=tuple(caption))
