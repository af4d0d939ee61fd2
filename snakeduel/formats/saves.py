"""The save format: the round so far as a replay, and the state of the match around it."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from typing import get_type_hints

from snakeduel.arena.grid import BY_LETTER, Direction
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import Rules
from snakeduel.formats.documents import (
    Document,
    FormatError,
    check_format,
    checked,
    member,
    members,
    number,
    parse_object,
)
from snakeduel.formats.maps.native import format_map, parse_map
from snakeduel.formats.recaps import recap_entry, recap_from
from snakeduel.formats.replays import describe, recording_from, replay_document, rules_from
from snakeduel.formats.specs import check_spec, without_password
from snakeduel.match.config import Cup, MatchConfig, SavedMatch
from snakeduel.match.handicap import BUMPS, STEPS, Handicap, as_stored_today
from snakeduel.match.inputs import MOST_WAITING_DASHES, WaitingInputs
from snakeduel.match.limits import KEYBOARD_SEATS, MOST_WAITING
from snakeduel.match.person import COLOURS, OPTIONS
from snakeduel.match.recap import Recap
from snakeduel.match.scoring import SCORINGS, Scoring, usual_scoring
from snakeduel.match.seat import HUMAN, Seat
from snakeduel.text import counted, folded, is_same_name, label, player_name

FORMAT = "snakeduel save"
VERSION = 5
MOST_CREDIT = 999
ROUNDS_KEPT = 10  # earlier rounds that can still be watched


def format_save(saved: SavedMatch) -> str:
    config = saved.config
    seats = [
        {
            "spec": without_password(seat.spec),
            "wins": seat.wins,
            "present": seat.present,
            "earlier_points": seat.earlier_points,
            "losses": seat.handicap.losses,
            **seat.stored,
            "turns": "".join(turn.letter for turn in inputs.turns),
            "dashes": inputs.dashes,
            "using": inputs.is_using,
            "bumps_used": inputs.bumps_used,
            "turns_after_flip": "".join(turn.letter for turn in inputs.turns_after_flip),
        }
        for seat, inputs in zip(config.seats, saved.inputs, strict=True)
    ]
    document = {
        "format": FORMAT,
        "version": VERSION,
        "map_choice": config.map_choice,
        "scoring": next(name for name, kind in SCORINGS.items() if type(config.scoring) is kind),
        **asdict(config.scoring),
        "score": saved.score,
        "strict": config.strict,
        "cup": _cup_entry(config.cup) if config.cup else None,
        "catch_up": any(seat.handicap.adjusts for seat in config.seats),
        "had_help": config.had_handicap,
        "round": saved.round,
        "kept": saved.is_kept,
        "recaps": [
            recap_entry(recap, is_recent=place >= len(saved.recaps) - ROUNDS_KEPT)
            for place, recap in enumerate(saved.recaps)
        ],
        "seats": seats,
        "id": saved.identity,
        "waiting": [{"name": seat.name, **seat.stored} for seat in config.waiting],
        "replay": replay_document(saved.recording),
    }
    return json.dumps(document, indent=1) + "\n"


def _cup_entry(cup: Cup) -> Document:
    return {
        "rules": {mode: asdict(rules) for mode, rules in cup.rules.items()},
        "first_mode": cup.first_mode,
        "first_map": format_map(cup.first_map),
        "offered": [{"game": game, "map": name} for game, name in cup.offered],
    }


def _cup(document: Document, latest: Recording, recaps: Sequence[Recap]) -> Cup | None:
    if not document.get("cup"):
        return None
    # Before version 5, a save said only that it was a cup, so the first mode and map are taken from
    # its first round.
    if document["cup"] is True:
        first = recaps[0] if recaps else Recap(None, 0)
        return Cup({}, first.mode or latest.rules.name, (first.recording or latest).map)
    entry = member(document, "cup", dict)
    modes = member(entry, "rules", dict)
    rules = {label(mode): rules_from(member(modes, mode, dict)) for mode in modes}
    first_map = parse_map(member(entry, "first_map", str), "its first map")
    players = len(latest.names)
    if len(first_map.spawns) < players or any(r.max_players < players for r in rules.values()):
        raise FormatError(f"its cup is not for {counted(players, 'player')}")
    cards = members(entry, "offered", dict)
    offered = tuple((member(card, "game", str), member(card, "map", str)) for card in cards)
    return Cup(rules, label(member(entry, "first_mode", str)), first_map, offered)


def _document_in(data: bytes) -> Document:
    check_format(document := parse_object(data), FORMAT, VERSION)
    return document


def title_of(data: bytes) -> str:
    document = _document_in(data)
    replay = member(document, "replay", dict)
    seats = members(document, "seats", dict)
    score = "-".join(str(number(seat, "wins")) for seat in seats)
    if "score" in document:
        score = label(member(document, "score", str))
    elif "points" in document:
        score = "-".join(map(str, members(document, "points", int))) + " points"
    elif len(seats) == 1 or member(replay, "rules", dict).get("kill_points"):
        return describe(replay)  # no rounds to count, and version 1 saves have no points
    return f"{'Cup: ' if document.get('cup') else ''}{describe(replay)} · {score[:40]}"


def is_worth_keeping(data: bytes) -> bool:
    """Return whether a save was made on purpose, or may have a finished round or any points."""
    document = _document_in(data)
    is_scoreless = re.fullmatch(r"0(-0)*( points)?", str(document.get("score")))
    return not is_scoreless or bool(document.get("kept") or document.get("recaps"))


def identity_of(data: bytes) -> str:
    return _identity(parse_object(data))


def _identity(document: Document) -> str:
    return label(member(document, "id", str, ""))


def renamed(data: bytes, old: str, new: str) -> str | None:
    """Return the save with a person's new name, or None if that changes nothing.

    A seat keeps the old name if a rival has the new one.
    """
    document = _document_in(data)
    replay = member(document, "replay", dict)
    before = json.dumps(document)
    specs = [seat.get("spec") for seat in members(document, "seats", dict)]
    players = zip(members(replay, "players", str), specs, strict=False)
    names = [new if spec == HUMAN and is_same_name(name, old) else name for name, spec in players]
    here = set(map(folded, names))
    if len(here) == len(names):
        replay["players"] = names
    if "waiting" in document:
        waiting = _waiting_people(document)
        document["waiting"] = []
        for seat in waiting:
            name = new if is_same_name(seat.name, old) else seat.name
            if folded(name) not in here:
                here.add(folded(name))
                document["waiting"].append({"name": name, **seat.stored})
    return None if json.dumps(document) == before else json.dumps(document, indent=1) + "\n"


def parse_save(data: bytes) -> SavedMatch:
    document = _document_in(data)
    is_first_version = document["version"] == 1
    recording = recording_from(member(document, "replay", dict))
    if recording.opening:
        raise FormatError(
            "its replay starts from a test position, but a saved match must start from a map"
        )
    entries = members(document, "seats", dict)
    if len(entries) != len(recording.names):
        raise FormatError("seats must have one entry for each player")
    if not recording.rules.min_players <= len(entries) <= recording.rules.max_players:
        raise FormatError(f"its rules are not for {counted(len(entries), 'player')}")
    is_adjustable = recording.rules.last_alive_wins and not is_first_version
    adjusts = is_adjustable and member(document, "catch_up", bool)
    seats = [
        Seat(
            name,
            check_spec(member(entry, "spec", str)),
            number(entry, "wins", 0, MOST_CREDIT),
            True,  # a bot that had crashed is started again
            number(entry, "earlier_points"),
            recording.teams[index] if recording.teams else None,
            handicap=Handicap(adjusts=adjusts, losses=number(entry, "losses", default=0)),
        ).choosing(_choices_in(entry))
        for index, (name, entry) in enumerate(
            zip(recording.names_at(recording.ticks), entries, strict=True)
        )
    ]
    if sum(seat.spec == HUMAN for seat in seats) > KEYBOARD_SEATS:
        raise FormatError(f"it has more than {KEYBOARD_SEATS} people at one keyboard")
    config = MatchConfig(
        recording.rules,
        tuple(seats),
        recording.seed,
        _scoring(document, recording.rules),
        member(document, "strict", bool),
        label(member(document, "map_choice", str)),
        had_handicap=member(document, "had_help", bool, False),
        waiting=tuple(_waiting_people(document)),
    )
    inputs = [_waiting_inputs(entry) for entry in entries]
    saved = SavedMatch(config, number(document, "round", 1), recording, inputs, is_kept=True)
    if is_first_version:
        return saved
    damage: list[str] = []
    recaps = [recap_from(entry, len(seats), damage) for entry in member(document, "recaps", list)]
    return saved._replace(
        config=replace(config, cup=_cup(document, recording, recaps)),
        recaps=recaps,
        damage=next(iter(damage), ""),
        is_kept=member(document, "kept", bool),
        identity=_identity(document),
    )


def _scoring(document: Document, rules: Rules) -> Scoring:
    kind = usual_scoring(rules)
    if "scoring" in document:
        if member(document, "scoring", str) not in SCORINGS:
            raise FormatError(f"scoring must be one of {', '.join(SCORINGS)}")
        kind = SCORINGS[document["scoring"]]
    types = {field.name: get_type_hints(kind)[field.name] for field in fields(kind)}
    values = {name: member(document, name, hint) for name, hint in types.items()}
    try:
        return kind(**{k: label(v) if isinstance(v, str) else v for k, v in values.items()})
    except ValueError as error:
        raise FormatError(str(error)) from None


MOST_LIVES_IN_VERSION_3 = 3


def _choices_in(entry: Document) -> Document:
    choices: Document = {
        name: as_stored_today(name, entry[name]) for name in OPTIONS if entry.get(name) is not None
    }
    if type(choices.get("colour")) is int:  # as in version 2
        choices["colour"] = COLOURS[number(entry, "colour", 0, len(COLOURS) - 1)]
    for name, value in choices.items():
        if checked(value, type(OPTIONS[name][0]), name) not in OPTIONS[name]:
            raise FormatError(f"{name} cannot be {label(str(value))}")
    if step := number(entry, "catch_up", 0, len(STEPS) - 1, default=0):
        # Version 3 stored the handicap's adjusted step separately from the chosen lives.
        lives = choices.get("lives", 0) + STEPS[step].lives
        choices |= {"bumper": "on", "lives": min(lives, MOST_LIVES_IN_VERSION_3)}
    return choices


def _waiting_people(document: Document) -> list[Seat]:
    entries = members(document, "waiting", dict, is_optional=True)
    if len(entries) > MOST_WAITING:
        raise FormatError(f"it has more than {MOST_WAITING} people waiting")
    return [
        Seat(player_name(member(entry, "name", str))).choosing(_choices_in(entry))
        for entry in entries
    ]


def _waiting_inputs(seat: Document) -> WaitingInputs:
    """Read the inputs that a seat had pending when the match was saved, such as queued turns.

    Saves before version 4 lack some of these keys.
    """
    return WaitingInputs(
        _turns(seat, "turns"),
        number(seat, "dashes", 0, MOST_WAITING_DASHES, default=0),
        member(seat, "using", bool, False),
        _turns(seat, "turns_after_flip"),
        number(seat, "bumps_used", 0, BUMPS, default=0),
    )


def _turns(seat: Document, key: str) -> tuple[Direction, ...]:
    turns = member(seat, key, str, "")
    if len(turns) > 2 or turns.strip("UDLR"):
        raise FormatError(f"{key} must be at most two of U, D, L and R")
    return tuple(BY_LETTER[letter] for letter in turns)
