"""Brawl and the action key, as players meet them."""

from dataclasses import replace

import pytest

from snakeduel import MODES, Arena, load_map
from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Direction
from snakeduel.arena.items import PICKUPS
from snakeduel.arena.items.kind import ItemKind
from snakeduel.arena.snake import Cause
from snakeduel.arena.state import Cut
from snakeduel.bots.built_in.player import BuiltIn
from snakeduel.bots.messages import move_message, start_message
from snakeduel.input.keys import Key
from snakeduel.match.events import Stepped
from snakeduel.match.falls import Fall
from snakeduel.view.board import DROP, JAW
from snakeduel.view.commentary import deaths_in_words, remarks
from snakeduel.view.cues import Cue, cues_for
from snakeduel.view.looks import ITEM_LOOKS, ItemLook
from snakeduel.view.view import Role, Span
from tests.support.driver import Driver
from tests.support.network import Network


def brawl(holding=None, **flags):
    game = Driver(mode="brawl", map="torus", **flags).choose("Play")
    for snake, held in zip(game.match.arena.snakes, (holding, None), strict=True):
        snake.holding = held
    return game


@pytest.mark.parametrize("ticks_apart", [0, 1, 5])
def test_five_taps_give_five_dashes(ticks_apart):
    game = Driver(dash=True, map="torus", grow_every=0, closing=0).choose("Play").press("w up")
    for _ in range(5):
        game.press("e").tick(ticks_apart)
    assert len(game.tick(15).match.recording.dashes) == 5


def test_the_repeats_of_a_held_key_do_nothing():
    game = brawl().press("e")
    for _ in range(6):
        game.tick().send(Key("e", "e", is_repeat=True))
    assert list(game.match.recording.dashes) == [0]


def test_the_key_uses_what_is_held_and_then_dashes():
    recording = brawl("spit").press("e").tick().press("e").tick().match.recording
    assert (recording.uses, recording.dashes) == ({0: [0]}, {1: [0]})


def test_a_turn_just_after_a_flip_steers_the_new_head():
    game = brawl("flip").tick(4).press("e w").tick(2)
    assert game.match.arena.snakes[0].heading is Direction.UP
    assert game.press("a").tick().match.arena.snakes[0].heading is Direction.LEFT


def test_the_status_line_shows_what_the_key_would_do():
    game = brawl("bite").tick()
    assert "Player 1 bite bite" in game.text and "Player 2 >> dash" in game.text
    assert "Player 2 -- dash" in game.press("/").tick().text


@pytest.mark.parametrize(("name", "look"), [("bite", JAW), ("spit", DROP.item), ("flip", "spark")])
def test_a_pickup_shows_at_the_head_and_has_a_look_when_used(name, look):
    game = brawl(name).tick(2)
    assert game.view.board.at(game.match.arena.snakes[0].body[0]).item == name
    shown = {tile.item for tile in game.press("e").tick().view.board.tiles.values()}
    assert look in shown and name not in shown


def test_a_brawl_starts_with_empty_hands_so_the_key_dashes():
    game = Driver(mode="brawl", map="torus").choose("Play")
    assert [(snake.holding, snake.length) for snake in game.match.arena.snakes] == [(None, 20)] * 2
    assert game.press("e").tick().match.recording.dashes == {0: [0]}


def test_an_armed_start_gives_everyone_the_same_pickup_unless_their_bodies_are_given():
    armed = replace(MODES["brawl"], starts_armed=True)
    for players, names in (
        (2, ("flip", "bite", "spit")),
        (4, ("flip", "bite")),
    ):  # four are in line
        rounds = [Arena(load_map("arena"), armed, seed, players) for seed in range(20)]
        held = {tuple(snake.holding for snake in arena.snakes) for arena in rounds}
        assert held == {(name,) * players for name in names}
    given = Arena(load_map("arena"), armed, bodies=[[(3, 3)], [(9, 9)]])
    assert not any(snake.holding for snake in given.snakes)


def test_the_result_says_who_did_what_to_whom(tmp_path):
    (tmp_path / "lane.map").write_text("edges: solid\n1.........2")
    game = Driver(mode="brawl", map=str(tmp_path / "lane.map")).choose("Play")
    game.match.arena.snakes[0].holding = "spit"
    game.press("e").tick_until("RoundResult")
    assert "Player 1's spit struck Player 2 down" in game.text


def test_a_guest_uses_a_pickup_and_sees_what_everyone_holds():
    network = Network(mode="brawl", map="torus")
    guest = network.join("Bo")
    network.start()
    for snake in network.game.match.arena.snakes:
        snake.holding = "bite"
    network.tick(2)
    guest.press_action(0)
    network.tick(2)
    assert network.game.match.recording.uses == {2: [1]} and network.in_step(guest)
    assert {tile.item for tile in guest.view.board.tiles.values()} >= {"bite", JAW}
    assert Span("bite", Role.ITEM, width=3) in guest.view.header


def test_a_new_held_pickup_needs_no_sound_or_words_of_its_own(monkeypatch):
    monkeypatch.setitem(ITEM_LOOKS, "axe", ItemLook("food", "Ax", "Ax", "AAA", ()))
    match = brawl().match
    acts = (EventKind.USED, 0), (EventKind.HIT, 0), (EventKind.CUT, 1)
    events = [Event(what, (0, 0), player, "axe") for what, player in acts]
    assert cues_for(match, Stepped(events)) == [Cue.BONUS, Cue.CUT]
    assert remarks(match.arena, events, ["Ann", "Bo"]) == ["Ann cut Bo"]
    assert deaths_in_words({1: Fall(Cause.CUT, 1, "axe")}, ["Ann", "Bo"]) == [
        "Bo met their own axe"
    ]


@pytest.mark.parametrize("is_harmful", [False, True])
def test_a_bot_uses_a_pickup_that_it_was_never_told_of_if_that_pays(monkeypatch, is_harmful):
    def chop(state, tick, user):
        victim = user if is_harmful else state.snakes[1 - user.index]
        tick.cuts.append(Cut(victim, 1, user, "axe"))

    monkeypatch.setitem(PICKUPS, "axe", ItemKind("axe", "a", on_use=chop))
    arena = Arena(load_map("arena"), replace(MODES["brawl"], pickups=("axe", "flip")))
    for _ in range(5):
        arena.step([None, None])
    arena.snakes[0].holding, bot = "axe", BuiltIn("normal")
    bot.reply(start_message(arena, 0, 10, ["Ann", "Bo"], 1))
    assert bot.reply(move_message(arena, 0, 10))["use"] != is_harmful


def test_after_a_flip_the_inputs_answer_for_the_snakes_other_end():
    game = Driver(mode="brawl").choose("Play").tick(12)
    snake, inputs = game.match.arena.snakes[0], game.match.round.inputs
    snake.holding = "flip"
    game.press("e")
    assert inputs.intended(0) is Direction.LEFT and inputs.would_reverse(0, Direction.RIGHT)
    assert not game.match.round.steer(0, Direction.RIGHT)
    assert game.match.round.steer(0, Direction.DOWN) and inputs.intended(0) is Direction.DOWN
