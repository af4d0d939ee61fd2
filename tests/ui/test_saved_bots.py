"""A save starts an outside bot only if it was chosen here, and never holds a password."""

from pathlib import Path

import pytest

from snakeduel.storage.store import DiskStore
from tests.support.driver import Driver

URL = "http://me:secret@127.0.0.1:9/snake"


def saved_against(spec, changed_to=None):
    Driver(players=("human", spec)).choose("Play").tick(3).machine.close()
    path = Path(DiskStore().saves()[0].key)
    path.write_text(path.read_text().replace(f'"{spec}"', f'"{changed_to or spec}"'))
    return path


@pytest.mark.parametrize("spec", ["cmd:touch x", "tron:touch x", "http://127.0.0.1:9"])
def test_a_strangers_bot_is_shown_and_asked_about_once(spec):
    saved_against("normal", changed_to=spec)
    game = Driver().choose("Continue").tick(5)
    assert game.screen == "Loading" and spec in game.text
    assert game.press("enter").screen == "Title", "Enter alone starts nothing"
    assert game.choose("Continue").choose("Start it").match.seats[1].spec == spec
    game.machine.close()
    assert Driver().choose("Continue").screen == "Paused"


def test_nothing_in_a_command_can_be_hidden_from_the_question():
    saved_against("normal", changed_to=r"cmd:sh -c 'true #\nrm x\u001b[2K'")
    assert r"true #\nrm x\x1b[2K" in Driver().choose("Continue").text
    saved_against("normal", changed_to=f"cmd:echo {'a ' * 2000} b")
    text = Driver().choose("Continue").text
    assert "too long" in text and "Start it" not in text


def test_a_bot_that_was_chosen_here_is_not_asked_about():
    saved_against("cmd:python bot.py")
    assert Driver().choose("Continue").screen == "Paused"


def test_a_password_is_in_no_file_and_is_asked_for_unless_the_settings_have_it(home):
    saved_against(URL)
    assert not any(b"secret" in path.read_bytes() for path in home.rglob("*") if path.is_file())
    game = Driver().choose("Continue").type("secret")
    assert "password for http://me:***@" in game.text and "secret" not in game.text
    assert game.press("enter").match.seats[1].spec == URL
    assert Driver(players=("human", URL)).choose("Continue").match.seats[1].spec == URL
