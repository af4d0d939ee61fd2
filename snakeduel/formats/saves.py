"""The save format: the round so far as a replay, and the state of the match around it."""

import json
from typing import NamedTuple

from snakeduel.arena.grid import BY_LETTER
from snakeduel.arena.match import HUMAN, Match, Seat
from snakeduel.formats.documents import (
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

FORMAT = "snakeduel save"
VERSION = 1


class Game(NamedTuple):
    """A match, and what is needed to go on with it and to score it."""

    match: Match
    map_choice: str = ""
    difficulty: str = ""


def format_save(game: Game) -> str:
    match = game.match
    seats = [
        {
            "spec": seat.spec,
            "wins": seat.wins,
            "present": seat.present,
            "earlier_points": seat.earlier_points,
            "turns": "".join(turn.letter for turn in lock.turns),
        }
        for seat, lock in zip(match.seats, match.locks, strict=True)
    ]
    document = {
        "format": FORMAT,
        "version": VERSION,
        "map_choice": game.map_choice,
        "difficulty": game.difficulty,
        "wins_needed": match.wins_needed,
        "strict": match.strict,
        "round": match.round,
        "seats": seats,
        "replay": replay_document(match.recording),
    }
    return json.dumps(document, indent=1) + "\n"


def title_of(data: bytes) -> str:
    document = parse_object(data)
    check_format(document, FORMAT, VERSION)
    return describe(member(document, "replay", dict))


def parse_save(data: bytes) -> Game:
    document = parse_object(data)
    check_format(document, FORMAT, VERSION)
    recording = recording_from(member(document, "replay", dict))
    entries = members(document, "seats", dict)
    if len(entries) != len(recording.names):
        raise FormatError("seats must have one entry for each player")
    seats = [
        Seat(
            name,
            check_spec(member(entry, "spec", str)),
            number(entry, "wins"),
            member(entry, "present", bool),
            number(entry, "earlier_points"),
        )
        for name, entry in zip(recording.names, entries, strict=True)
    ]
    if sum(seat.spec == HUMAN for seat in seats) > KEYBOARD_SEATS:
        raise FormatError(f"it has more than {KEYBOARD_SEATS} people at one keyboard")
    match = Match(
        recording.map,
        recording.rules,
        seats,
        wins_needed=number(document, "wins_needed", 1),
        strict=member(document, "strict", bool),
    )
    match.round = number(document, "round", 1)
    match.resume(recording)
    for lock, entry in zip(match.locks, entries, strict=True):
        turns = member(entry, "turns", str)
        if len(turns) > 2 or turns.strip("UDLR"):
            raise FormatError("turns must be at most two of U, D, L and R")
        lock.turns = [BY_LETTER[letter] for letter in turns]
    choice, difficulty = (label(member(document, k, str)) for k in ("map_choice", "difficulty"))
    return Game(match, choice, difficulty)
