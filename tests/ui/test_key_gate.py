"""No screen takes a key that was late, held down or pasted, and none makes a typist wait."""

import pytest

from snakeduel import load_map
from snakeduel.evening.lobby.state import Wish
from snakeduel.formats.maps.code import map_code
from snakeduel.input.keys import Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.input.repeats import RepeatGuesser
from snakeduel.ui.screens.guest import GuestScreen
from snakeduel.ui.transitions import TRANSITIONS
from tests.support.driver import Driver, marked_card
from tests.support.network import Network
from tests.support.ways import NAMES, WAYS, play

CHOOSING = [Key("enter"), Key("escape"), Key("delete"), Key("tab")]
CHOOSING += [Key.typed(character) for character in " qye/"]


def as_typed(text):
    return [Key("enter") if character == "\n" else Key.typed(character) for character in text]


def hold(game, key, delay=0.66, repeats=60):
    """Hold a key down on a terminal that does not say which keys are repeats."""
    guesser = RepeatGuesser()
    for gap in (0, delay, *[0.01] * repeats):
        game.wait(gap).send(guesser.judged(key, game.now))
    return game


def keys_given_to(screen, monkeypatch):
    given = []
    monkeypatch.setattr(screen, "key", given.append)
    monkeypatch.setattr(screen, "point", given.append)
    return given


@pytest.mark.parametrize("kind", TRANSITIONS, ids=lambda kind: kind.__name__)
def test_every_screen_is_guarded(kind, monkeypatch):
    game = WAYS[kind.__name__]()
    machine, screen = game.machine, game.machine.screen
    assert type(screen) is kind
    game.patient = True
    given = keys_given_to(screen, monkeypatch)
    choosing = [key for key in CHOOSING if screen.is_menu or not screen.is_for_steering(key)]
    choosing = [key for key in choosing if not (key.text and screen.takes_text)]
    choosing = [key for key in choosing if not screen.only_holds(key)]

    machine.gate.show(screen, "another page", by_a_press=False)  # so that it appears unasked
    if screen.seconds_to_see:
        for event in (*choosing, Pointer(Action.PRESS, line=2)):
            list(machine.take([event]))
            game.now += 0.02
        assert given == [], "it took a key before it was seen"

    game.wait()
    for key in (*choosing, Key.typed("m")):
        game.send(key._replace(is_repeat=True))
    assert given == [] and not game.context.settings.mute, "it took a key that was already down"

    if screen.is_menu:
        game.send(*as_typed("quit, more")).wait()
        assert [key.name for key in given] == ["paste"] * screen.takes_paste
        given.clear()

    assert game.press("enter") and given == [Key("enter")]


@pytest.mark.parametrize("screen", ["WarmUp", "Countdown", "Play", "KeyTest"])
def test_steering_never_waits_even_in_a_burst_of_held_keys(screen, monkeypatch):
    game = WAYS[screen]()
    given = keys_given_to(game.machine.screen, monkeypatch)
    keys = [key._replace(is_repeat=True) for key in as_typed("wasd")]
    game.machine.gate.show(game.machine.screen, "another page", by_a_press=False)
    list(game.machine.take([*keys, Key("up", may_be_repeat=True)]))
    assert [key.name for key in given] == ["w", "a", "s", "d", "up"]


def test_a_quick_typist_goes_through_menus_with_no_wait():
    game = Driver(patient=True).press("up enter down down enter enter")
    assert game.screen == "KeySettings" and game.view.footer and game.now < 0.2
    assert game.press("escape escape escape").screen == "Title"


@pytest.mark.parametrize("delay", [0.25, 0.5, 0.66])
def test_a_held_enter_opens_one_menu(delay):
    game = Driver(patient=True).press("up")
    assert hold(game, Key("enter"), delay).wait().screen == "MoreMenu"


def test_a_second_press_that_might_have_been_a_repeat_counts_once_nothing_follows():
    game = hold(Driver(patient=True).press("up"), Key("enter"), repeats=0)
    assert game.screen == "MoreMenu" and game.machine.gate.timeout == pytest.approx(0.1)
    assert game.wait(0.11).screen == "People"


def test_a_held_arrow_keeps_moving_the_cursor():
    game = hold(Driver(patient=True), Key("down"), repeats=3)
    assert game.machine.screen.menu.cursor == 5


def lost_round():
    game = play(Driver(names=NAMES, cup=True).choose("Play"), 1).wait()
    game.patient = True
    return game


def test_enter_held_on_a_rounds_result_leaves_the_pick_to_the_loser():
    assert hold(lost_round(), Key("enter")).screen == "Cards"


@pytest.mark.parametrize(("first", "second"), [("enter", "enter"), ("e", "/")])
def test_a_second_key_on_the_heels_of_the_first_plays_no_card(first, second):
    game = lost_round().press(first).wait(0.12).press(second)
    assert game.screen == "Cards"
    assert game.wait(0.5).press(second).screen != "Cards"


def test_the_loser_can_look_through_the_cards_at_once():
    game = lost_round().press("enter")
    assert marked_card(game.view) != marked_card(game.press("right").view)


def test_a_guests_held_enter_plays_no_card():
    net = Network(cup=True, map="")
    link = net.join("Bo")
    guest = Driver(patient=True)
    guest.machine.open(GuestScreen, link)
    net.start()
    play(net.game, 1).wait()
    net.exchange()
    guest.machine.refresh()
    guest.wait().press("enter")
    net.exchange()
    net.game.press("enter")
    for _ in range(60):
        net.exchange()
        guest.machine.refresh()
        guest.send(Key("enter", is_repeat=True))
    assert net.game.screen == "Cards"
    guest.press("enter")
    net.exchange()
    assert net.game.screen != "Cards"


def test_a_wish_that_was_made_before_the_cards_appeared_plays_none():
    net = Network(cup=True, map="")
    link = net.join("Bo")
    net.start()
    play(net.game, 1).wait().patient = True
    link.ask(0, Wish.ONWARD)
    net.game.press("enter")
    net.exchange()
    assert net.game.screen == "Cards"


@pytest.mark.parametrize("way", ["Play", "Maps"])
@pytest.mark.parametrize("part", [1, 40, 4096])
def test_a_code_that_is_pasted_unmarked_adds_its_map_and_does_nothing_else(way, part):
    game = Driver().point_at(way).press("enter" if way == "Maps" else "")
    game.patient, screen = True, game.screen
    code = map_code(load_map("pocket").with_sides_rotated(2, 1))
    keys = as_typed(f"{code[:50]}\n{code[50:]}\n" if (way, part) != ("Maps", 1) else f"{code}\n")
    game.wait()
    for start in range(0, len(keys), part):
        list(game.machine.take(keys[start : start + part]))
        game.now += 0.002
    assert "Pocket is now in your maps" in game.wait(0.2).text
    assert game.screen == screen and not game.context.settings.mute


def test_an_answer_that_a_slow_link_has_bunched_keeps_its_enter():
    game = Driver().choose("Match set-up").choose("Seat 1").send(*as_typed("Annabel\n")).wait()
    assert game.context.settings.names[0] == "Annabel"
