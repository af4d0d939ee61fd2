"""The replay format: one round, with its own map and rules. See docs/files.md."""

import json
import re
from dataclasses import asdict

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import MAX_PLAYERS, GameMap
from snakeduel.arena.items import pickups_in_play
from snakeduel.arena.recording import Forfeit, Handover, Opening, Recording, RespawnMark, SeatChange
from snakeduel.arena.rules import MAX_TICK_MS, Rules
from snakeduel.arena.snake import MOST_SPARE_LIVES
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
from snakeduel.match.seat import SHADED_COLOURS
from snakeduel.text import counted, label, listed, player_name, short_name

FORMAT = "snakeduel replay"
VERSION = 5
# `title_of` replays a round to find its winner only up to this many ticks.
LONGEST_PLAYED_FOR_A_TITLE = 3000


def replay_document(recording: Recording) -> Document:
    document: Document = {
        "format": FORMAT,
        "version": VERSION,
        "players": recording.names,
        "seed": recording.seed,
        "rules": asdict(recording.rules),
        "pace": recording.pace,
        "stopped": recording.stopped,
        "moves": [log.decode() for log in recording.moves],
    }
    opening = recording.opening or Opening("")
    seats = range(len(recording.names))
    optional = {
        "map": not opening.text and format_map(recording.map),
        "position": opening.text,
        "generator": " ".join(map(str, opening.generator)),
        "free": " ".join(f"{x} {y}" for x, y in opening.free),
        "spare_lives": recording.spare_lives,
        "dashes": _pairs(recording.dashes),
        "uses": _pairs(recording.uses),
        "teams": recording.teams,
        "seat_changes": [change._asdict() for change in recording.seat_changes],
        "missed": recording.missed and [recording.missed.get(seat, []) for seat in seats],
        "move_ms": recording.move_ms,
        "colours": recording.colours,
    }
    return document | {key: value for key, value in optional.items() if value}


def _pairs(presses: dict[int, list[int]]) -> list[list[int]]:
    return [[tick, seat] for tick, seats in presses.items() for seat in seats]


def format_replay(recording: Recording, result: str = "") -> str:
    document = replay_document(recording)
    if result:
        document["result"] = result
    return json.dumps(document, indent=1) + "\n"


def result_in_words(recording: Recording, arena: Arena) -> str:
    if not arena.outcome or recording.rules.solitary:
        return counted(recording.ticks, "move")
    winners = [recording.names_at(arena.tick)[seat] for seat in arena.outcome.winners]
    return f"{listed(winners)} won" if winners else "a draw"


def starts_like_a_replay(start: bytes) -> bool:
    return bool(re.match(rb'\W*format":\s*"%s"' % FORMAT.encode(), start))


def parse_replay(data: bytes) -> Recording:
    return recording_from(parse_object(data))


def title_of(data: bytes) -> str:
    document = parse_object(data)
    title = describe(document)
    moves = members(document, "moves", str)
    if "result" in document:
        return f"{title} · {label(member(document, 'result', str))}"
    if (ticks := max(map(len, moves), default=0)) > LONGEST_PLAYED_FOR_A_TITLE:
        return f"{title} · {counted(ticks, 'move')}"
    recording = recording_from(document)
    return f"{title} · {result_in_words(recording, recording.play_through())}"


def describe(document: Document) -> str:
    """Return a one-line description of a replay, without the cost of parsing its map."""
    check_format(document, FORMAT, VERSION)
    mode = member(member(document, "rules", dict), "name", str)
    found = re.search("^name: (.*)", member(document, "map", str, ""), re.MULTILINE)
    names = members(document, "players", str)
    names += [c.name for c in _seat_changes(document, len(names)) if isinstance(c, Handover)]
    names = [short_name(player_name(name)) for name in dict.fromkeys(names) if name]
    who = " v ".join(names) if len(names) < 3 else f"{len(names)} players"
    return label(" · ".join((mode.title()[:12], found[1][:16] if found else "map", who)))


def recording_from(document: Document) -> Recording:
    check_format(document, FORMAT, VERSION)
    rules = rules_from(member(document, "rules", dict))
    seed = member(document, "seed", int)
    names = [player_name(name) for name in members(document, "players", str)]
    opening = None
    if "position" in document:
        opening, game_map = _opening(document, rules, len(names))
    else:
        game_map = parse_map(member(document, "map", str), "its map")
    if not 1 <= len(names) <= len(game_map.spawns):
        raise FormatError(f"it has {len(names)} players for {len(game_map.spawns)} spawns")
    moves = members(document, "moves", str)
    if len(moves) != len(names) or len(set(map(len, moves))) != 1:
        raise FormatError("moves must have one string for each player, all of one length")
    for player, log in enumerate(moves, 1):
        if wrong := re.search("[^UDLRudlr]", log):
            raise FormatError(f"move {wrong.start() + 1} of player {player} is not U, D, L or R")
    return Recording(
        game_map,
        rules,
        seed,
        names,
        [bytearray(log.encode()) for log in moves],
        _pace(document),
        member(document, "stopped", bool),
        _seat_changes(document, len(names)),
        opening,
        _spare_lives(document, len(names)),
        _presses(document, "dashes", len(names)),
        _presses(document, "uses", len(names)),
        _for_each_player(document, "teams", len(names), MAX_PLAYERS),
        _missed(document, len(names)),
        number(document, "move_ms", 1) if "move_ms" in document else 0,
        tuple(_for_each_player(document, "colours", len(names), SHADED_COLOURS - 1)),
    )


def _missed(document: Document, seats: int) -> dict[int, list[int]]:
    if "missed" not in document:
        return {}
    lists = members(document, "missed", list)
    if len(lists) != seats:
        raise FormatError("missed must have a list of turns for each player")
    return {
        seat: sorted(checked(turn, int, "missed") for turn in turns)
        for seat, turns in enumerate(lists)
        if turns
    }


def _spare_lives(document: Document, seats: int) -> list[int]:
    lives = _for_each_player(document, "spare_lives", seats, MOST_SPARE_LIVES)
    return lives if any(lives) else []


def _for_each_player(document: Document, key: str, seats: int, most: int) -> list[int]:
    if key not in document:
        return []
    numbers = members(document, key, int)
    if len(numbers) != seats or not all(0 <= each <= most for each in numbers):
        raise FormatError(f"{key} must be from 0 to {most} for each player")
    return numbers


def _presses(document: Document, key: str, seats: int) -> dict[int, list[int]]:
    presses: dict[int, list[int]] = {}
    for entry in members(document, key, list, is_optional=True):
        match entry:
            case [int(tick), int(seat)] if 0 <= seat < seats:
                presses.setdefault(tick, []).append(int(seat))
            case _:
                raise FormatError(f"{key} must be [tick, seat] pairs")
    return presses


def _opening(document: Document, rules: Rules, players: int) -> tuple[Opening, GameMap]:
    opening = Opening(member(document, "position", str))
    try:
        if "generator" in document:
            generator = tuple(map(int, member(document, "generator", str).split()))
            numbers = [int(word) for word in member(document, "free", str, "").split()]
            free = tuple(zip(numbers[::2], numbers[1::2], strict=True))
            opening = Opening(opening.text, generator, free)
        arena = opening.arena(rules, 0)
    except (ValueError, OverflowError) as error:
        raise FormatError(f"its position: {label(str(error))}") from None
    if arena.tick:
        raise FormatError("its position must be at tick 0")
    if len(arena.snakes) != players:
        raise FormatError(f"it has {players} players for {len(arena.snakes)} snakes")
    return opening, arena.map


def _seat_changes(document: Document, seats: int) -> list[SeatChange]:
    changes: list[SeatChange] = []
    for entry in members(document, "seat_changes", dict, is_optional=True):
        tick = number(entry, "tick", changes[-1].tick if changes else 0)
        seat = number(entry, "seat", 0, seats - 1)
        if "name" in entry:
            changes.append(Handover(tick, seat, player_name(member(entry, "name", str))))
        elif "x" in entry:
            changes.append(RespawnMark(tick, seat, number(entry, "x"), number(entry, "y")))
        else:
            changes.append(Forfeit(tick, seat))
    return changes


def rules_from(values: Document) -> Rules:
    defaults = asdict(Rules())
    for key, value in values.items():
        if key not in defaults:
            raise FormatError(f"it has an unknown rule, {label(key)!r}")
        checked(value, list if key == "pickups" else type(defaults[key]), key)
        if isinstance(value, str):
            values[key] = label(value)
    try:
        rules = Rules(**values)
        pickups_in_play(rules)
        return rules
    except ValueError as error:
        raise FormatError(str(error)) from None


def _pace(document: Document) -> list[tuple[int, int]]:
    pace: list[tuple[int, int]] = []
    for change in members(document, "pace", list):
        earliest = pace[-1][0] + 1 if pace else 0
        match change:
            case [int(tick), int(ms)] if tick >= earliest and 0 <= ms <= MAX_TICK_MS:
                pace.append((tick, ms))
            case _:
                raise FormatError("pace must be [tick, milliseconds] pairs, in order")
    return pace
