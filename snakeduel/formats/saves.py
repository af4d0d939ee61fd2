"""The save format: the round so far as a replay, and the state of the match around it."""

import json

from snakeduel.arena.grid import BY_LETTER, Direction
from snakeduel.formats.documents import (
    Document,
    FormatError,
    check_format,
    member,
    members,
    number,
    parse_object,
)
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.formats.map_source import label
from snakeduel.formats.replays import describe, recording_from, replay_document
from snakeduel.formats.specs import check_spec
from snakeduel.match.config import HUMAN, MOST_HANDICAP, MatchConfig, SavedMatch, Seat

FORMAT = "snakeduel save"
VERSION = 2


def format_save(saved: SavedMatch) -> str:
    config = saved.config
    seats = [
        {
            "spec": seat.spec,
            "wins": seat.wins,
            "present": seat.present,
            "earlier_points": seat.earlier_points,
            "lives": seat.lives,
            "turns": "".join(turn.letter for turn in turns),
        }
        for seat, turns in zip(config.seats, saved.turns, strict=True)
    ]
    document = {
        "format": FORMAT,
        "version": VERSION,
        "map_choice": config.map_choice,
        "difficulty": config.difficulty,
        "wins_needed": config.wins_needed,
        "strict": config.strict,
        "catch_up": config.catch_up,
        "round": saved.round,
        "seats": seats,
        "replay": replay_document(saved.recording),
    }
    return json.dumps(document, indent=1) + "\n"


def title_of(data: bytes) -> str:
    document = parse_object(data)
    check_format(document, FORMAT, VERSION)
    return describe(member(document, "replay", dict))


def parse_save(data: bytes) -> SavedMatch:
    document = parse_object(data)
    check_format(document, FORMAT, VERSION)
    is_first_version = document["version"] == 1
    recording = recording_from(member(document, "replay", dict))
    if recording.opening:
        raise FormatError("a match cannot start from a position")
    entries = members(document, "seats", dict)
    if len(entries) != len(recording.names):
        raise FormatError("seats must have one entry for each player")
    seats = [
        Seat(
            name,
            check_spec(member(entry, "spec", str)),
            number(entry, "wins"),
            True,  # a bot that had crashed is started again
            number(entry, "earlier_points"),
            0 if is_first_version else number(entry, "lives", 0, MOST_HANDICAP),
        )
        for name, entry in zip(recording.names_at(recording.ticks), entries, strict=True)
    ]
    if sum(seat.spec == HUMAN for seat in seats) > KEYBOARD_SEATS:
        raise FormatError(f"it has more than {KEYBOARD_SEATS} people at one keyboard")
    config = MatchConfig(
        recording.rules,
        tuple(seats),
        recording.seed,
        number(document, "wins_needed", 1),
        member(document, "strict", bool),
        label(member(document, "map_choice", str)),
        label(member(document, "difficulty", str)),
        catch_up=not is_first_version and member(document, "catch_up", bool),
    )
    turns = [_waiting_turns(entry) for entry in entries]
    return SavedMatch(config, number(document, "round", 1), recording, turns)


def _waiting_turns(seat: Document) -> list[Direction]:
    turns = member(seat, "turns", str)
    if len(turns) > 2 or turns.strip("UDLR"):
        raise FormatError("turns must be at most two of U, D, L and R")
    return [BY_LETTER[letter] for letter in turns]
