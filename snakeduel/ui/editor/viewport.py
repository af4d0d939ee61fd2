"""The part of a map that the editor has in sight."""

from collections.abc import Mapping
from dataclasses import replace

from snakeduel.arena.grid import Cell, GameMap
from snakeduel.view.board import Board, Mark


class Viewport:
    """The visible part of the map, which scrolls with the cursor if the map is too large to fit."""

    def __init__(self) -> None:
        self._corner = (0, 0)

    def on_map(self, cell: Cell) -> Cell:
        return self._corner[0] + cell[0], self._corner[1] + cell[1]

    def board(
        self, game_map: GameMap, most: tuple[int, int], cursor: Cell, marks: Mapping[Cell, Mark]
    ) -> Board:
        visible = max(1, min(game_map.width, most[0])), max(1, min(game_map.height, most[1]))
        left, top = self._corner = (
            _scroll(self._corner[0], cursor[0], visible[0], game_map.width),
            _scroll(self._corner[1], cursor[1], visible[1], game_map.height),
        )
        cells = [
            (x, y) for y in range(top, top + visible[1]) for x in range(left, left + visible[0])
        ]
        whole = Board.of_map(replace(game_map, walls=game_map.walls.intersection(cells)))
        part = Board(*visible, wrap=game_map.wrap)
        part.scenery = whole.scenery
        part.is_whole = visible == (game_map.width, game_map.height)
        for cell in cells:
            tile = whole.at(cell)
            place = cell[0] - left, cell[1] - top
            part.put(place, tile._replace(marked=marks[cell]) if cell in marks else tile)
        return part


def _scroll(start: int, cursor: int, visible: int, total: int) -> int:
    margin = min(3, (visible - 1) // 2)
    start = max(min(start, cursor - margin), cursor + margin + 1 - visible)
    return max(0, min(start, total - visible))
