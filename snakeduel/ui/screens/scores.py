"""The score tables, a page each."""

from itertools import groupby
from operator import attrgetter

from snakeduel.arena.rules import player_level
from snakeduel.input.keys import Key
from snakeduel.lineup.scores import Scores
from snakeduel.picture.view import BLANK, Line, Role, Span, View, hints, line
from snakeduel.text import minutes, short_name
from snakeduel.ui.context import Context
from snakeduel.ui.menu import moved
from snakeduel.ui.moves import (
    Go,
    Move,
)
from snakeduel.ui.screen import Screen

Page = list[Line]


def _page(title: str, columns: dict[str, int], rows: list[tuple[object, ...]]) -> Page:
    """A table whose columns are right-aligned where their width is negative."""

    def cells(values: tuple[object, ...], role: Role) -> Line:
        pairs = zip(values, columns.values(), strict=True)
        return tuple(Span(str(value), role, width=abs(w), right=w < 0) for value, w in pairs)

    body = [cells(row, Role.TEXT) for row in rows]
    return [line(title, Role.TITLE), BLANK, cells(tuple(columns), Role.DIM), *body]


def _streak(streak: int) -> str:
    if abs(streak) < 2:
        return ""
    return f"won {streak}" if streak > 0 else f"lost {-streak}"


def score_pages(scores: Scores) -> list[Page]:
    pages = []
    if scores.rivalries:
        columns = {"Player": 14, "Rival": 14, "Won": -6, "Lost": -6, "In a row": -11}
        records: list[tuple[object, ...]] = [
            (short_name(r.one), short_name(r.other), r.wins, r.losses, _streak(r.streak))
            for r in scores.rivalries
        ]
        pages.append(_page("Head to head, in matches", columns, records))
    for (map_name, board, difficulty), table in groupby(
        scores.solo, key=attrgetter("map", "board", "difficulty")
    ):
        columns = {"#": 4, "Name": 13, "Score": -7, "Length": -8, "Time": -8, "Date": -13}
        rows: list[tuple[object, ...]] = [
            (rank, short_name(row.name), row.score, row.length, minutes(row.play_ms), row.date)
            for rank, row in enumerate(table, 1)
        ]
        place = f"{map_name} ({board})" if board else map_name
        pages.append(_page(f"Solo top ten: {place}, {difficulty}", columns, rows))
    if scores.party_points:
        rows = [(short_name(name), player_level(n), n) for name, n in scores.party_points.items()]
        pages.append(_page("Party levels", {"Name": 14, "Level": -6, "Points": -9}, rows))
    return pages or [[line("No scores yet.")]]


class ScoreTables(Screen):
    """The stored scores, a table at a time."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._pages = score_pages(Scores())
        self._page = self._focus = 0
        with context.notices.reporting_errors():
            self._pages = score_pages(context.store.scores())

    def key(self, key: Key) -> Move | None:
        if key.name in ("left", "right"):
            self._page = (self._page + (1 if key.name == "right" else -1)) % len(self._pages)
            self._focus = 0
        elif key.name in ("up", "down"):
            self._focus = moved(self._focus, f"page{key.name}", len(self._pages[self._page]))
        return Go.BACK if key.name in ("escape", "enter", "q") else None

    def view(self) -> View:
        header = line(f"Scores {self._page + 1}/{len(self._pages)}", Role.DIM)
        footer = hints("←→ other tables" if len(self._pages) > 1 else "", "Esc back")
        return View(header, footer, tuple(self._pages[self._page]), self._focus)
