"""Every sample of a stored format still means what it did in the release that wrote it.

The replays also guard the defaults of `Rules` and the order of the stages.
"""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from snakeduel import load_map
from snakeduel.evening.match_setup import seats_of
from snakeduel.formats.maps.native import grid_rows
from snakeduel.formats.replays import format_replay, parse_replay
from snakeduel.formats.saves import format_save, parse_save
from snakeduel.match.match import Match
from snakeduel.match.seat import Side
from snakeduel.settings.file import parse_settings
from snakeduel.settings.table import DEFAULTS
from snakeduel.storage.spelling import spelt
from snakeduel.storage.store import DiskStore

SAMPLES = Path(__file__).parent / "samples"
MEANINGS = json.loads((SAMPLES / "meanings.json").read_text())
PERSON = "name", "spec", "wins", "earlier_points", "lives", "colour", "team"


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def people_in(seats):
    return [[(vars(seat) | seat.stored)[name] for name in PERSON] for seat in seats]


def of_round(recording):
    arena, course, pickups = recording.start(), [], set()
    while recording.has_more(arena):
        events = recording.advance(arena)
        course.append(digest([events, [list(snake.body) for snake in arena.snakes]]))
        pickups |= {event.item for event in events if event.what == "took"}
    return {
        "players": recording.names_at(arena.tick),
        "ticks": arena.tick,
        "outcome": arena.outcome,
        "points": [snake.points for snake in arena.snakes],
        "taken": sorted(pickups),
        "course": digest(course),
    }


def of_replay(path):
    recording = parse_replay(path.read_bytes())
    assert parse_replay(format_replay(recording).encode()) == recording
    return of_round(recording)


def of_save(path):
    saved = parse_save(path.read_bytes())
    match = Match.resume(parse_save(format_save(saved).encode()))
    match.round._marks_respawns = False  # the meanings were taken before there were any
    for _ in range(100):
        match.round.step()
    recaps = [[*r[:2], [(seat, fall[:2]) for seat, fall in r.deaths.items()]] for r in match.recaps]
    waiting = [[seat.name, seat.handicap.lives] for seat in match.config.waiting]
    facts = {
        "round": match.round_number,
        "over": match.over,
        "kept": saved.is_kept,
        "recaps": recaps,
    }
    return {
        **facts,
        "seats": people_in(match.seats),
        "waiting": waiting,
        **of_round(match.recording),
    }


def of_settings(path):
    settings, complaints = parse_settings(path.read_bytes())
    changed = {k: v for k, v in settings._asdict().items() if v != getattr(DEFAULTS, k)}
    changed.pop("people", None)  # the seats show them
    complaints = [complaint for complaint in complaints if "guessed" not in complaint]
    return {**changed, "seats": people_in(seats_of(settings)), "complaints": complaints}


def of_map(path):
    (library := DiskStore().maps).own_folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(path, library.own_folder)
    game_map = load_map(path.stem)
    labels = game_map.name, game_map.scenery, game_map.spawns
    return [*labels, library.fingerprint(game_map)]


def of_draft(path):
    (folder := DiskStore().scores_path.with_name("drafts")).mkdir(parents=True)
    shutil.copy(path, folder)
    (draft,) = DiskStore().drafts.left_for("", pytest.fail)
    return [*draft.origin, draft.map.name, grid_rows(draft.map)]


def of_scores(path):
    (store := DiskStore()).scores_path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(path, store.scores_path)
    before = store.scores()
    store.count_round("Changed")  # which brings the file up to date
    assert store.scores() == before._replace(plays={**before.plays, "Changed": 1})
    return tables_of(before)


def tables_of(scores):
    scores = scores._replace(tonight=())  # that depends on when it is read

    def plain(rows):
        return [[spelt(v) if isinstance(v, Side) else v for v in row] for row in rows]

    steps = {
        spelt(*group).lower(): [
            any(each.adjusts for each in handicaps.values()),
            {spelt(side).lower(): each.step for side, each in handicaps.items()},
        ]
        for group, handicaps in scores.handicaps.items()
    }
    latest = [win[:3] for win in plain(scores.latest)]
    rivalries = [row if any(row[5:]) else row[:5] for row in plain(scores.rivalries)]  # the cups
    tables = scores._replace(rivalries=rivalries, latest=latest)._asdict()
    rounds = plain([*win, count] for win, count in scores.rounds.items())
    tables |= {"handicaps": None, "catch_ups": steps, "rounds": rounds}
    return {table: rows for table, rows in tables.items() if rows}


def of_result(path):
    (folder := DiskStore().scores_path.with_name("unstored")).mkdir(parents=True)
    shutil.copy(path, folder)
    return tables_of(DiskStore().scores())


READERS = {
    ".replay": of_replay,
    ".save": of_save,
    ".toml": of_settings,
    ".map": of_map,
    ".txt": of_map,
    ".draft": of_draft,
    ".sqlite": of_scores,
    ".result": of_result,
}


@pytest.mark.parametrize("name", sorted(str(p.relative_to(SAMPLES)) for p in SAMPLES.glob("v*/*")))
def test_a_sample_means_what_it_did(name):
    path = SAMPLES / name
    assert json.loads(json.dumps(READERS[path.suffix](path))) == MEANINGS[name]


def test_the_samples_use_every_pickup():
    rounds = [meaning for name, meaning in MEANINGS.items() if name.endswith(".replay")]
    taken = {item for meaning in rounds for item in meaning["taken"]}
    assert taken >= {"life", "scissors", "stone", "flip", "bite", "spit", "bonus"}
