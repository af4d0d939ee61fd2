"""Rounds of `arcade` that release 1.1 recorded play exactly as they did, whatever is added."""

import gzip
import hashlib
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from snakeduel import MODES
from snakeduel.formats.replays import format_replay, parse_replay
from snakeduel.net.guest import GuestClient
from snakeduel.picture.view import DisplaySize
from tests.support.bots import refereed, script
from tests.support.driver import text_of
from tests.support.network import Network
from tests.test_version_1 import SCRIPTED_BOT, includes

SAMPLES = Path(__file__).parent / "samples/v2"
COURSES = json.loads((SAMPLES / "pickups.json").read_text())


def course_of(recording):
    """The pickups that were taken, and a digest of every event and body on every tick."""
    arena, taken, digest = recording.start(), [], hashlib.sha256()
    while recording.has_more(arena):
        events = recording.advance(arena)
        took = [event for event in events if event.what == "took" and event.item != "food"]
        taken += [f"{arena.tick} {event.item} {event.player}" for event in took]
        digest.update(json.dumps([events, [list(s.body) for s in arena.snakes]]).encode())
    return {
        "ticks": arena.tick,
        "winner": arena.outcome.winner,
        "taken": ", ".join(taken),
        "digest": digest.hexdigest(),
    }


def conversation(name):
    return json.loads(gzip.decompress((SAMPLES / name).read_bytes()))


@pytest.mark.parametrize("name", COURSES)
def test_a_long_round_takes_the_same_course_and_is_written_as_it_was(name):
    data = (SAMPLES / name).read_bytes()
    recording = parse_replay(data)
    assert course_of(recording) == COURSES[name]
    assert json.loads(format_replay(recording)) == json.loads(data)


def test_the_samples_have_every_pickup_many_times_over():
    taken = Counter(word for course in COURSES.values() for word in course["taken"].split())
    assert min(taken["life"], taken["scissors"], taken["stone"]) >= 20


def test_the_mode_keeps_its_values():
    assert parse_replay((SAMPLES / "pickups-usual.replay").read_bytes()).rules == MODES["arcade"]


def test_a_bot_hears_what_it_heard_and_is_understood(tmp_path):
    then, recording = (
        conversation("bot.json.gz"),
        parse_replay((SAMPLES / "bot.replay").read_bytes()),
    )
    heard = [tmp_path / "first", tmp_path / "second"]
    specs = [
        script(tmp_path, SCRIPTED_BOT.format(answers=answers, heard=str(path)), name=path.name)
        for answers, path in zip(then["answers"], heard, strict=True)
    ]
    game = recording.map, recording.rules, 20_000, recording.seed
    result = refereed(tmp_path, specs, *game, names=("Old", "Other"))
    assert (result.recording, result.troubles) == (recording, ["", ""])
    now = [json.loads(line) for line in heard[0].read_text().splitlines()]
    assert includes(now, then["heard"])
    # A bot may pass these to the Rules of its own copy of the release, which takes no others.
    assert now[0]["rules"] == then["heard"][0]["rules"]


def board_fields(lines):
    frames = [json.loads(line) for line in lines.splitlines()]
    return [sorted(f[key]) for f in frames for key in ("tiles", "looks", "cues") if key in f]


def test_a_guest_steers_as_it_did_and_is_sent_the_same_boards(monkeypatch):
    then = conversation("guest.json.gz")
    monkeypatch.setitem(MODES, "arcade", replace(MODES["arcade"], pickup_after=1))
    net = Network(mode="arcade", rounds=1, closing=14)
    net.game.context.preferences.coming_seed = then["seed"]
    guest = GuestClient("code", ["Ann"], DisplaySize(), float)
    net.peers[guest] = net.host.reception.connect("127.0.0.1", net.now)
    for step in then["steps"]:
        if "start" in step:
            net.game.choose("Start")
        if "tick" in step:
            net.now += 0.1
            net.game.tick()
        net.game.press(step.get("key", ""))
        guest.outbox[:], net.heard = step["guest"].encode(), b""
        net.exchange()
        assert board_fields(net.heard) == board_fields(step["host"])
    assert course_of(net.game.match.recording) == then["course"]


def test_our_guest_understands_a_host():
    then, guest, items = (
        conversation("guest.json.gz"),
        GuestClient("", ["Ann"], DisplaySize(), float),
        set(),
    )
    for step in then["steps"]:
        guest.receive(step["host"].encode())
        items |= (
            {tile.item for tile in guest.view.board.tiles.values()} if guest.view.board else set()
        )
    assert items >= {"life", "scissors", "stone", "laid stone", "closing", "dust"}
    assert "wins" in text_of(guest.view) and not guest.ended
