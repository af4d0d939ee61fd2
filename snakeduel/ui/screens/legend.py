"""Asking how to read a stranger's grid, with a preview that follows the answers."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import PurePath

from snakeduel.arena.grid import GameMap
from snakeduel.errors import UserError
from snakeduel.evening.store import Maps
from snakeduel.formats.maps.any_map import by_legend, is_a_strange_grid, legend_for, read_any_map
from snakeduel.formats.maps.legend import MOST_MARKS, Legend, marks_in
from snakeduel.formats.maps.source import MapError, reading
from snakeduel.text import counted, printable
from snakeduel.ui.context import Context
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import Go, Move
from snakeduel.view.board import Board
from snakeduel.view.view import Layout, Role, View, wrapped

MOST_SKIPPED = 50


def needs_a_legend(maps: Maps, choice: str) -> bool:
    """Return whether this is a grid that is refused or doubted, and that a legend can read."""
    with suppress(UserError):
        if not (source := maps.source(choice)):
            return False
        path, content = source
        with reading(content, path) as lines:
            is_a_grid = is_a_strange_grid(lines, PurePath(path)) or legend_for(
                lines, PurePath(path)
            )
        # A map in our own format with a slip in it is better opened at that slip.
        if not is_a_grid or (path.endswith(".map") and b"#" in content):
            return False
        with suppress(MapError):
            return read_any_map(content, path).is_doubtful
        return True
    return False


class LegendScreen(MenuScreen):
    """A row for each character of the grid, which is either wall or floor."""

    title = "How is this grid read?"
    value_columns = 6

    def __init__(self, context: Context, choice: str, tell: Callable[[str], None]) -> None:
        super().__init__(context)
        self._choice, self._tell = choice, tell
        path, content = context.store.maps.source(choice) or (choice, b"")
        self._path = PurePath(path)
        with reading(content, path) as self._lines:
            offered = legend_for(self._lines, self._path) or Legend()
        self._skip, self._floor = offered.skip, set(offered.floor)
        self._usual: GameMap | None = None
        with suppress(MapError):
            self._usual = read_any_map(content, path)
        self._read_again()

    def _read_again(self) -> None:
        self._marks = marks_in(self._lines, self._skip)[:MOST_MARKS]
        wall = "".join(mark for mark in self._marks if mark not in self._floor)
        floor = "".join(mark for mark in self._marks if mark in self._floor)
        # An empty `wall` would mean the usual reading, so it names a character that no file has.
        legend = Legend(wall or "\0", floor, self._skip)
        self._map, self._board, self._problem = None, Board(0, 0), ""
        try:
            self._map = by_legend(self._lines, legend, self._path)
            self._board = Board.of_map(self._map)
        except MapError as error:
            self._problem = str(error)

    def items(self) -> list[MenuItem]:
        items = [MenuItem("Keep this map", self._keep)]
        items.append(MenuItem("Skip lines", None, str(self._skip), self._change_skip))
        for mark in self._marks:
            meaning = "floor" if mark in self._floor else "wall"
            items.append(
                MenuItem(f"{printable(mark)} is", None, meaning, partial(self._turn, mark))
            )
        return [*items, MenuItem("Read it as before", self._as_before)] if self._usual else items

    def _change_skip(self, by: int) -> None:
        self._skip = max(0, min(self._skip + by, MOST_SKIPPED))
        self._read_again()

    def _turn(self, mark: str, _by: int) -> None:
        self._floor ^= {mark}
        self._read_again()

    def _keep(self) -> Move | None:
        """Add the map to the library in our own format. The file itself is left as it is."""
        if not self._map:
            return None
        self._tell(self.context.store.maps.keep(self._map))
        return Go.BACK

    def _as_before(self) -> Move:
        self._tell(self._choice)
        return Go.BACK

    def view(self) -> View:
        view, game_map = self.menu_view(with_note=False), self._map
        told, role = self._problem, Role.WARNING
        if game_map:
            walls = counted(len(game_map.walls), "wall")
            told, role = (
                f"{self._path.name}: {game_map.width}x{game_map.height}, {walls}",
                Role.TEXT,
            )
        caption = wrapped(told, self.context.size.columns - 40, role)[:3]
        return view._replace(board=self._board, layout=Layout.LIST, caption=tuple(caption))
