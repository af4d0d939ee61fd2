"""The score tables, a page each."""

from itertools import groupby
from operator import attrgetter

from snakeduel.arena.rules import player_level
from snakeduel.evening.scores import TOP, Scores
from snakeduel.text import minutes, short_name
from snakeduel.view.view import BLANK, Line, Role, Span, line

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


def head_to_head(scores: Scores) -> Page:
    columns = {"Player": 26, "Rival": 26, "Won": -6, "Lost": -6, "In a row": -11}
    records: list[tuple[object, ...]] = [
        (str(r.one), str(r.other), r.wins, r.losses, _streak(r.streak)) for r in scores.rivalries
    ]
    return _page("Head to head, in matches", columns, records)


def top_tens(scores: Scores) -> list[Page]:
    pages = []
    for (map_name, board, difficulty), table in groupby(
        scores.solo, key=attrgetter("map", "board", "difficulty")
    ):
        columns = {"#": 4, "Name": 13, "Score": -7, "Length": -8, "Time": -8, "Date": -13}
        rows: list[tuple[object, ...]] = [
            (
                rank if rank <= TOP else "-",
                short_name(row.name),
                row.score,
                row.length,
                minutes(row.play_ms),
                row.date,
            )
            for rank, row in enumerate(table, 1)
        ]
        place = f"{map_name} ({board})" if board else map_name
        pages.append(_page(f"Solo top ten: {place}, {difficulty}", columns, rows))
    if scores.party_points:
        rows = [(short_name(name), player_level(n), n) for name, n in scores.party_points.items()]
        pages.append(_page("Party levels", {"Name": 14, "Level": -6, "Points": -9}, rows))
    return pages
