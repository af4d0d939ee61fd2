"""Map codes, the daily map and random maps."""

import base64
import re
import zlib
from dataclasses import replace
from datetime import date
from random import Random
from textwrap import fill

import pytest

from snakeduel import load_map
from snakeduel.devices.key_decoder import KeyDecoder
from snakeduel.errors import UserError
from snakeduel.formats.maps.code import PREFIX, map_code, map_from_code
from snakeduel.formats.maps.native import format_map, parse_map
from snakeduel.input.keys import PASTE, Key
from snakeduel.mapmaking.fairness import examine
from snakeduel.mapmaking.surprise import daily_map, random_map
from snakeduel.mapmaking.symmetry import is_symmetric
from snakeduel.storage.store import DiskStore
from tests.support.driver import Driver

TINY = parse_map("name: Tiny\nedges: solid\n1....\n..#..\n....2")
TINY_CODE = "snakemap1pd47ll2bawbtqkjegoxzfebdxc4ayqk2xcalvqfet2pbcfyaqfvbdpa"


def test_every_bundled_map_has_a_short_code_that_survives_wrapping():
    for entry in DiskStore().maps.entries():
        code = map_code(entry.loaded)
        assert len(code) < 400 and code.isalnum(), entry.key
        assert format_map(map_from_code(f"`{fill(code.upper(), 37)}`")) == format_map(entry.loaded)


def test_a_code_that_was_made_once_always_opens():
    assert map_from_code(TINY_CODE) == TINY


def test_any_slip_is_refused():
    code = map_code(load_map("pocket"))
    for place in range(len(PREFIX), len(code) - 1):  # the last letter has bits to spare
        for slip in ("", "b" if code[place] == "a" else "a", "é"):
            with pytest.raises(UserError, match="map code"):
                map_from_code(code[:place] + slip + code[place + 1 :])


@pytest.mark.parametrize(
    "form", ["try this: {} and tell me!", "“{}”", "{0:.12}\u200b{1}", "  │ {0:.12} │\r  │ {1} │"]
)
def test_a_code_is_found_in_what_chat_programs_and_screens_make_of_it(command, form):
    code = map_code(TINY)
    assert "added as tiny" in command("maps", "add", *form.format(code, code[12:]).split(" "))[1]


def test_the_code_of_the_largest_and_least_regular_map_can_be_pasted():
    rng = Random(1)
    walls = frozenset((x, y) for x in range(512) for y in range(9, 512) if rng.random() < 0.5)
    large = replace(TINY, width=512, height=512, walls=walls)
    (key,) = KeyDecoder(list).feed(f"\x1b[200~{fill(map_code(large))}\x1b[201~".encode())
    assert map_from_code(key.text).walls == walls


def test_a_code_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(UserError, match="limit of 2 MiB"):
        map_from_code(PREFIX + base64.b32encode(zlib.compress(b"." * 10**7)).decode().rstrip("="))


def test_the_commands_print_and_add_a_code(command):
    assert "added as tiny" in command("maps", "add", *fill(map_code(TINY), 20).split())[1]
    assert "already there as tiny" in command("maps", "add", map_code(TINY))[1]
    assert command("maps", "code", "tiny")[1] == f"{map_code(TINY)}\n"


def test_the_picker_takes_a_pasted_code_and_offers_to_copy_one():
    game = Driver().choose("Maps")
    game.send(Key(PASTE, map_code(TINY)))
    assert "► Tiny" in game.text and game.context.settings.map == "tiny"
    assert not game.press("=").view.clipboard and map_code(TINY)[:60] in game.text
    assert game.press("enter").view.clipboard == map_code(TINY)


def test_the_picker_takes_a_code_from_a_terminal_that_does_not_mark_a_paste():
    game = Driver().choose("Maps").type(TINY_CODE[:40])
    assert "Enter adds" in game.text and "cut short" in game.press("enter").text
    assert "► Tiny" in game.type(TINY_CODE[40:]).press("enter").text


@pytest.mark.parametrize("action", ["show", "check", "convert"])
def test_the_commands_that_read_a_map_know_the_daily_one(command, action):
    assert re.search(r"name: +\w+ \w+ \d{4}-\d\d-\d\d", command("maps", action, "daily")[1])


def test_the_daily_map_is_fixed_by_its_date_and_has_a_top_ten():
    game_map = daily_map(date(2026, 12, 29))
    assert zlib.crc32(format_map(game_map).encode()) == 497194423
    assert game_map.walls != daily_map(date(2026, 12, 30)).walls
    game = Driver(mode="solo", map="daily").choose("Play")
    game.match.arena.snakes[0].points = 10
    (row,) = game.tick_until("MatchResult").store.scores().solo
    assert row.map == game.match.arena.map.name and row.map[-10:].count("-") == 2


@pytest.mark.parametrize("players", [2, 4])
def test_random_maps_are_fair_and_varied(players):
    maps = [random_map(38, 20, players, seed) for seed in range(16)]
    assert all(is_symmetric(each, players) and each.scenery for each in maps)
    assert all(len(each.name.split()) == 2 and parse_map(format_map(each)) == each for each in maps)
    assert not any(examine(each).warnings for each in maps)
    assert any(each.portals for each in maps) and any(each.doors for each in maps)


def test_a_new_map_is_named_when_it_is_saved_and_then_has_one_name():
    game = Driver().choose("Draw a new map").press("space s")
    assert "A name for this map" in game.text
    game.type("Ann's trap").press("enter escape")
    assert "► Ann's trap" in game.text
    assert "Map Ann's trap" in game.press("escape").choose("Host a game").text


def test_shrinking_a_map_says_what_it_cut_off():
    game = Driver().choose("Draw a new map").press("z").type("9x9").press("enter")
    assert "That cut off 2 spawns" in game.text


def test_the_list_keeps_its_place_after_a_code():
    assert "► Daily" in Driver().choose("Maps").type("daily").press("= escape").text
