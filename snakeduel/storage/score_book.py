"""Reading the scores, and adding to them. Names match in any letter case."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from snakeduel.errors import AlreadyFinished
from snakeduel.evening.scores import TOP, Rivalry, Scores
from snakeduel.match.handicap import Handicap
from snakeduel.match.limits import EVENING_SECONDS
from snakeduel.match.result import Result, RoundWin, SoloScore, StageRecord, Win
from snakeduel.match.seat import Seat, Side
from snakeduel.storage.score_tables import (
    ADD_POINTS,
    ADD_ROUNDS,
    Book,
    Signed,
    add_stage,
    changing,
    forget_sides,
    known_as,
    move_records,
    reading,
    rows,
)
from snakeduel.storage.spelling import respelt, spelt
from snakeduel.text import folded

_ONE_TABLE = """SELECT rowid, name FROM solo WHERE map = ? AND difficulty = ? AND board = ?
    ORDER BY score DESC, rowid"""
_NOW = "CAST(strftime('%s') AS INTEGER)"
_ADD_WIN = """INSERT INTO wins VALUES (?, ?, 1, 1, ?) ON CONFLICT (winner, loser)
    DO UPDATE SET matches = matches + 1, streak = streak + 1, cups = cups + excluded.cups"""
_ADD_LATEST = f"INSERT INTO latest VALUES (?, ?, ?, ?, {_NOW})"
_CLOCK_SLACK = 300  # seconds by which a clock may since have been put back
_IS_TONIGHT = f"(played_at BETWEEN {_NOW} - {EVENING_SECONDS} AND {_NOW} + {_CLOCK_SLACK})"
_TRIM_LATEST = f"""DELETE FROM latest WHERE NOT {_IS_TONIGHT} AND rowid IN (SELECT rowid FROM latest
    WHERE winner IN (?1, ?2) AND loser IN (?1, ?2)
    ORDER BY rowid DESC LIMIT -1 OFFSET {TOP})"""
_SET_STEP = """INSERT INTO handicaps VALUES (?, ?, ?, 0)
    ON CONFLICT (sides, side) DO UPDATE SET step = excluded.step"""
_END_STREAK = "UPDATE wins SET streak = 0 WHERE winner = ? AND loser = ?"
_MOVE_PLAYS = """INSERT INTO plays SELECT ?, rounds FROM plays WHERE map = ?
    ON CONFLICT (map) DO UPDATE SET rounds = rounds + excluded.rounds"""
_ADD_PLAY = "INSERT INTO plays VALUES (?, 1) ON CONFLICT (map) DO UPDATE SET rounds = rounds + 1"


class ScoreBook:
    """The scores in one file. Each method is one transaction, and may raise UserError."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self, seats: Sequence[Seat] | None = None) -> Scores:
        """Return the scores.

        With `seats`, read the head-to-head records between just those sides, and no top tens.
        """
        if not os.path.exists(self._path):  # making empty tables to read would take 3 ms
            return Scores()
        with reading(self._path) as book:
            query = "SELECT name FROM names WHERE NOT is_bot ORDER BY rowid DESC"
            people = [name for (name,) in rows(book, query, str)]
            bots = [name for (name,) in rows(book, "SELECT name FROM names WHERE is_bot", str)]
            pairs = groups = ""
            if seats is not None:
                sides = Scores(people=people, bots=bots).sides_of(seats).values()
                book.execute("CREATE TEMP TABLE wanted (side)")
                book.executemany(
                    "INSERT INTO wanted VALUES (?)", [(spelt(side),) for side in sides]
                )
                pairs = "WHERE winner IN wanted AND loser IN wanted"
                groups = "WHERE side IN wanted"
            query = f"SELECT * FROM wins {pairs} ORDER BY 3 DESC, 1, 2"
            found = rows(book, query, Side, Side, int, int, int)
            wins = {(winner, loser): counts for winner, loser, *counts in found}
            party = dict(rows(book, "SELECT name, points FROM party ORDER BY 2 DESC, 1", str, int))
            plays = dict(rows(book, "SELECT map, rounds FROM plays", str, int))
            query = "SELECT one, other, stage, stars, play_ms FROM stages"
            stages = [StageRecord(*row) for row in rows(book, query, str, str, str, int, int)]
            query = f"SELECT {_IS_TONIGHT}, winner, loser, with_handicap, lead_in_steps FROM latest"
            query += f" {pairs}"
            found = rows(book, f"{query} ORDER BY rowid", int, Side, Side, int, Signed)
            recent = [(is_tonight, Win(*row)) for is_tonight, *row in found]
            query = f"SELECT * FROM rounds {pairs}"
            found = rows(book, query, Side, Side, str, str, str, int)
            rounds = {RoundWin(*row): count for *row, count in found}
            query = f"SELECT sides, side, step, is_on FROM handicaps {groups}"
            steps = list(rows(book, query, frozenset, Side, int, int))
        handicaps: dict[frozenset[Side], dict[Side, Handicap]] = {}
        for group, side, step, is_on in steps:
            handicaps.setdefault(group, {})[side] = Handicap(adjusts=bool(is_on)).at_step(step)
        rivalries: dict[frozenset[Side], Rivalry] = {}
        for (one, other), (won, streak, cups) in wins.items():
            lost, their_streak, their_cups = wins.get((other, one), (0, 0, 0))
            rivalry = Rivalry(one, other, won, lost, streak - their_streak, cups, their_cups)
            rivalries.setdefault(frozenset((one, other)), rivalry)
        return Scores(
            solo=self.top_tens() if seats is None else (),
            rivalries=list(rivalries.values()),
            party_points=party,
            people=people,
            plays=plays,
            bots=bots,
            stages=stages,
            latest=[win for _, win in recent],
            handicaps=handicaps,
            tonight=[win for is_tonight, win in recent if is_tonight],
            rounds=rounds,
        )

    def top_tens(self) -> list[SoloScore]:
        query = f"SELECT {', '.join(SoloScore._fields)} FROM solo ORDER BY 1, 8, 2, 4 DESC, rowid"
        with reading(self._path) as book:
            found = rows(book, query, str, str, str, int, int, int, str, str)
            return [SoloScore(*row) for row in found]

    def pairings(self, person: str) -> list[tuple[Side, Side]]:
        """Return (own side, rival side) for each pairing of this person, the most played first."""
        query = "SELECT winner, loser FROM wins WHERE instr(winner, ?1) OR instr(loser, ?1)"
        with reading(self._path) as book:
            pairs = rows(book, f"{query} ORDER BY matches DESC", Side, Side, values=(person,))
            both_ways = [pair for one, other in pairs for pair in ((one, other), (other, one))]
        return [pair for pair in dict.fromkeys(both_ways) if person in pair[0].members]

    def finished_saves(self) -> set[str]:
        """Return the identities of the saves whose matches have been finished.

        Such a save is normally deleted at once, but a game that was killed may have left it behind.
        """
        with reading(self._path) as book:
            return {name for (name,) in rows(book, "SELECT file FROM finished_saves", str)}

    def record(self, result: Result, waits: bool = True, adjusts: bool | None = None) -> int | None:
        """Add a result. Return its place if it is a solo game in the top ten.

        Unless `waits` is true, fail at once if another game has the file locked. If `adjusts` is
        given, it sets whether the handicap adjusts itself for the sides in `result.handicaps`.
        """
        with changing(self._path, waits) as book:
            once = "INSERT OR IGNORE INTO finished_saves VALUES (?)"
            if result.identity and not book.execute(once, (result.identity,)).rowcount:
                raise AlreadyFinished(
                    "Another game has finished this match, so it counts only once."
                )
            spellings = {player.name: known_as(book, *player) for player in result.players}

            def known(name: str) -> str:
                return spellings.get(name, name)

            def stored(*sides: Side) -> str:
                return respelt(spelt(*sides), known)

            for win in result.wins:
                pair = stored(win.winner), stored(win.loser)
                book.execute(_ADD_WIN, (*pair, win.is_cup))
                book.execute(_END_STREAK, pair[::-1])
                book.execute(_ADD_LATEST, (*pair, win.with_handicap, win.lead_in_steps))
                book.execute(_TRIM_LATEST, pair)
            for winner, loser, *facts in result.rounds:
                pair = stored(winner), stored(loser)
                book.execute(ADD_ROUNDS, (*pair, *facts, 1))
            for group, side, step in result.handicaps:
                book.execute(_SET_STEP, (stored(*group), stored(side), step))
            for group in {row.group for row in result.handicaps} if adjusts is not None else ():
                book.execute(
                    "UPDATE handicaps SET is_on = ? WHERE sides = ?", (adjusts, stored(*group))
                )
            for name, points in result.points:
                book.execute(ADD_POINTS, (known(name), points))
            for one, other, stage, stars, play_ms in result.stages:
                add_stage(
                    book, [known(name) for name in (one, other) if name], stage, stars, play_ms
                )
            places = [_add_solo(book, row._replace(name=known(row.name))) for row in result.solo]
        return next(iter(places), None)

    def lessons(self, folded_names: Sequence[str]) -> set[tuple[str, str]]:
        if not os.path.exists(self._path):
            return set()
        query = f"SELECT * FROM lessons WHERE folded IN ({', '.join('?' * len(folded_names))})"
        with reading(self._path) as book:
            found = rows(book, query, str, str, values=folded_names)
            return {(name, lesson) for name, lesson in found}

    def add_lessons(self, lessons: Collection[tuple[str, str]]) -> None:
        with changing(self._path, waits=False) as book:
            book.executemany("INSERT OR IGNORE INTO lessons VALUES (?, ?)", sorted(lessons))

    def count_round(self, map_name: str) -> None:
        with changing(self._path) as book:
            book.execute(_ADD_PLAY, (map_name,))

    def rename(self, old: str, new: str) -> None:
        """Rename a person. If someone else has the new name, the two records are merged."""
        with changing(self._path) as book:
            old = known_as(book, old)
            book.execute("DELETE FROM names WHERE folded = ?", (folded(old),))
            if (new := known_as(book, new)) != old:
                move_records(book, old, new)

    def rename_map(self, old: str, new: str) -> None:
        """Add all the records under one map's name to those under another."""
        with changing(self._path) as book:
            book.execute("UPDATE solo SET map = ? WHERE map = ?", (new, old))
            book.execute(_MOVE_PLAYS, (new, old))
            query = "SELECT winner, loser, mode, way, times FROM rounds WHERE map = ?"
            for winner, loser, mode, way, times in book.execute(query, (old,)).fetchall():
                book.execute(ADD_ROUNDS, (winner, loser, mode, new, way, times))
            for table in ("plays", "rounds"):
                book.execute(f"DELETE FROM {table} WHERE map = ?", (old,))

    def rename_board(self, old: str, board: str, new: str) -> None:
        with changing(self._path) as book:
            book.execute("UPDATE solo SET map = ? WHERE map = ? AND board = ?", (new, old, board))

    def clear_record(self, name: str) -> None:
        with changing(self._path) as book:
            name = known_as(book, name)
            forget_sides(book, lambda names: name in names)
            book.execute("DELETE FROM stages WHERE ? IN (one, other)", (name,))
            book.execute("DELETE FROM lessons WHERE folded = ?", (folded(name),))
            for table in ("solo", "party", "names"):
                book.execute(f"DELETE FROM {table} WHERE name = ?", (name,))


def _add_solo(book: Book, row: SoloScore) -> int | None:
    added = book.execute("INSERT INTO solo VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
    table = book.execute(_ONE_TABLE, (row.map, row.difficulty, row.board)).fetchall()
    order = [row_id for row_id, _ in table]
    # Each person's best score is kept, even outside the top ten.
    bests = {person: row_id for row_id, person in reversed(table)}.values()
    book.executemany(
        "DELETE FROM solo WHERE rowid = ?", [(n,) for n in order[TOP:] if n not in bests]
    )
    return order.index(added) + 1 if added in order[:TOP] else None
