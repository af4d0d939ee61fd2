"""The scores' file: its tables, and bringing older versions up to date. See docs/files.md.

SQLite makes each change atomic, and lets two games share the file.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import permutations
from pathlib import Path
from typing import Any

from snakeduel.errors import UserError
from snakeduel.evening.scores import name_apart
from snakeduel.formats.documents import FormatError, NewerVersionError, checked
from snakeduel.formats.specs import LEVELS, bot_name
from snakeduel.match.seat import Side
from snakeduel.storage.files import has_locks, make_folder_for, saving
from snakeduel.storage.spelling import names_in, respelt, side_in, sides_in
from snakeduel.text import folded, label

PATIENCE_SECONDS = 3  # how long to wait while another game has the file locked
Book = sqlite3.Connection
_stuck: set[Path] = set()  # files whose lock timed out, until a write to them succeeds
_TABLES_OF_VERSION_1 = (
    """CREATE TABLE solo (map TEXT, difficulty TEXT, name TEXT, score INTEGER, length INTEGER,
        play_ms INTEGER, date TEXT)""",
    "CREATE TABLE wins (winner TEXT, loser TEXT, matches INTEGER, PRIMARY KEY (winner, loser))",
    "CREATE TABLE party (name TEXT PRIMARY KEY, points INTEGER)",
)
_ADDED_IN_VERSION_2 = (
    "ALTER TABLE wins ADD COLUMN streak INTEGER DEFAULT 0",
    "CREATE TABLE names (folded TEXT PRIMARY KEY, name TEXT, is_bot INTEGER)",
    "CREATE TABLE plays (map TEXT PRIMARY KEY, rounds INTEGER)",
    "CREATE TABLE finished_saves (file TEXT PRIMARY KEY)",
)
_ADDED_IN_VERSION_3 = ("ALTER TABLE solo ADD COLUMN board TEXT DEFAULT ''",)
_ADDED_IN_VERSION_4 = (
    """CREATE TABLE stages (one TEXT, other TEXT, stage TEXT, stars INTEGER, play_ms INTEGER,
        PRIMARY KEY (one, other, stage))""",
)
_ADDED_IN_VERSION_5 = (
    "CREATE TABLE latest (winner TEXT, loser TEXT, with_help INTEGER)",
    """CREATE TABLE help (party TEXT, side TEXT, step INTEGER, is_on INTEGER DEFAULT 0,
        PRIMARY KEY (party, side))""",
)
_ADDED_IN_VERSION_6 = (
    "ALTER TABLE help RENAME TO handicaps",
    "ALTER TABLE handicaps RENAME COLUMN party TO sides",
    "ALTER TABLE latest RENAME COLUMN with_help TO with_handicap",
    "ALTER TABLE latest ADD COLUMN lead_in_steps INTEGER DEFAULT 0",
    "ALTER TABLE latest ADD COLUMN played_at INTEGER DEFAULT 0",
    """CREATE TABLE rounds (winner TEXT, loser TEXT, mode TEXT, map TEXT, way TEXT, times INTEGER,
        PRIMARY KEY (winner, loser, mode, map, way))""",
    "CREATE INDEX latest_by_sides ON latest (winner, loser)",
)
_ADDED_IN_VERSION_7 = (
    "ALTER TABLE wins ADD COLUMN cups INTEGER DEFAULT 0",
    "CREATE TABLE lessons (folded TEXT, lesson TEXT, PRIMARY KEY (folded, lesson))",
    # Whoever has played a round of a mode needs no warm-up for it.
    """INSERT INTO lessons SELECT DISTINCT folded, mode FROM names
        JOIN rounds ON name IN (winner, loser) WHERE NOT is_bot AND mode != ''""",
)
_MIGRATIONS = (
    _TABLES_OF_VERSION_1,
    _ADDED_IN_VERSION_2,
    _ADDED_IN_VERSION_3,
    _ADDED_IN_VERSION_4,
    _ADDED_IN_VERSION_5,
    _ADDED_IN_VERSION_6,
    _ADDED_IN_VERSION_7,
)
VERSION = len(_MIGRATIONS)
_ADD_STAGE = """INSERT INTO stages VALUES (?, ?, ?, ?, ?) ON CONFLICT (one, other, stage)
    DO UPDATE SET stars = max(stars, excluded.stars), play_ms = min(play_ms, excluded.play_ms)"""
_EVERY_NAME = """SELECT winner FROM wins UNION ALL SELECT loser FROM wins
    UNION ALL SELECT name FROM solo UNION ALL SELECT name FROM party"""
ADD_POINTS = """INSERT INTO party VALUES (?, ?)
    ON CONFLICT (name) DO UPDATE SET points = points + excluded.points"""
ADD_ROUNDS = """INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?)
    ON CONFLICT (winner, loser, mode, map, way) DO UPDATE SET times = times + excluded.times"""
_ADD_WINS = """INSERT INTO wins VALUES (?, ?, ?, 0, ?) ON CONFLICT (winner, loser)
    DO UPDATE SET matches = matches + excluded.matches, cups = cups + excluded.cups"""


@contextmanager
def _opened(path: Path, doing: str, waits: bool = True) -> Iterator[Book]:
    """Open the database. After one lock timeout, later calls fail at once instead of waiting."""
    patience = PATIENCE_SECONDS if waits and path not in _stuck else 0
    place = str(path) if has_locks(path) else f"{path.absolute().as_uri()}?nolock=1"
    try:
        with closing(
            sqlite3.connect(place, timeout=patience, isolation_level=None, uri=True)
        ) as book:
            yield book
    except (sqlite3.Error, FormatError, UnicodeDecodeError, OverflowError) as error:
        if patience and getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            _stuck.add(path)
        raise UserError(f"could not {doing} {path}: {label(str(error))}") from None


@contextmanager
def reading(path: Path) -> Iterator[Book]:
    """Open the database for reading, which never changes the file.

    If the file is of an older version, a copy in memory is brought up to date and read instead.
    """
    with _opened(path if os.path.exists(path) else Path(":memory:"), "read") as book:
        book.execute("BEGIN")
        if _version(book) == VERSION:
            yield book
            return
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            book.backup(copy)
            _bring_up_to_date(copy)
            yield copy


@contextmanager
def changing(path: Path, waits: bool = True) -> Iterator[Book]:
    """Open the database for one write transaction, which includes any migration."""
    make_folder_for(path)
    if not os.path.lexists(path):
        with saving(path):
            path.touch(0o644)  # `has_locks` needs the file to exist
    with _opened(path, "save", waits) as book:
        book.execute("BEGIN IMMEDIATE")
        # Check for damage first. A write that did not touch the damaged page would succeed, and
        # make the file harder to repair.
        if book.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise FormatError("it is damaged")
        _bring_up_to_date(book)
        yield book
        book.execute("COMMIT")
    _stuck.discard(path)


def _version(book: Book) -> int:
    (version,) = book.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise NewerVersionError(version, VERSION)
    if version < 1 and book.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise FormatError("it is not a file of snakeduel scores")
    return int(version)


def _bring_up_to_date(book: Book) -> None:
    version = _version(book)
    for new_version, statements in enumerate(_MIGRATIONS[version:], version + 1):
        for statement in statements:
            book.execute(statement)
        book.execute(f"PRAGMA user_version = {new_version}")
    if version < 3:  # last, because merging names moves their rows in every table
        _fold_names(book)


def _fold_names(book: Book) -> None:
    """Fill the table of names, and merge the records of names that differ only in letter case."""
    listed = book.execute("SELECT name, is_bot FROM names ORDER BY rowid").fetchall()
    # Version 1 kept no list, and so did not say who was a bot.
    unlisted = {name: name in map(bot_name, LEVELS) for (name,) in book.execute(_EVERY_NAME)}
    book.execute("DELETE FROM names")
    for name, is_bot in listed or unlisted.items():
        spelling = known_as(book, checked(name, str, "a name"), bool(is_bot))
        if spelling != name:
            move_records(book, name, spelling)


class Signed(int):
    """Marks a column for `rows` whose numbers may be negative. In an `int` column they become 0."""


def rows(book: Book, query: str, *kinds: type, values: Sequence[str] = ()) -> Iterator[list[Any]]:
    """Yield the query's rows with each value checked, since anyone may have written the file."""
    for row in book.execute(query, values):
        yield [_checked(value, kind) for value, kind in zip(row, kinds, strict=True)]


def _checked(value: object, kind: type) -> object:
    if kind in (int, Signed):
        number = checked(value, int, "a stored value")
        return number if kind is Signed else max(0, number)
    text = checked(value, str, "a stored value")
    if kind is str:
        return label(text)
    return side_in(text) if kind is Side else sides_in(text)


def known_as(book: Book, name: str, is_bot: bool = False) -> str:
    """Return the spelling that this name's records have, and list it as the latest to have played.

    A person and a bot never share a record. If both have one name, whichever of them came second is
    stored under a longer name.
    """
    query = "SELECT name, is_bot FROM names WHERE folded = ?"
    found = book.execute(query, (folded(name),)).fetchone()
    if found and bool(found[1]) != is_bot:
        return known_as(book, name_apart(name, is_bot), is_bot)
    spelling = checked(found[0], str, "a name") if found else name
    book.execute("REPLACE INTO names VALUES (?, ?, ?)", (folded(name), spelling, is_bot))
    return spelling


def _opponents(book: Book, name: str) -> set[str]:
    pairs = book.execute("SELECT winner, loser FROM wins WHERE ? IN (winner, loser)", (name,))
    return {loser if winner == name else winner for winner, loser in pairs}


def add_stage(book: Book, names: Sequence[str], stage: str, stars: int, play_ms: int) -> None:
    one, other, *_ = *sorted(names), ""
    book.execute(_ADD_STAGE, (one, other, stage, stars, play_ms))


def move_records(book: Book, old: str, new: str) -> None:
    """Add all of one name's records to another's. Matches that both played in are dropped."""
    book.execute("UPDATE solo SET name = ? WHERE name = ?", (new, old))
    query = "UPDATE OR REPLACE lessons SET folded = ? WHERE folded = ?"
    book.execute(query, (folded(new), folded(old)))
    for (points,) in book.execute("SELECT points FROM party WHERE name = ?", (old,)).fetchall():
        book.execute(ADD_POINTS, (new, points))
    book.execute("DELETE FROM party WHERE name = ?", (old,))
    query = "SELECT * FROM stages WHERE ? IN (one, other)"
    for one, other, *result in book.execute(query, (old,)).fetchall():
        if new not in (one, other):
            add_stage(
                book, [new if name == old else name for name in (one, other) if name], *result
            )
    book.execute("DELETE FROM stages WHERE ? IN (one, other)", (old,))

    def renamed(sides: str) -> str:
        return respelt(sides, lambda name: new if name == old else name)

    forget_sides(book, lambda names: old in names and new in names)
    for (side,) in book.execute("SELECT winner FROM wins UNION SELECT loser FROM wins").fetchall():
        if old in names_in(side):
            _move_wins(book, side, renamed(side))
    book.create_function("renamed", 1, renamed)
    book.execute("UPDATE latest SET winner = renamed(winner), loser = renamed(loser)")
    query = "SELECT * FROM rounds WHERE winner != renamed(winner) OR loser != renamed(loser)"
    for winner, loser, *facts in book.execute(query).fetchall():
        book.execute(ADD_ROUNDS, (renamed(winner), renamed(loser), *facts))
    book.execute("UPDATE OR IGNORE handicaps SET sides = renamed(sides), side = renamed(side)")
    forget_sides(book, lambda names: old in names)  # a handicap that the new name already had stays


def forget_sides(book: Book, is_gone: Callable[[list[str]], bool]) -> None:
    """Delete each head-to-head record and handicap for whose players' names `is_gone` is true."""
    book.create_function("is_gone", -1, lambda *sides: is_gone(names_in(*sides)))
    for table in ("wins", "latest", "rounds"):
        book.execute(f"DELETE FROM {table} WHERE is_gone(winner, loser)")
    book.execute("DELETE FROM handicaps WHERE is_gone(sides)")


def _move_wins(book: Book, old: str, new: str) -> None:
    # A winning streak against a rival is kept only if just one of the two sides had played that
    # rival.
    for rival in _opponents(book, old) & _opponents(book, new):
        for pair in permutations((rival, old)), permutations((rival, new)):
            book.executemany("UPDATE wins SET streak = 0 WHERE winner = ? AND loser = ?", pair)
    book.execute("UPDATE OR IGNORE wins SET winner = ? WHERE winner = ?", (new, old))
    book.execute("UPDATE OR IGNORE wins SET loser = ? WHERE loser = ?", (new, old))
    query = "SELECT winner, loser, matches, cups FROM wins WHERE ? IN (winner, loser)"
    for winner, loser, *counts in book.execute(query, (old,)).fetchall():
        sides = (new, loser) if winner == old else (winner, new)
        book.execute(_ADD_WINS, (*sides, *counts))
    book.execute("DELETE FROM wins WHERE ? IN (winner, loser)", (old,))
