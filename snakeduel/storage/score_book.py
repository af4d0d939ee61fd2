"""The scores, in SQLite, which makes each change atomic and lets two games share the file."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from snakeduel.errors import UserError
from snakeduel.formats.documents import FormatError, NewerVersionError, checked
from snakeduel.formats.map_source import label
from snakeduel.match.runner import MatchRunner
from snakeduel.storage.files import make_folder_for
from snakeduel.ui.ports import Rivalry, Scores, SoloScore

VERSION = 1
TOP = 10

_TABLES = (
    """CREATE TABLE solo (map TEXT, difficulty TEXT, name TEXT, score INTEGER, length INTEGER,
        play_ms INTEGER, date TEXT)""",
    "CREATE TABLE wins (winner TEXT, loser TEXT, matches INTEGER, PRIMARY KEY (winner, loser))",
    "CREATE TABLE party (name TEXT PRIMARY KEY, points INTEGER)",
    f"PRAGMA user_version = {VERSION}",
)
_ADD_POINTS = """INSERT INTO party VALUES (?, ?)
    ON CONFLICT (name) DO UPDATE SET points = points + excluded.points"""
_ONE_TABLE = "SELECT rowid FROM solo WHERE map = ? AND difficulty = ? ORDER BY score DESC, rowid"


@contextmanager
def _opened(path: Path, doing: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=3, isolation_level=None)) as book:
            yield book
    except (sqlite3.Error, FormatError, UnicodeDecodeError) as error:
        raise UserError(f"could not {doing} {path}: {label(str(error))}") from None


def _has_tables(book: sqlite3.Connection) -> bool:
    (version,) = book.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise NewerVersionError(version, VERSION)
    if version < VERSION and book.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise FormatError("it is not a file of snakeduel scores")
    return bool(version == VERSION)


def _rows(book: sqlite3.Connection, query: str, *kinds: type) -> Iterator[list[Any]]:
    for row in book.execute(query):
        values: list[Any] = [
            checked(v, kind, "a stored value") for v, kind in zip(row, kinds, strict=True)
        ]
        yield [label(value) if isinstance(value, str) else max(0, value) for value in values]


def read_scores(path: Path) -> Scores:
    if not os.path.exists(path):
        return Scores()
    with _opened(path, "read") as book:
        book.execute("BEGIN")
        if not _has_tables(book):
            return Scores()
        query = f"SELECT {', '.join(SoloScore._fields)} FROM solo ORDER BY 1, 2, 4 DESC, rowid"
        solo = [SoloScore(*row) for row in _rows(book, query, str, str, str, int, int, int, str)]
        query = "SELECT winner, loser, matches FROM wins ORDER BY 3 DESC, 1, 2"
        wins = {(winner, loser): n for winner, loser, n in _rows(book, query, str, str, int)}
        query = "SELECT name, points FROM party ORDER BY 2 DESC, 1"
        party = dict(_rows(book, query, str, int))
    rivalries: dict[frozenset[str], Rivalry] = {}
    for (one, other), count in wins.items():
        pair = frozenset((one, other))
        rivalries.setdefault(pair, Rivalry(one, other, count, wins.get((other, one), 0)))
    return Scores(solo, list(rivalries.values()), party)


def record_result(path: Path, match: MatchRunner) -> int | None:
    """Add a finished match. Return its place if it is a solo game in the top ten."""
    if all(seat.is_bot for seat in match.seats):
        return None
    with _changing(path) as book:
        if match.rules.solitary:
            return _add_solo(book, match)
        if not match.rules.endless:
            _add_win(book, match)
            return None
        for seat, snake in zip(match.seats, match.arena.snakes, strict=True):
            if snake.points and not seat.is_bot:
                book.execute(_ADD_POINTS, (seat.name, snake.points))
    return None


def add_points(path: Path, name: str, points: int) -> None:
    with _changing(path) as book:
        book.execute(_ADD_POINTS, (name, points))


@contextmanager
def _changing(path: Path) -> Iterator[sqlite3.Connection]:
    make_folder_for(path)
    with _opened(path, "save") as book:
        book.execute("BEGIN IMMEDIATE")
        if not _has_tables(book):
            for statement in _TABLES:
                book.execute(statement)
        yield book
        book.execute("COMMIT")


def _add_solo(book: sqlite3.Connection, match: MatchRunner) -> int | None:
    arena, name = match.arena, match.seats[0].name
    place = "Random" if match.config.map_choice == "random" else arena.map.name
    snake, table = arena.snakes[0], (place, match.config.difficulty)
    if not snake.points:
        return None
    row = (*table, name, snake.points, len(snake.body), arena.clock_ms, time.strftime("%Y-%m-%d"))
    added = book.execute("INSERT INTO solo VALUES (?, ?, ?, ?, ?, ?, ?)", row).lastrowid
    order = [row_id for (row_id,) in book.execute(_ONE_TABLE, table)]
    book.executemany("DELETE FROM solo WHERE rowid = ?", [(row_id,) for row_id in order[TOP:]])
    return order.index(added) + 1 if added in order[:TOP] else None


def _add_win(book: sqlite3.Connection, match: MatchRunner) -> None:
    winner = max(match.seats, key=lambda seat: seat.wins)
    book.executemany(
        "INSERT INTO wins VALUES (?, ?, 1) "
        "ON CONFLICT (winner, loser) DO UPDATE SET matches = matches + 1",
        [(winner.name, seat.name) for seat in match.seats if seat is not winner],
    )
