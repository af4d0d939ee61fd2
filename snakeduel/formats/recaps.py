"""How a save stores the recap of a finished round. Each field of `Recap` has a key here."""

from typing import Any

from snakeduel.arena.snake import Cause
from snakeduel.errors import UserError
from snakeduel.formats.documents import Document, FormatError, checked, member, members, number
from snakeduel.formats.replays import recording_from, replay_document
from snakeduel.match.falls import Fall
from snakeduel.match.recap import Recap
from snakeduel.text import label, player_name

LONGEST_KEPT = 10_000  # ticks; a longer round is stored without its replay

# Before version 5, a recap and a death were stored as lists, with their fields in this order.
# Earlier versions lack some fields at the end.
_RECAP_POSITIONS = "winner", "clock_ms", "deaths", "mode", "map", "replay"
_DEATH_POSITIONS = "seat", "cause", "culprit", "killer", "trapped_by"


def recap_entry(recap: Recap, is_recent: bool) -> Document:
    recording = recap.recording
    is_kept = is_recent and recording is not None and recording.ticks <= LONGEST_KEPT
    return {
        "winner": recap.winner,
        "clock_ms": recap.clock_ms,
        "deaths": [{"seat": seat, **fall._asdict()} for seat, fall in recap.deaths.items()],
        "mode": recap.mode,
        "map": recap.map,
        "names": list(recap.names),
        "away": list(recap.away),
        "replay": replay_document(recording) if recording and is_kept else None,
    }


def recap_from(stored: object, seats: int, damage: list[str]) -> Recap:
    """Read a recap. If its replay is unreadable, leave that out and add the reason to `damage`."""
    entry = _named(stored, _RECAP_POSITIONS, "a recap")
    names = tuple(map(player_name, members(entry, "names", str, is_optional=True)))
    if len(names) not in (0, seats):
        raise FormatError("a recap must have a name for each player, or none")
    recording = None
    try:
        if entry.get("replay"):
            recording = recording_from(member(entry, "replay", dict))
    except UserError as error:
        damage.append(f"An earlier round of this save cannot be watched: {error}.")
    return Recap(
        winner=_seat(entry, "winner", seats),
        clock_ms=number(entry, "clock_ms"),
        deaths=dict(_death(each, seats) for each in member(entry, "deaths", list)),
        mode=label(member(entry, "mode", str, "")),
        map=label(member(entry, "map", str, "")),
        recording=recording,
        names=names,
        away=tuple(members(entry, "away", int, is_optional=True)),
    )


def _named(stored: Any, positions: tuple[str, ...], what: str) -> Document:
    if isinstance(stored, list):
        return dict(zip(positions, stored, strict=False))
    return checked(stored, dict, what)


def _seat(entry: Document, key: str, seats: int) -> int | None:
    return None if entry.get(key) is None else number(entry, key, 0, seats - 1)


def _death(stored: object, seats: int) -> tuple[int, Fall]:
    entry = _named(stored, _DEATH_POSITIONS, "a death in a recap")
    cause = member(entry, "cause", str)
    if cause not in [*Cause]:
        raise FormatError(f"{label(cause)!r} is not a known cause of death")
    fall = Fall(
        cause=Cause(cause),
        culprit=_seat(entry, "culprit", seats),
        killer=label(member(entry, "killer", str, "")),
        trapped_by=_seat(entry, "trapped_by", seats),
    )
    return number(entry, "seat", 0, seats - 1), fall
