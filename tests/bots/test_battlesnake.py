import json
import signal
import socket
import threading
import time
from base64 import b64decode
from contextlib import closing, suppress

import pytest

from snakeduel import MODES, Arena, load_map, parse_map
from snakeduel.bots.messages import move_message, start_message
from snakeduel.bots.outside.battlesnake import Bridge, Connection, _within
from snakeduel.errors import UserError
from snakeduel.formats.specs import check_spec
from tests.support.bots import battlesnake_server, refereed
from tests.support.terminal import wait_until

ROOM = parse_map("edges: solid\nfacing: down up\n" + "....1\n" + ".....\n" * 3 + "2....\n")


# The bridge sets the process's one timer, so a thread keeps the tests' own time-out.
pytestmark = pytest.mark.timeout(120, method="thread")


def down(_):
    return b'{"move": "down"}'


def game_against(folder, url, requests, mode="battlesnake", rival="normal"):
    result = refereed(folder, (url, rival), ROOM, MODES[mode])
    wait_until(lambda: requests[-1][0].endswith("/end"))
    return result


def test_a_server_is_spoken_to_in_its_own_terms_on_one_connection(tmp_path):
    with battlesnake_server(down, "HTTP/1.1") as (url, requests):
        result = game_against(tmp_path, url.replace("//", "//ann:p%40ss@"), requests)
    paths, (_, _, first, second, *_, end), headers, ports = zip(*requests, strict=True)
    assert (result.recording.moves[0], result.troubles[0]) == (b"DDDDD", "")
    assert (paths, len(set(ports))) == (("/", "/start", *["/move"] * 5, "/end"), 1)
    assert headers[2]["User-Agent"].startswith("snakeduel/")
    assert {b64decode(sent["Authorization"].split()[1]) for sent in headers} == {b"ann:p@ss"}
    assert first.keys() == {"game", "turn", "board", "you"}
    assert {"hazardMap", "hazardMapAuthor"} <= first["game"]["ruleset"]["settings"].keys()
    assert (first["you"]["body"], first["you"]["health"]) == ([{"x": 4, "y": 4}] * 3, 100)
    assert (second["turn"], second["you"]["head"]) == (1, {"x": 4, "y": 3})
    assert second["you"]["customizations"]["color"] == "#123456"
    assert (end["you"]["head"], len(end["board"]["snakes"])) == ({"x": 4, "y": -1}, 1)


def test_trails_is_constrictor_with_a_stacked_tail_and_both_servers_share_a_game_id(tmp_path):
    with battlesnake_server(down) as (url, requests):
        game_against(tmp_path, url, requests, "trails", "easy")
        assert requests[2][1]["game"]["ruleset"]["name"] == "constrictor"
        rows = [[cell["y"] for cell in body["you"]["body"]] for _, body, *_ in requests[2:5]]
        assert rows == [[4, 4, 4], [3, 4, 4], [2, 3, 4, 4]]
        requests.clear()
        game_against(tmp_path, url, requests, rival=url)
    assert len({body["game"]["id"] for _, body, *_ in requests if body}) == 1


@pytest.mark.parametrize("version", ["HTTP/1.0", "HTTP/1.1"])
def test_a_reply_that_overruns_costs_that_move_only(version):
    arena, over = Arena(ROOM, MODES["battlesnake"]), threading.Event()

    def stuck_at_first(body):
        if body["turn"] == 0:
            over.wait()
        return json.dumps({"move": ["up", "left"][body["turn"]]}).encode()

    with battlesnake_server(stuck_at_first, version) as (url, _):
        bridge = Bridge(url)
        bridge.reply(start_message(arena, 0, 20_000, ["a", "b"], 0))
        assert bridge.reply(move_message(arena, 0, 20)) == {"error": "did not answer in time"}
        arena.step([None, None])
        over.set()
        assert bridge.reply(move_message(arena, 0, 20_000)) == {"move": "left"}


def test_a_request_still_ends_if_its_first_alarm_goes_unnoticed():
    missed = []

    def request():
        expire = signal.signal(signal.SIGALRM, lambda *_: missed.append(True))
        while not missed:
            time.sleep(0.01)
        signal.signal(signal.SIGALRM, expire)
        time.sleep(20)

    with pytest.raises(TimeoutError):
        _within(200, request)


def test_a_request_still_ends_if_a_library_swallows_the_alarms_error():
    def request():
        with suppress(OSError):
            time.sleep(20)
        time.sleep(20)

    with pytest.raises(TimeoutError):
        _within(200, request)
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


@pytest.fixture
def two_addresses(monkeypatch):
    """Every name has two addresses on loopback, and only the second answers."""
    connect = socket.socket.connect

    def look_up(_name, port, *_):
        hosts = "127.0.0.2", "127.0.0.1"
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (host, port)) for host in hosts]

    def connect_or_hang(connection, address):
        if address[0] == "127.0.0.2":
            time.sleep(connection.gettimeout() or 20)
            raise TimeoutError
        connect(connection, address)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(socket.socket, "connect", connect_or_hang)


def test_the_limit_holds_for_a_name_with_two_addresses(two_addresses):
    over = threading.Event()

    def late(body):
        over.wait(20)
        return down(body)

    with battlesnake_server(late) as (url, _), closing(Connection(url)) as connection:
        with pytest.raises(UserError, match="did not answer in time"):
            connection.call("move", {}, 200)
        over.set()


@pytest.mark.long
def test_a_silent_address_leaves_time_for_the_next(two_addresses):
    with battlesnake_server(down) as (url, _), closing(Connection(url)) as connection:
        assert connection.call("move", {}, 10_000) == (200, down({}))


def test_the_limit_holds_while_a_name_is_looked_up(monkeypatch):
    over, ended = threading.Event(), threading.Event()

    def look_up(*_):
        """Like the C library's, it carries on through signals."""
        for _attempt in range(20):
            with suppress(TimeoutError):
                over.wait(1)
        ended.set()
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    with pytest.raises(UserError, match="did not answer in time"):
        Connection("http://localhost:1").call("", None, 200)
    assert not ended.is_set()
    over.set()


def test_a_server_that_talks_nonsense_or_is_gone_carries_straight_on(tmp_path):
    with battlesnake_server(lambda _: b"<html>" * 20_000, "HTTP/1.1") as (url, requests):
        result = game_against(tmp_path, url, requests)
    assert result.troubles[0] == f"answered {'<html>' * 5!r}, not a move"
    result = refereed(tmp_path, (url, "normal"), ROOM, MODES["trails"])
    assert result.troubles[0] == "could not be reached: Connection refused"
    assert result.recording.moves[0] == b"DDDDD"


def test_a_contest_gives_the_official_time_and_never_shows_a_password(command):
    with battlesnake_server(down) as (url, requests):
        url = url.replace("//", "//ann:secret@")
        said = command("tournament", url, "easy", "--mode", "battlesnake", "--games", 2, "--json")
    assert {body["game"]["timeout"] for _, body, *_ in requests if body} == {500}
    assert "ann:***@" in said[1] and "secret" not in said[1]
    assert "could not be reached" in command("tournament", url, "easy")[2]
    with pytest.raises(UserError, match=r"ann:\*\*\*@"):
        check_spec("http://ann:secret@127.0.0.1:port")


def test_a_redirect_and_a_capital_letter_are_accepted_as_the_official_engine_does(tmp_path):
    with battlesnake_server(lambda _: b'{"Move": "up"}') as (url, _):
        game = refereed(
            tmp_path, [f"{url}/moved", "easy"], load_map("eleven"), MODES["battlesnake"]
        )
    assert not game.recording.missed and set(game.recording.moves[0]) == {ord("U")}


def test_a_move_in_capitals_is_no_move_as_in_the_official_engine(tmp_path):
    with battlesnake_server(lambda _: b'{"move": "UP"}') as (url, _):
        game = refereed(tmp_path, (url, "normal"), ROOM, MODES["trails"])
    assert game.recording.moves[0] == b"DDDDD"
    assert "not a move" in (tmp_path / "bot.log").read_text()
