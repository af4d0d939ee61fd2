"""Doors, scenery and strangers' grids in the picker and the editor."""

from unittest.mock import Mock

import pytest

from snakeduel import load_map
from snakeduel.arena.grid import SCENERIES
from snakeduel.devices.themes import THEMES, rgb
from snakeduel.storage.map_library import labels_in
from snakeduel.view.board import CLOSING, OPEN_DOOR, SHUT_DOOR, Board, Kind
from tests.support.colour_vision import least_difference
from tests.support.driver import Driver
from tests.support.network import Network

YARD = "Yard\n3\nWWWWWWWWWW\nW--------W\nWWWWWWWWWW"


def picker(**flags):
    return Driver(**flags).choose("Maps")


def test_maps_are_grouped_by_kind_which_the_filter_knows():
    assert all(heading in picker().text for heading in ("Open rooms", "Walls and lanes", "Doors"))
    text = picker().type("portals").text
    assert "Airlock" in text and "Catacombs" in text and "Arena" not in text


@pytest.mark.parametrize(
    ("name", "flags", "words"),
    [
        ("ribbon", {}, "Suits 2 players in duel"),
        ("ribbon", {"players": ("easy",) * 4}, "Drawn for 2"),
        ("eleven", {"mode": "brawl"}, "Cramped for 2 in brawl"),
        ("forts", {"players": ("easy",) * 4, "team": (1, 1, 2, 2)}, "Suits 4 players"),
        ("forts", {"players": ("easy",) * 4, "team": (1, 2, 2, 2)}, "teams start unequally"),
    ],
)
def test_it_says_whether_a_map_suits_the_match(name, flags, words):
    assert words in picker(**flags).type(name).text


def test_doors_move_in_the_preview_and_only_then_does_the_picker_tick():
    assert picker().machine.period is None
    game = picker().type("turnstile")
    door = min(load_map("turnstile").open_doors)
    looks = [game.view.board.at(door) for _ in range(6) if game.tick()]
    assert list(dict.fromkeys(looks)) == [OPEN_DOOR, CLOSING, SHUT_DOOR]


def test_another_games_levels_are_one_row_until_it_is_opened(home):
    (folder := home / "shared/nsnake/levels").mkdir(parents=True)
    for name in "ab":
        (folder / f"{name}.nsnake").write_text(f"name = Level {name}\nstart\n#@   #\n#    #\nend")
    game = picker().press("end")
    assert "nsnake (2)" in game.text and "Level b" not in game.text
    assert "nsnake\n► A\nB\n" in game.press("enter").text and "Level b" not in game.text
    assert "nsnake\nA\n► B\n" in game.press("down").text and "Level b" in game.text
    assert game.press("enter").context.settings.map == "b"


def test_the_maps_in_sight_are_read_over_a_few_frames(home):
    (folder := home / "data/snakeduel/maps").mkdir(parents=True)
    for number in range(10):
        (folder / f"m{number}.map").write_text(f"name: Den {number}\n1....2")
    game = picker().press("home")
    assert "M9" in game.text and game.machine.work_timeout == 0 and not game.machine.period
    assert "Den 9" in game.tick().text + game.tick().text and game.machine.period is None


def test_a_large_librarys_headers_are_read_before_the_filter_needs_them(home, monkeypatch):
    monkeypatch.setattr("snakeduel.ui.screens.map_list.PEEKED_AT_ONCE", 8)
    (folder := home / "data/snakeduel/maps").mkdir(parents=True)
    for number in range(50):
        (folder / f"m{number}.map").write_text(f"name: Den {number}\n1....2")
    game = picker().tick(12)
    assert game.machine.period is None
    monkeypatch.setattr("snakeduel.storage.map_library.labels_in", labels := Mock(wraps=labels_in))
    assert "(50)" in game.type("den").text and labels.call_count == 8 - 1  # one row draws a map


def test_a_map_is_found_by_its_name_wherever_its_first_kilobyte_ends(home):
    (folder := home / "data/snakeduel/maps").mkdir(parents=True)
    for number in range(3):
        note = "; " + "x" * number + "━" * 400
        (folder / f"m{number}.map").write_text(f"name: Höhle\n{note}\n1....2")
    assert "(3)" in picker().type("höhle").text


@pytest.fixture
def yard(home):
    (folder := home / "data/snakeduel/maps").mkdir(parents=True)
    (path := folder / "yard.txt").write_text(YARD)
    return path


def test_the_picker_asks_for_a_legend_and_shows_each_answer(yard):
    game = picker().type("yard").press("enter")
    assert "10x3 at lines 3 to 5, with 0 walls" in " ".join(game.text.split())
    assert "with 22 walls" in " ".join(game.point_at("W ×22").press("right").text.split())
    game.point_at("- ×8").press("left").choose("Keep this map")
    assert len(game.match.arena.map.walls) == 22 and yard.read_text() == YARD


def test_the_editor_asks_too(yard):
    game = picker().type("yard").press("tab")
    assert game.press("escape").screen == "Picker"
    game.type("yard").press("tab right down left").choose("Keep this map")
    assert len(game.machine.screen.document.map.walls) == 22


def test_the_editor_draws_doors_and_sets_their_time_and_the_scenery():
    game = (
        Driver()
        .choose("Draw a new map")
        .press("up up [ right right [ down ] ] v w 2 enter s enter")
    )
    game_map = load_map("my-map")
    assert (len(game_map.shut_doors), len(game_map.open_doors)) == (6, 2)
    assert (game_map.door_seconds, game_map.scenery, game.view.board.scenery) == (
        2,
        "garden",
        "garden",
    )


@pytest.mark.parametrize("scenery", SCENERIES)
@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_snakes_and_items_stand_out_in_every_scenery(theme, scenery):
    theme = theme.in_scenery(scenery)
    things = *theme.players, theme.food, theme.bonus, theme.spit, theme.flip, theme.door
    assert min(least_difference(rgb(a), rgb(b)) for a in things for b in theme.floor) > 20
    assert min(least_difference(rgb(theme.wall), rgb(floor)) for floor in theme.floor) > 12
    assert min(least_difference(rgb(theme.wall), rgb(snake)) for snake in theme.players[:2]) > 20


def test_a_guest_sees_the_scenery_and_the_doors():
    network = Network(map="turnstile")
    guest = network.join("Bo")
    network.start()
    network.tick(12)
    assert network.in_step(guest) and guest.view.board.scenery == "garden"


@pytest.mark.parametrize("width", range(6, 38, 3))
def test_a_small_preview_keeps_its_border(width):
    small = Board.of_map(load_map("arena"), spawns=False).shrunk(width, 40)
    assert not small.needs_frame and small.at((2, 1)).kind is Kind.FLOOR
