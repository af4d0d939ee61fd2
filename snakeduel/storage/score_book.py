"""Reading the scores, and adding to them. Names match in any letter case."""

import time
from collections.abc import Collection, Mapping
from pathlib import Path

from snakeduel.errors import AlreadyFinished
from snakeduel.lineup.scores import TOP, Rivalry, Scores, SoloScore, StageRecord
from snakeduel.match.kind import Table
from snakeduel.match.runner import MatchRunner
from snakeduel.storage.score_tables import (
    ADD_POINTS,
    Book,
    add_stage,
    changing,
    known_as,
    move_records,
    reading,
    rows,
)
from snakeduel.text import folded

_ONE_TABLE = """SELECT rowid, name FROM solo WHERE map = ? AND difficulty = ? AND board = ?
    ORDER BY score DESC, rowid"""
_ADD_WIN = """INSERT INTO wins VALUES (?, ?, 1, 1)
    ON CONFLICT (winner, loser) DO UPDATE SET matches = matches + 1, streak = streak + 1"""
_ADD_PLAY = "INSERT INTO plays VALUES (?, 1) ON CONFLICT (map) DO UPDATE SET rounds = rounds + 1"


def read_scores(path: Path) -> Scores:
    with reading(path) as book:
        query = f"SELECT {', '.join(SoloScore._fields)} FROM solo ORDER BY 1, 8, 2, 4 DESC, rowid"
        solo = [
            SoloScore(*row) for row in rows(book, query, str, str, str, int, int, int, str, str)
        ]
        query = "SELECT winner, loser, matches, streak FROM wins ORDER BY 3 DESC, 1, 2"
        wins = {(a, b): (n, streak) for a, b, n, streak in rows(book, query, str, str, int, int)}
        party = dict(rows(book, "SELECT name, points FROM party ORDER BY 2 DESC, 1", str, int))
        query = "SELECT name FROM names WHERE NOT is_bot ORDER BY rowid DESC"
        people = [name for (name,) in rows(book, query, str)]
        bots = [name for (name,) in rows(book, "SELECT name FROM names WHERE is_bot", str)]
        plays = dict(rows(book, "SELECT map, rounds FROM plays", str, int))
        query = "SELECT one, other, stage, stars, play_ms FROM stages"
        stages = [StageRecord(*row) for row in rows(book, query, str, str, str, int, int)]
    rivalries: dict[frozenset[str], Rivalry] = {}
    for (one, other), (won, streak) in wins.items():
        lost, their_streak = wins.get((other, one), (0, 0))
        rivalry = Rivalry(one, other, won, lost, streak - their_streak)
        rivalries.setdefault(frozenset((one, other)), rivalry)
    return Scores(solo, list(rivalries.values()), party, people, plays, bots, stages)


def finished_saves(path: Path) -> set[str]:
    """Return the names of the saves whose matches are finished, in case one was not deleted."""
    with reading(path) as book:
        return {name for (name,) in rows(book, "SELECT file FROM finished_saves", str)}


def record_result(
    path: Path, match: MatchRunner, save_names: Collection[str], board: str
) -> int | None:
    """Add a finished match. Return its place if it is a solo game in the top ten.

    `save_names` are the file name and the identity of its save, if it has one.
    """
    if not match.kind.table:
        return None
    with changing(path) as book:
        for name in save_names:
            if not book.execute(
                "INSERT OR IGNORE INTO finished_saves VALUES (?)", (name,)
            ).rowcount:
                raise AlreadyFinished(
                    "Another game has finished this match, so it counts only once."
                )
        seats = match.seats
        names = [seat.name and known_as(book, seat.name, seat.is_bot) for seat in seats]
        if match.kind.table is Table.SOLO:
            return _add_solo(book, match, names[0], board)
        if challenge := match.config.challenge:
            people = [name for name, seat in zip(names, seats, strict=True) if not seat.is_bot]
            if stars := sum(challenge.stars(match.arena, match.recording)):
                add_stage(book, people, challenge.name, stars, match.arena.clock_ms)
        elif match.kind.table is Table.PARTY:
            for name, seat, snake in zip(names, seats, match.arena.snakes, strict=True):
                if snake.points and not seat.is_bot:
                    book.execute(ADD_POINTS, (name, snake.points))
        elif match.winner not in (None, *match.stand_ins) and not match.recording.teams:
            winner = names[match.winners[0]]
            played = [
                names[n] for n, s in enumerate(seats) if s.present and n not in match.stand_ins
            ]
            for loser in (name for name in played if name != winner):
                book.execute(_ADD_WIN, (winner, loser))
                ended = "UPDATE wins SET streak = 0 WHERE winner = ? AND loser = ?"
                book.execute(ended, (loser, winner))
    return None


def add_points(path: Path, points: Mapping[str, int], waits: bool) -> None:
    with changing(path, waits) as book:
        for name, gained in points.items():
            book.execute(ADD_POINTS, (known_as(book, name), gained))


def count_round(path: Path, map_name: str) -> None:
    with changing(path) as book:
        book.execute(_ADD_PLAY, (map_name,))


def rename(path: Path, old: str, new: str) -> None:
    """Rename a person. If someone else has the new name, the two records are merged."""
    with changing(path) as book:
        old = known_as(book, old)
        book.execute("DELETE FROM names WHERE folded = ?", (folded(old),))
        if (new := known_as(book, new)) != old:
            move_records(book, old, new)


def clear_record(path: Path, name: str) -> None:
    with changing(path) as book:
        name = known_as(book, name)
        book.execute("DELETE FROM wins WHERE ? IN (winner, loser)", (name,))
        book.execute("DELETE FROM stages WHERE ? IN (one, other)", (name,))
        for table in ("solo", "party", "names"):
            book.execute(f"DELETE FROM {table} WHERE name = ?", (name,))


def _add_solo(book: Book, match: MatchRunner, name: str, board: str) -> int | None:
    arena = match.arena
    place, board = (
        ("Random", "") if match.config.map_choice == "random" else (arena.map.name, board)
    )
    snake, difficulty = arena.snakes[0], match.config.difficulty
    if not snake.points:
        return None
    date = time.strftime("%Y-%m-%d")
    row = SoloScore(
        place, difficulty, name, snake.points, len(snake.body), arena.clock_ms, date, board
    )
    added = book.execute("INSERT INTO solo VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
    table = book.execute(_ONE_TABLE, (place, difficulty, board)).fetchall()
    order = [row_id for row_id, _ in table]
    bests = {person: row_id for row_id, person in reversed(table)}.values()  # kept at any rank
    book.executemany(
        "DELETE FROM solo WHERE rowid = ?", [(n,) for n in order[TOP:] if n not in bests]
    )
    return order.index(added) + 1 if added in order[:TOP] else None
