"""The file that holds a result until the scores can be written. See docs/files.md."""

import json
from collections.abc import Callable
from typing import Any

from snakeduel.formats.documents import Document, check_format, member, members, parse_object
from snakeduel.match.result import (
    HandicapStep,
    Player,
    Points,
    Result,
    RoundWin,
    SoloScore,
    StageRecord,
    Win,
)
from snakeduel.match.seat import Side
from snakeduel.storage.spelling import side_in, sides_in, spelt

FORMAT = "snakeduel result"
VERSION = 1
_ROWS = {
    "players": Player,
    "wins": Win,
    "points": Points,
    "solo": SoloScore,
    "stages": StageRecord,
    "handicaps": HandicapStep,
    "rounds": RoundWin,
}


_READERS: dict[Any, Callable[[str], object]] = {Side: side_in, frozenset[Side]: sides_in}
_STORED_KEYS = {"group": "party", "handicaps": "help", "with_handicap": "with_help"}
_ADDED_LATER = {"lead_in_steps": 0, "is_cup": False}


def _stored(value: object) -> object:
    if isinstance(value, frozenset):
        return spelt(*value)
    return spelt(value) if isinstance(value, Side) else value


def _read(entry: Document, field: str, kind: Any) -> Any:
    key = _STORED_KEYS.get(field, field)
    return _READERS[kind](member(entry, key, str)) if kind in _READERS else member(entry, key, kind)


def format_result(result: Result) -> str:
    rows = {
        _STORED_KEYS.get(key, key): [
            {_STORED_KEYS.get(field, field): _stored(v) for field, v in row._asdict().items()}
            for row in getattr(result, key)
        ]
        for key in _ROWS
    }
    document = {"format": FORMAT, "version": VERSION, "id": result.identity, **rows}
    return json.dumps(document, indent=1) + "\n"


def parse_result(data: bytes) -> Result:
    document: Document = {"rounds": []} | parse_object(data)  # older files have no rounds
    check_format(document, FORMAT, VERSION)
    rows: dict[str, Any] = {}
    for key, row in _ROWS.items():
        fields = row.__annotations__.items()
        entries = [
            _ADDED_LATER | entry for entry in members(document, _STORED_KEYS.get(key, key), dict)
        ]
        rows[key] = [row(*(_read(entry, *field) for field in fields)) for entry in entries]
    return Result(**rows, identity=member(document, "id", str))
