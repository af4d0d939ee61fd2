"""Renaming, removing and restoring the user's own maps, and dealing the unequal ones."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from snakeduel.errors import UserError
from snakeduel.evening.cards import deal, map_cards
from snakeduel.evening.own_maps import add_codes, rename_map
from snakeduel.evening.suitability import cup_verdict
from snakeduel.formats.maps.code import MOST_CODES, map_code
from snakeduel.input.keys import PASTE, Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.mapmaking import drawing
from snakeduel.mapmaking.symmetry import unequal_cells
from snakeduel.storage.store import DiskStore
from snakeduel.ui.map_document import empty_room
from tests.support.driver import Driver, marked_card
from tests.support.editing import ROOM, editing
from tests.support.ways import NAMES, play

LOPSIDED = drawing.with_walls(empty_room("Lopsided"), {(3, 4)})


def names_in_the_records():
    query = "SELECT map FROM plays UNION ALL SELECT map FROM rounds UNION ALL SELECT map FROM solo"
    with closing(sqlite3.connect(DiskStore().scores_path)) as book:
        return [name for (name,) in book.execute(query)]


def with_records(name="Cave"):
    """Return the key of a map that has a duel's record, a top ten, a save and replays."""
    key = DiskStore().maps.keep(empty_room(name))
    play(Driver(map=key, names=NAMES, rounds=1).choose("Play"), 0).machine.close()
    solo = Driver(map=key, mode="solo").choose("Play").tick()
    solo.match.arena.snakes[0].points = 5
    solo.tick_until("MatchResult").machine.close()
    play(Driver(map=key, names=NAMES).choose("Play"), 0).machine.close()
    assert len(names_in_the_records()) == 3
    return key


def at(name):
    return Driver().choose("Maps").type(name)


def test_the_star_the_choice_and_the_records_follow_a_renamed_map():
    with_records()
    game = at("cave").press("right")
    game.context.preferences.change(map="Cave")
    game.press("f2").type("Big Den").press("enter")
    assert "► Big Den *" in game.text and "3 rounds played here" in game.text
    settings = DiskStore().load_settings()[0]
    assert (settings.map, settings.starred) == ("big-den", ("big-den",))
    assert names_in_the_records() == ["Big Den"] * 3
    assert [path.name for path in game.store.maps.own_folder.iterdir()] == ["big-den.map"]


def test_the_records_follow_a_name_that_is_changed_in_the_editor():
    editing(with_records())[0].press("n").type("Den").press("enter s")
    assert names_in_the_records() == ["Den"] * 3


def test_a_namesake_keeps_the_records_that_may_be_its_own():
    key = with_records()
    game = Driver()
    game.store.maps.keep(replace(LOPSIDED, name="Cave"))
    rename_map(game.store, game.context.preferences, key, "Den")
    assert names_in_the_records() == ["Cave", "Cave", "Den"]


def test_a_removed_map_keeps_its_records_from_a_map_that_takes_its_name_for_a_while():
    game = Driver()
    game.store.maps.remove(with_records())
    key = game.store.maps.keep(LOPSIDED)
    for name in "Cave", "Den":
        key = rename_map(game.store, game.context.preferences, key, name)
    assert names_in_the_records() == ["Cave"] * 3


@pytest.mark.parametrize("keys", ["f2 x enter", "delete y"])
def test_saves_and_replays_still_open(keys):
    with_records()
    at("cave").press(keys)
    store = DiskStore()
    assert {store.load_replay(each.key).map.name for each in store.replays()} == {"Cave"}
    game = play(Driver().choose("Continue").press("space"), 0, 0)
    assert game.choose("Rematch").match.arena.map.name == "Cave"


@pytest.mark.parametrize(
    ("name", "words"),
    [("arena", "already a map"), ("Daily", "is a reserved name"), (" ", "a name")],
)
def test_a_name_that_cannot_be_had_is_refused_and_nothing_changes(den, name, words):
    assert words in at("den").press("f2").type(name).press("enter").text
    assert den.read_text() == ROOM


def test_renaming_a_level_of_another_game_keeps_its_file(own_maps):
    level = "name=Yard\nstart\n########\n#@     #\n########\nend\n"
    (own_maps / "yard.nsnake").write_text(level)
    assert "► Pen" in at("yard").press("f2").type("Pen").press("enter").text
    assert (own_maps / "removed/yard.nsnake").read_text() == level


def test_a_map_is_removed_after_a_question_and_can_be_brought_back(den):
    game = at("den").press("right")
    game.context.preferences.change(map="den")
    assert "Remove Den?" in game.press("delete").text and den.exists()
    game.press("y")
    assert not den.exists() and game.context.settings.map == ""
    assert "Removed maps\n► Den" in game.press("end").text and "Enter bring back" in game.text
    assert "► Den *" in game.press("enter").text and den.read_text() == ROOM


def test_namesakes_replace_nothing_when_they_are_removed_or_restored(den):
    maps = DiskStore().maps
    texts = [ROOM.replace("Me", author) for author in ("Al", "Bo")]
    for text in texts:
        den.write_text(text)
        maps.remove("den")
    den.write_text(ROOM)
    for entry in maps.removed():
        maps.restore(entry.key)
    assert sorted(path.read_text() for path in den.parent.glob("*.map")) == sorted([*texts, ROOM])


@pytest.mark.parametrize("key", ["f2", "delete"])
def test_a_bundled_map_stays(key):
    game = at("pocket").press(key)
    assert "Only your own maps" in game.text and not game.context.confirmation


def test_the_row_that_draws_is_first_and_has_true_words_and_a_true_picture(den):
    game = Driver().choose("Maps").press("home")
    assert "► Draw a new map" in game.text and game.text.endswith("Enter draw · Esc back")
    shown = game.view.board
    drawn = game.press("enter").view.board
    assert (shown.width, shown.height) == (drawn.width, drawn.height)


@pytest.mark.parametrize("way", ["Play", "Maps"])
def test_every_code_in_a_paste_is_added_and_a_mistyped_one_is_named(way):
    one, two, three = (map_code(empty_room(name)) for name in ("One", "Two", "Three"))
    game = Driver().tick().point_at(way).press("enter" if way == "Maps" else "")
    game.send(Key(PASTE, f"try {one} and {two[:-9]}, or else {three}!"))
    assert "One and Three are now in your maps" in game.text and "code 2 of 3" in game.text
    assert sorted(path.stem for path in game.store.maps.own_folder.iterdir()) == ["one", "three"]


def test_too_many_codes_are_refused():
    with pytest.raises(UserError, match=f"at most {MOST_CODES}"):
        add_codes(DiskStore().maps, map_code(LOPSIDED) * (MOST_CODES + 1))


@pytest.mark.parametrize("is_starred", [False, True])
@pytest.mark.parametrize(
    "game_map",
    [
        empty_room("Fair"),
        LOPSIDED,
        replace(LOPSIDED, spawns=LOPSIDED.spawns[:1], facing=LOPSIDED.facing[:1]),
        drawing.resized(empty_room("Wide"), 90, 20),
        drawing.with_spawn(drawing.resized(empty_room("Tiny"), 8, 8), 0, (2, 2), "rotate"),
    ],
    ids=["fair", "lopsided", "one spawn", "wide", "tiny"],
)
def test_the_verdict_in_the_list_is_what_the_cup_does(game_map, is_starred):
    key = DiskStore().maps.keep(game_map)
    game = Driver(starred=(key,) * is_starred).choose("The cup")
    rules = game.match.config.cup.rules["trails"]
    dealt = [card.key for card in map_cards(game.context, game.match.seats, rules, 1, ())]
    verdict = cup_verdict(game_map, len(unequal_cells(game_map)), is_starred, game.context.size)
    assert (key in dealt) == verdict.is_dealt
    listing = Driver(starred=(key,) * is_starred).choose("Maps").type(game_map.name)
    assert verdict.in_full in " ".join(listing.text.split())


def starts(game):
    return game.match.rules.name, game.match.arena.map.name, game.match.recording.map.spawns[:2]


def test_an_unequal_map_is_played_from_both_sides_even_across_a_save():
    key = DiskStore().maps.keep(LOPSIDED)
    game = Driver(names=NAMES, map=key).choose("The cup")
    mode, name, spawns = starts(game)
    assert "with the sides swapped" in play(game, 0).text
    game.machine.close()
    game = Driver().choose("Continue").wait().press("enter")
    assert starts(game) == (mode, name, spawns[::-1])
    assert play(game, 0).press("enter").screen == "Cards"


def test_an_unequal_map_is_dealt_only_while_both_its_rounds_will_be_played():
    key = DiskStore().maps.keep(LOPSIDED)
    game = play(Driver(names=NAMES, starred=(key,)).choose("The cup"), 0)
    match = game.match

    def is_ever_dealt():
        for seed in range(12):
            match.config = replace(match.config, seed=seed)
            if any(card.key == key for card in deal(game.context, match)):
                return True
        return False

    assert is_ever_dealt()
    match.seats = [replace(match.seats[0], wins=match.scoring.wins_needed - 1), match.seats[1]]
    assert not is_ever_dealt()


def test_a_click_marks_a_card_and_a_second_one_plays_it():
    game = play(Driver(names=NAMES).choose("The cup"), 0).press("enter")
    before = marked_card(game.view)
    marked = marked_card(game.send(Pointer(Action.PRESS, line=0)).view)
    game.send(Pointer(Action.PRESS, line=0))
    assert marked != before and marked.endswith(game.match.arena.map.name)
