"""Finding a good map, and passing it on."""

from dataclasses import replace

from snakeduel.input.keys import Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.ui.screens.guest import GuestScreen
from tests.support.driver import Driver
from tests.support.network import Network


def test_the_picker_describes_a_map_and_counts_its_rounds():
    Driver(map="hourglass").choose("Play").tick_until("RoundResult").machine.close()
    text = " ".join(Driver().choose("Maps").type("hourg").text.split())
    assert "1 round played here Two bowls and one narrow neck." in text


def test_shuffle_keeps_to_the_starred_when_there_are_several():
    game = Driver(map="shuffle", rounds=1).choose("Maps")
    for name in ("torus", "pocket"):
        game.type(f"{name}*").press("escape")
    match, names = game.press("escape").choose("Play").machine.screen.match, []
    for _ in range(4):
        names.append(match.arena.map.name)
        game.machine.screen.live.next_round()
    assert sorted(names) == ["Pocket", "Pocket", "Torus", "Torus"]


def test_random_shows_what_is_coming_rolls_another_and_can_be_kept():
    game = Driver(map="random").choose("Maps")
    first, rolled = game.view.board.tiles, game.press("right").view.board.tiles
    assert game.press("enter").view.board.tiles == rolled != first
    game_map = game.tick_until("RoundResult").tick(6).match.arena.map
    assert "kept as" in game.press("k k").text
    assert [entry.loaded for entry in game.store.maps.entries() if entry.group == "Your maps"] == [
        game_map
    ]


def test_a_guest_sees_the_hosts_map_and_keeps_it_under_a_safe_name(home):
    net, guest = Network(), Driver()
    guest.machine.open(GuestScreen, link := net.join("Ann"))
    assert guest.view.has_preview and guest.view.board.width == 20
    assert "as pocket" in guest.press("k").text
    for name in ("../../Pocket", "/"):
        link.game_map = replace(link.game_map, name=name)
        guest.press("k")
    assert sorted(path.name for path in home.rglob("*.map")) == ["map.map", "pocket-2.map"]
    assert {path.parent for path in home.rglob("*.map")} == {guest.store.maps.own_folder}


def test_typing_past_the_filters_limit_searches_no_more():
    game = Driver().choose("Maps").type("a" * 30)
    matches = game.machine.screen._list.rows
    game.send(Key.typed("a"))
    assert game.machine.screen._list.rows is matches


def test_a_click_that_comes_just_after_the_list_has_emptied_does_nothing():
    game = Driver().choose("Maps").type("zzzz")
    game.send(Pointer(Action.PRESS, line=1))
    assert "No map matches." in game.text


def test_the_shuffled_map_that_is_promised_is_the_one_that_comes():
    game = Driver(map="shuffle")
    for _ in range(10):
        promise = game.choose("Maps").text
        game.press("escape").choose("Play")
        assert game.match.recording.map.name in promise.partition("The first map will be")[2]
        game.press("space").choose("Abandon").press("y")
