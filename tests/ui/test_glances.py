"""A head looks the way that it will turn, on every display, as soon as the lock takes the key."""

import pytest

from snakeduel.arena.grid import Direction
from snakeduel.devices.pixels.painter import Painter
from snakeduel.devices.terminal.charsets import ASCII
from snakeduel.devices.themes import THEMES
from tests.support.driver import Driver
from tests.support.network import Network
from tests.support.screens import Emulated

UP, RIGHT, DOWN, LEFT = Direction


def moving(**flags):
    return Driver(**flags).choose("Play").tick(6)


def turns_shown(view):
    return {seat: glance.turns for seat, glance in view.board.glances.items()}


def draw_on(terminal, game):
    output = terminal.show(view := game.view)
    view.board.changes.clear()
    return output


@pytest.mark.parametrize("look", [{}, {"colours": 0}, {"charset": ASCII}])
@pytest.mark.parametrize("size", [(60, 15), (80, 24), (120, 36), (160, 48), (200, 55), (250, 70)])
def test_text_answers_each_key_that_is_taken_and_no_other(size, look):
    game, terminal = moving(), Emulated(*size, **look)
    game.context.size = terminal.size
    draw_on(terminal, game)
    pictures = [terminal.picture()]
    for taken, dropped in ("s", "a d"), ("a", "s w"):
        assert draw_on(terminal, game.press(dropped)) == ""
        draw_on(terminal, game.press(taken))
        assert terminal.picture() not in pictures
        pictures.append(terminal.picture())
    assert draw_on(terminal, game.press("w")) == "", "the lock is full"
    for _ in range(3):
        draw_on(terminal, game.tick())
        (fresh := Emulated(*size, **look)).show(game.view)
        assert terminal.picture() == fresh.picture()


@pytest.mark.parametrize("progress", [0.25, 0.5, 1])
def test_pixels_answer_at_any_point_of_a_glide_and_do_not_start_it_again(progress):
    game, painter = moving(), Painter(800, 600, THEMES["night"])

    def paint():
        patches = painter.paint(view := game.view, progress)
        view.board.changes.clear()
        return patches

    paint()
    game.tick()
    paint()
    game.press("a")
    assert paint() == []
    for key in "sa":
        assert not game.press(key).view.board.changes and paint()


def test_a_bots_choice_is_never_shown_early():
    game = moving(players=("human", "level4"))
    game.match.round.command(1, UP)
    assert turns_shown(game.press("s").view) == {0: (DOWN,)}


def test_a_head_that_is_about_to_flip_looks_nowhere():
    game = moving(mode="brawl").tick(6)
    game.match.arena.snakes[0].holding = "flip"
    assert turns_shown(game.press("s e w").view) == {}


@pytest.mark.parametrize(("strict", "turns"), [(False, (UP, RIGHT)), (True, (UP,))])
def test_a_guest_sees_its_own_turns_before_the_host_has_heard(strict, turns):
    net = Network(strict=strict, map="arena")
    guest = net.join("Bo")
    net.start()
    net.tick(3)
    guest.turn(0, RIGHT)
    assert turns_shown(guest.view) == {}
    guest.turn(0, UP)
    guest.turn(0, RIGHT)
    assert turns_shown(guest.view) == {1: turns} and turns_shown(net.game.view) == {}
    net.tick()
    assert turns_shown(guest.view) == ({} if strict else {1: (RIGHT,)})
    net.tick()
    assert turns_shown(guest.view) == {} and net.in_step(guest)


def test_a_guests_turn_that_the_host_never_makes_is_soon_forgotten():
    net = Network(map="arena")
    guest = net.join("Bo")
    net.start()
    net.tick(3)
    guest.turn(0, UP)
    guest.outbox.clear()
    net.tick(8)
    assert turns_shown(guest.view) == {}
