"""The file that holds a result until the scores can be written. See docs/files.md."""

import json
from typing import Any

from snakeduel.formats.documents import check_format, member, members, parse_object
from snakeduel.match.result import HelpStep, Player, Points, Result, SoloScore, StageRecord, Win

FORMAT = "snakeduel result"
VERSION = 1
_ROWS = {
    "players": Player,
    "wins": Win,
    "points": Points,
    "solo": SoloScore,
    "stages": StageRecord,
    "help": HelpStep,
}


def format_result(result: Result) -> str:
    rows = {key: [row._asdict() for row in getattr(result, key)] for key in _ROWS}
    document = {"format": FORMAT, "version": VERSION, "id": result.identity, **rows}
    return json.dumps(document, indent=1) + "\n"


def parse_result(data: bytes) -> Result:
    document = parse_object(data)
    check_format(document, FORMAT, VERSION)
    rows: dict[str, Any] = {}
    for key, row in _ROWS.items():
        fields = row.__annotations__.items()
        entries = members(document, key, dict)
        rows[key] = [row(*(member(entry, *field) for field in fields)) for entry in entries]
    return Result(**rows, identity=member(document, "id", str))
