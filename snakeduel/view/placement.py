"""Where a panel or a label goes, so that it hides as little of the board as it can."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from math import ceil, inf

from snakeduel.arena.grid import Cell
from snakeduel.view.board import Board, Kind
from snakeduel.view.view import Layout, Line, View

Box = tuple[int, int, int, int]  # left, top, right, bottom

LEAST_PREVIEW_ROWS = 3
MOST_TAG_REACH = 8  # cells to either side
# The costs of hiding a cell, where moving a label by one cell costs 1. _WAY_COST is for the cells
# just ahead of a head.
_SNAKE_COST = 1000
_THING_COST = 100
_RIM_COST = 20
_WAY_COST = 200


class PanelHits:
    """Where each line of a panel was last put, for the mouse."""

    def __init__(self) -> None:
        self._boxes: dict[int, Box] = {}

    def note(self, panel: Sequence[object], shown: Sequence[object], first: Box) -> None:
        """Record where the `shown` lines are.

        `first` is the top one's box, and the rest lie below.
        """
        left, top, right, bottom = first
        numbers = {id(line): number for number, line in enumerate(panel)}  # lines may be equal
        step = bottom - top
        self._boxes = {
            numbers[id(line)]: (left, top + row * step, right, bottom + row * step)
            for row, line in enumerate(shown)
        }

    def under(
        self, panel: Sequence[Line], measure: Callable[[Line], int], x: int, y: int
    ) -> tuple[int | None, str]:
        """Return the number of the line that is here, and its words that are here."""
        for number, box in self._boxes.items():
            if number < len(panel) and overlap(box, (x, y, x + 1, y + 1)):
                return number, words_at(panel[number], measure, box[2] - box[0], x - box[0])
        return None, ""


def words_at(spans: Line, measure: Callable[[Line], int], room: int, x: int) -> str:
    """Return the piece of a centred line that is at `x`. Each hint in a span is a piece."""
    pieces = []
    for span in spans:
        texts = [span.text] if span.width else re.split("( · )", span.text)
        pieces += [span._replace(text=text) for text in texts if text or span.width]
    widths = [measure((piece,)) for piece in pieces]
    edges = pairwise(accumulate(widths, initial=max(0, room - sum(widths)) // 2))
    for piece, (left, right) in zip(pieces, edges, strict=True):
        if left <= x < right:
            return piece.text.strip(" ·")
    return ""


def place_panel(
    size: tuple[int, int], area: Box, cells: Iterable[Cell], box_of: Callable[[Cell], Box]
) -> tuple[int, int]:
    """Return a panel's top left corner, near the centre but clear of the area around `cells`."""
    left, top, right, bottom = area
    spare_x, spare_y = max(0, right - left - size[0]), max(0, bottom - top - size[1])
    boxes = [
        (box_of((x - ring, y - ring))[:2] + box_of((x + ring, y + ring))[2:], weight)
        for x, y in cells
        for ring, weight in ((0, 100), (1, 10), (3, 1))
    ]

    def covered(corner: tuple[int, int]) -> int:
        x, y = corner
        panel = x, y, x + size[0], y + size[1]
        return sum(weight for box, weight in boxes if overlap(panel, box))

    eighths = (4, 1, 7, 0, 8)
    corners = [(left + spare_x * i // 8, top + spare_y * j // 8) for i in eighths for j in eighths]
    return min(corners, key=covered)


def preview_areas(
    view: View, stage: Box, line: tuple[int, int], heading: int, title_width: int, aspect: float
) -> tuple[Box, Box, Box]:
    """Return the areas of a panel, its preview and the caption. `line` is the size of a panel line.

    The preview goes beside the panel, or under one that is too wide for that. `aspect` is the
    height of a square whose width is 1.
    """
    left, top, right, bottom = stage
    width, row = line
    caption = bottom - row * len(view.caption)
    panel = row * len(view.panel)
    margin = max(0, (right - left - title_width) // 2)
    above = heading + row * len(view.caption)
    if view.layout is Layout.CHOICE and view.board:
        split = left + margin + width
        natural = ceil((right - margin - split) * aspect * view.board.height / view.board.width)
        height = min(max(natural, panel), bottom - top - above - row)
        first = top + above + (bottom - top - above - height) // 2
        listed = left + margin, first + max(0, height - panel) // 2, split, bottom
        beside = split, first, right - margin - row, first + height
        return listed, beside, (left, first - above + heading, right, first)
    if view.layout in (Layout.RESULT, Layout.GALLERY) and view.board:
        margin = 0 if view.layout is Layout.GALLERY else margin
        natural = ceil((right - left - 2 * margin) * aspect * view.board.height / view.board.width)
        height = min(natural + row, max(LEAST_PREVIEW_ROWS * row, bottom - top - above - panel))
        first = top + above + max(0, bottom - top - above - height - panel) // 2
        board = left + margin, first, right - margin, first + height
        return (left, board[3], right, bottom), board, (left, first - above + heading, right, first)
    if (
        view.layout is Layout.TITLE
    ):  # all is kept together under the logo, and the caption has the whole width
        top += heading + row
        split = left + margin + width
        first = top + max(0, caption - top - panel) // 2
        beside = split, top, right - margin, caption - row
        return (left + margin, first, split, caption), beside, (left, caption, right, bottom)
    if width > 0.7 * (right - left):
        under = left, top + panel, right, caption
        return stage, under, (left, caption, right, bottom)
    beside = left + width + row, top + row, right - row, caption - row
    return (left, top, left + width, bottom), beside, (beside[0], caption, beside[2], bottom)


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def place_tags(
    tags: Sequence[tuple[Cell, tuple[int, int]]],
    area: Box,
    board: Board,
    box_of: Callable[[Cell], Box],
) -> list[Box]:
    """Return a box for each (cell, size) tag, near its cell and covering only floor if it can."""
    placed: list[Box] = []
    for (x, y), (width, height) in tags:
        left, top, right, bottom = box_of((x, y))
        cell_width = right - left
        reach = min(MOST_TAG_REACH, width // (2 * cell_width) + 1)
        nearby = _worth_seeing(board, (x, y), 2 * reach + 1)
        obstacles = [(box_of(cell), cost) for cell, cost in nearby.items()]
        obstacles += [(box, _SNAKE_COST) for box in placed]
        best = area
        least = inf
        for distance, dx, dy in _offsets(reach):
            if distance >= least:
                break
            _, top, _, bottom = box_of((x, y + dy))
            start = (left + right - width) // 2 + dx * cell_width
            start = max(area[0], min(start, area[2] - width))
            for upper in dict.fromkeys(((top + bottom - height) // 2, top, bottom - height)):
                upper = max(area[1], min(upper, area[3] - height))
                box = start, upper, start + width, upper + height
                cost = distance + sum(cost for other, cost in obstacles if overlap(box, other))
                if cost < least:
                    best = box
                    least = cost
        placed.append(best)
    return placed


@cache
def _offsets(reach: int) -> list[tuple[float, int, int]]:
    """Return (distance, dx, dy) for each place that a tag can move to, the nearest first."""
    across, down = range(-reach, reach + 1), range(-2, 3)
    places = [(abs(dx) + 1.5 * abs(dy), dx, dy) for dy in down for dx in across]
    return sorted(places, key=lambda place: place[0])


def _worth_seeing(board: Board, centre: Cell, reach: int) -> dict[Cell, int]:
    """What it costs to hide each cell near this one."""
    costs: dict[Cell, int] = {}
    for y in range(centre[1] - 4, centre[1] + 5):
        for x in range(centre[0] - reach, centre[0] + reach + 1):
            tile = board.at((x, y))
            if tile.kind is not Kind.FLOOR:
                is_snake = tile.kind in (Kind.HEAD, Kind.BODY)
                on_rim = tile.kind is Kind.WALL and board.is_on_rim((x, y))
                costs[x, y] = _SNAKE_COST if is_snake else _RIM_COST if on_rim else _THING_COST
            if tile.kind is Kind.HEAD and tile.ahead:
                for step in (1, 2):
                    costs.setdefault(
                        (x + step * tile.ahead.dx, y + step * tile.ahead.dy), _WAY_COST
                    )
    return costs
