"""Chance settles ties, not the order of the seats, and no record or rule changes unasked."""

import os
import sqlite3
import time
from contextlib import closing

import pytest

from snakeduel.evening.cards import pickers_of_round
from snakeduel.storage.store import DiskStore
from tests.support.driver import Driver
from tests.support.network import Network
from tests.support.ways import NAMES, play

SHARED_LAST_PLACE = "edges: solid\nfacing: right right right\n\n"
SHARED_LAST_PLACE += "".join(
    f"{row:.<20}\n" for row in ("." * 16 + "1", "", "." * 16 + "2", "", "3")
)


def three_on_a_map_where_two_go_out_together(home, seed, **flags):
    (path := home / "shared.map").write_text(SHARED_LAST_PLACE)
    game = Driver(players=("human",) * 3, map=str(path), **flags)
    game.context.preferences.coming_seed = seed
    return game.choose("Play")


def test_chance_decides_who_picks_a_card_when_last_place_is_shared(home):
    games = (three_on_a_map_where_two_go_out_together(home, seed, cup=True) for seed in range(12))
    pickers = {tuple(pickers_of_round(game.tick_until("RoundResult").match)) for game in games}
    assert pickers == {(0,), (1,)}


def test_chance_decides_who_picks_a_map_and_who_gives_up_a_seat(home):
    pickers, leavers = set(), set()
    for seed in range(12):
        game = three_on_a_map_where_two_go_out_together(home, seed, rounds=1, waiting=("Ed",))
        series = game.tick_until("MatchResult").machine.screen.live.series
        pickers.add(series.picker())
        leavers.update(seat for _, seat in series.rotation.changes(game.match))
    assert pickers == leavers == {0, 1}


@pytest.mark.parametrize("flags", [{"closing": 0}, {"dash": True}, {"tick": 100}, {"food": 2}])
def test_a_continued_cup_deals_what_it_would_have(flags):
    def rules_of_next_rounds(game):
        return [play(game, n % 2).press("enter enter").match.rules for n in range(6)]

    unbroken = play(Driver(cup=True, rounds=9, **flags).choose("Play"), 0).press("enter enter")
    play(Driver(cup=True, rounds=9, **flags).choose("Play"), 0).machine.close()
    continued = Driver().choose("Continue").tick_until("RoundResult").press("enter enter")
    assert rules_of_next_rounds(continued) == rules_of_next_rounds(unbroken)


@pytest.mark.parametrize("is_continued", [False, True])
def test_a_cups_rematch_is_played_on_its_first_map_after_that_is_deleted(den, is_continued):
    game = play(Driver(cup=True, map="den", rounds=2).choose("Play"), 0)
    den.unlink()
    if is_continued:
        game.machine.close()
        game = Driver().choose("Continue").tick_until("RoundResult")
    match = play(game.press("enter enter"), 0).choose("Rematch").match
    assert (match.rules.name, match.arena.map.name, match.round_number) == ("duel", "Den", 1)


def test_a_round_that_a_stand_in_wins_is_not_stored_as_the_guests():
    net = Network(names=NAMES, rounds=2)
    guest = net.join("Bo")
    net.start()
    play(net.game, 1)
    net.drop(guest)
    play(net.game.press("enter").choose("Seat a bot").tick_until("Play"), 0)
    net.join("Bo")
    play(net.game.press("enter").tick_until("Play"), 1)
    assert net.game.screen == "MatchResult" and net.game.match.names == ["Ann", "Bo"]
    rounds = net.game.store.scores().rounds
    assert [(str(win.winner), count) for win, count in rounds.items()] == [("Ann", 2)]


def test_a_match_that_is_dated_a_year_ahead_is_not_tonights():
    store = play(Driver(rounds=1).choose("Play"), 0).store
    assert len(store.scores().tonight) == 1
    with closing(sqlite3.connect(store.scores_path)) as book, book:
        book.execute("UPDATE latest SET played_at = played_at + 365 * 86400")
    assert store.scores().latest and not store.scores().tonight


@pytest.mark.parametrize("is_killed", [False, True])
def test_after_leaving_in_the_middle_of_a_match_enter_continues_it(is_killed):
    game = play(Driver(cup=True).choose("Play"), 0)
    if not is_killed:
        game.machine.close()
    assert "► Continue" in Driver().text


@pytest.mark.parametrize("hours", [13, -13])
def test_a_save_from_another_evening_does_not_take_the_cursor(hours):
    play(Driver().choose("Play"), 0).machine.close()
    for file in (*DiskStore().saves(), *DiskStore().replays()):
        os.utime(file.key, (time.time() - 3600 * hours,) * 2)
    assert "► Play" in Driver().text


def test_a_save_does_not_take_the_cursor_once_something_else_has_been_played():
    play(Driver().choose("Play"), 0).machine.close()
    os.utime(DiskStore().saves()[0].key, (time.time() - 60,) * 2)
    assert "► Play" in Driver().text
