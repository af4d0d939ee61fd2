"""Finding games by mDNS, on loopback. Other tests' games may be listed too."""

import os
import re
from contextlib import closing
from unittest.mock import Mock

from zeroconf import DNSOutgoing, Zeroconf

from snakeduel.app.network import games_found, search_nearby
from snakeduel.net.discovery import _MulticastOnly
from tests.support.driver import Driver
from tests.support.terminal import ENTER, wait_until


def test_a_game_is_listed_without_its_code_or_name_and_only_while_it_is_hosted(launch):
    name = f"Ann{os.getpid()}"
    with closing(search_nearby()) as search, Zeroconf(interfaces=["127.0.0.1"]) as listener:
        host = launch("host", "--bind", "127.0.0.1", "--port", 0, "--code", "WXYZ", "--name", name)
        game = host.find(r"Join at (\S+) with")[1]
        wait_until(lambda: game in games_found(search), lambda: search.wait(0.1))

        def texts():
            records = [
                r for n in listener.cache.names() for r in listener.cache.entries_with_name(n)
            ]
            return str([(record.name, getattr(record, "text", "")) for record in records])

        wait_until(lambda: "snakeduel-" in texts())
        assert "WXYZ" not in texts() and name not in texts()

        guest = launch("join", "--name", "Bo").expect(game)
        while not re.search(f"► A game nearby +{game}", guest.text):
            guest.move_down()
        guest.send(ENTER)
        guest.expect("Code").send("wxyz" + ENTER).expect("Lobby")
        host.quit()
        wait_until(lambda: game not in games_found(search), lambda: search.wait(0.1))


def test_no_answer_goes_straight_to_an_asker_on_another_network(monkeypatch):
    with _MulticastOnly(interfaces=["127.0.0.1"]) as announcer, monkeypatch.context() as patch:
        patch.setattr(Zeroconf, "async_send", sent := Mock())
        announcer.async_send(answer := DNSOutgoing(0), "127.0.0.2", 40000)
    sent.assert_called_once_with(answer)


def test_the_cursor_stays_on_its_row_when_a_game_appears():
    game = Driver().choose("Join a game").point_at("Your name")
    game.context.network.games = ["10.0.0.9:7654"]
    game.machine.refresh()
    assert "► Your name" in game.text
    assert (
        "cannot reach 10.0.0.9:7654"
        in game.choose("A game nearby").type("abc").press("enter enter").text
    )


def test_the_cursor_stays_on_its_game_when_another_comes_before_it():
    game, bo = Driver(), "10.0.0.9:7654"
    game.context.network.games = [bo]
    game.choose("Join a game").press("home")
    game.context.network.games = ["10.0.0.8:7654", bo]
    game.machine.refresh()
    assert re.search(f"► A game nearby +{bo}", game.text)
