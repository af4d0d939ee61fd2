"""Each person is taught each thing once: a mode by a warm-up, and the rest by a few words."""

import pytest

from snakeduel.arena.rules import MODES
from snakeduel.evening.twists import FEELS, TWISTS, mode_of
from snakeduel.storage.store import DiskStore
from snakeduel.view.looks import ITEM_LOOKS
from tests.support.driver import Driver
from tests.support.ways import NAMES, play


def starting(*names, **flags):
    return Driver(patient=True, countdown=1, names=names or NAMES, **flags).choose("Play")


def tags(game):
    return [tag.span.text for tag in game.view.tags]


@pytest.mark.parametrize(
    ("mode", "task"),
    [("duel", "steer onto"), ("trails", "keep off"), ("feast", "eat one"), ("arcade", "dash")],
)
def test_a_mode_has_one_warm_up_which_asks_for_its_new_thing(mode, task):
    game = starting(mode=mode)
    assert f"Warm-up for {mode}: {task}" in game.text
    game.press("enter").machine.close()
    assert starting(mode=mode).screen == "Countdown"
    assert starting(mode="brawl").screen == "WarmUp"


def test_a_warm_up_waits_only_for_whoever_is_new():
    starting().press("enter").machine.close()
    game = starting("Ann", "Zed")
    assert game.screen == "WarmUp" and "Ann is ready" in tags(game)
    assert "Zed is ready" not in tags(game)


def test_the_gauntlet_has_no_warm_up_for_a_mode_that_is_known():
    def first_stage():
        return Driver(patient=True, countdown=1).choose("Gauntlet").wait().press("enter")

    game = first_stage()
    assert game.screen == "WarmUp"
    game.press("enter").machine.close()
    assert first_stage().screen == "Countdown"


def test_a_twist_is_dealt_only_once_everyone_has_met_its_mode():
    game = Driver(names=NAMES, rounds=99, countdown=1).choose("The cup")
    met, twists = {"duel"}, set()
    for _ in range(14):
        play(game.tick_until("Play"), 0).press("enter")
        dealt = {card.rules.name for card in game.machine.screen.live.series.hand()}
        assert {mode_of(name) for name in dealt & TWISTS.keys()} <= met
        twists |= dealt & TWISTS.keys()
        met.add(game.press("enter").match.rules.name)
    assert len(twists) >= 5


def test_a_pickup_is_explained_the_first_time_that_each_person_holds_it():
    def holding_a_bite(*names):
        game = Driver(names=names, mode="brawl", map="arena").choose("Play")
        game.match.arena.snakes[0].holding = "bite"
        shown = tags(game.tick())
        game.machine.close()
        return f"Press E to {ITEM_LOOKS['bite'].hint}" in shown

    assert holding_a_bite("Ann", "Bo")
    assert not holding_a_bite("ANN", "Cy")
    assert holding_a_bite("Di", "Ann")


def test_a_handicap_is_explained_where_it_is_first_offered():
    game = play(Driver(names=NAMES).choose("Play"), 1, 1, 1)
    assert "A bump turns you aside from a crash." in game.text
    assert "A bump" not in play(game.press("down enter"), 1, 1, 1).text


@pytest.mark.parametrize("mode", sorted(FEELS))
def test_a_countdown_says_one_thing(mode):
    DiskStore().add_lessons({("ann", mode), ("bo", mode)})
    assert starting(mode=mode).text.splitlines()[2:] == [MODES[mode].summary, "Round 1"]
