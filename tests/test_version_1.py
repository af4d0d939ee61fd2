"""What was stored by version 1, and programs written for it, go on working."""

import json
import re
import socket
from pathlib import Path

import pytest

from snakeduel import MODES
from snakeduel.formats.replays import parse_replay
from snakeduel.formats.saves import parse_save
from snakeduel.formats.settings import Settings, parse_settings
from snakeduel.match.runner import MatchRunner
from snakeduel.net.guest import GuestClient
from snakeduel.picture.view import DisplaySize
from tests.support.bots import refereed, script
from tests.support.driver import text_of
from tests.support.terminal import ENTER, PATIENCE

SAMPLES = Path(__file__).parent / "samples/v1"
RESULTS = json.loads((SAMPLES / "results.json").read_text())
RELEASED_MODES = ("duel", "trails", "feast", "timed", "party", "solo", "battlesnake")


def sample(name):
    return (SAMPLES / name).read_bytes()


def ending_of(arena):
    ending = {
        "tick": arena.tick,
        "winner": arena.outcome.winner,
        "ending": arena.outcome.reason,
        "points": [snake.points for snake in arena.snakes],
        "alive": [snake.alive for snake in arena.snakes],
        "food": sorted(arena.food),
        "bonus": arena.bonus,
        "bodies": [list(snake.body) for snake in arena.snakes],
    }
    return json.loads(json.dumps(ending))


@pytest.mark.parametrize("mode", RELEASED_MODES)
def test_a_replay_ends_as_it_did(mode):
    recording = parse_replay(sample(f"{mode}.replay"))
    assert ending_of(recording.play_through()) == RESULTS[f"{mode}.replay"]


@pytest.mark.parametrize("mode", RELEASED_MODES)
def test_a_mode_keeps_its_values(mode):
    values = json.loads(sample(f"{mode}.replay"))["rules"]
    if mode == "timed":
        values["time_limit"] = 90  # the sample is a shorter round
    assert {name: getattr(MODES[mode], name) for name in values} == values


def test_a_save_goes_on_as_it_did():
    match = MatchRunner.resume(parse_save(sample("party.save")))
    assert [seat.earlier_points for seat in match.seats] == [340, 0, 0]
    for _ in range(100):
        match.step()
    match.stop()
    assert ending_of(match.arena) == RESULTS["party.save"]


def test_settings_typed_by_hand_are_still_forgiven():
    names = ("Zoë", "Bo", "Player 3", "Player 4")
    expected = Settings("feast", rounds=5, time_limit=60, theme="paper", strict=True, names=names)
    assert parse_settings(sample("typed.toml")) == (expected._replace(volume=0), [])


SCRIPTED_BOT = """
import sys
answers = iter({answers!r})
for line in sys.stdin:
    print(line, end="", file=open({heard!r}, "a"), flush=True)
    if '"move"' in line:
        print(next(answers), flush=True)
"""


def includes(new, old):
    """Bots ignore fields that they do not know, so an object may have gained some."""
    if isinstance(old, dict):
        return all(key in new and includes(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(includes, new, old))
    return new == old


def test_a_bot_hears_what_it_heard_and_is_understood(tmp_path):
    lines = sample("bot.txt").decode().splitlines()
    recording, heard = parse_replay(sample("bot.replay")), tmp_path / "heard"
    answers = [line[2:] for line in lines if line[0] == "<"]
    rival_answers = [
        json.dumps({"turn": turn, "move": move})
        for turn, move in enumerate(["up", "up", "left", "down"])
    ]
    specs = (
        script(tmp_path, SCRIPTED_BOT.format(answers=answers, heard=str(heard)), name="old"),
        script(tmp_path, SCRIPTED_BOT.format(answers=rival_answers, heard="/dev/null")),
    )
    game = recording.map, recording.rules, 20_000, recording.seed
    result = refereed(tmp_path, specs, *game, names=("Old", "Other"))
    assert (result.recording.moves, result.troubles) == (recording.moves, ["", ""])
    then = [json.loads(line[2:]) for line in lines if line[0] == ">"]
    assert then[0].pop("seed") == recording.seed  # which gave away the food
    assert includes([json.loads(line) for line in heard.read_text().splitlines()], then)


def test_our_guest_understands_a_host():
    guest = GuestClient("code", ["Ann"], DisplaySize(), float)
    guest.receive(sample("host.jsonl"))
    assert "Player 1 wins the match\nAnn hit a wall" in text_of(guest.view)
    assert (guest.seats, guest.ended) == ([1], "the host has closed the game")
    assert len(guest.view.board.tiles) == 64 + 6 + 8  # walls, food and snakes


class ScriptedGuest:
    """Version 1 of the protocol on a bare socket. It fails on what that guest would refuse."""

    ROLES = ("text", "dim", "title", "count", "selected", "warning", "player", "keys", "swatch")

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.lines = self.socket.makefile()
        self.kinds = set()

    def say(self, line):
        self.socket.sendall(line.encode() + b"\n")

    def until(self, text):
        for line in self.lines:
            self.check(json.loads(line))
            if text in line:
                return json.loads(line)
        raise AssertionError(f"the host hung up before {text}")

    def check(self, message):
        assert message["type"] in ("welcome", "frame", "bye")
        assert message.get("phase", "play") in ("lobby", "play", "wait")
        for _, _, kind, owner, ahead, back in message.get("tiles", ()):
            assert 0 <= kind <= 7 and (chr(owner).isalpha() if kind == 2 else 0 <= owner < 8)
            assert {ahead, back} <= {"", *"UDLR"}
            self.kinds.add(kind)
        lines = [message.get("header", ()), message.get("footer", ()), *message.get("panel", ())]
        lines += [[span] for _, span in message.get("tags", ())]
        for text, role, player, width, right in (span for line in lines for span in line):
            assert role in self.ROLES and 0 <= player < 8 and 0 <= width <= 200
            assert isinstance(text, str) and isinstance(right, bool)


def test_a_guest_joins_steers_and_sees_the_result(launch):
    match = "--mode", "feast", "--map", "wormholes", "--tick", 20, "--countdown", 1, "--rounds", 1
    host = launch("host", "--bind", "127.0.0.1", "--port", 0, "--code", "code", *match)
    guest = ScriptedGuest(int(host.until(lambda: re.search(r"\.1:(\d+)", host.text))[1]))
    with guest.socket, guest.lines:
        guest.say(
            '{"type":"hello","protocol":"snakeduel","version":1,'
            '"code":"CODE","names":["Old"],"columns":80}'
        )
        welcome = guest.until("welcome")
        assert includes(welcome, {"protocol": "snakeduel", "version": 1, "names": ["Old"]})
        guest.say('{"type":"ready","ready":true}')
        guest.say('{"type":"size","columns":100}')
        host.until(lambda: re.search(r"Old .*none +ready", host.text))
        host.send(ENTER).expect("Round 1")
        assert guest.until('"phase":"play"')["seats"] == [1]
        guest.say('{"type":"turn","player":0,"direction":"down"}')
        host.expect("Old hit a wall")
        guest.until("Old hit a wall")
        host.quit()
        guest.until("bye")
    assert guest.kinds >= {1, 2, 3, 5, 6, 7}
