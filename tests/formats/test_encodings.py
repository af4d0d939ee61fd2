"""A map in a code page always opens, and its guessed words are never stored or shared."""

import pytest

from snakeduel import load_map, parse_map
from snakeduel.formats.maps.code import map_from_code
from snakeduel.match.person import Person
from snakeduel.settings.file import edit_settings, parse_settings
from snakeduel.storage.store import DiskStore
from tests.support.driver import Driver
from tests.support.editing import editing

GRID = "##########\n#1......2#\n##########\n"
LARGE_GRID = ("1" + "." * 98 + "2\n") + ("." * 100 + "\n") * 49
NAMES = {
    "cp1252": ["São João", "Zoë", "Café", "Ærø", "Höhle des Löwen"],
    "cp1251": ["Лабиринт", "Яма"],
    "cp932": ["迷路", "たろう"],
    "cp950": ["迷宮"],
    "cp1250": ["Łódź ťŹ"],
    "cp949": ["미로"],
    "cp437": ["üÿ ¥"],
}
NAMED = [(name, encoding) for encoding, names in NAMES.items() for name in names]


@pytest.mark.parametrize(("name", "encoding"), NAMED)
@pytest.mark.parametrize("grid", [GRID, LARGE_GRID], ids=["small", "large"])
def test_the_grid_opens_whatever_the_name_is_guessed_to_be(name, encoding, grid):
    game_map = parse_map(f"name: {name}\nedges: solid\n\n{grid}".encode(encoding))
    assert (game_map.walls, game_map.spawns) == (parse_map(grid).walls, parse_map(grid).spawns)
    assert "guessed" in game_map.guess


@pytest.mark.parametrize("name", NAMES["cp1252"])
def test_a_grid_with_dots_of_a_code_page_opens(name):
    text = f"name: {name}\n\n{GRID.replace('.', '·')}"
    assert parse_map(text.encode("cp1252")).walls == parse_map(GRID).walls


@pytest.fixture
def guessed(home):
    (folder := DiskStore().maps.own_folder).mkdir(parents=True)
    text = f"; très étroit\n; narrow\nname: São João\nauthor: Zoë\n\n{GRID}"
    (folder / "porto.map").write_bytes(text.encode("cp1252"))
    return folder / "porto.map"


def test_no_command_stores_or_shares_a_guess(command, guessed, tmp_path):
    source = guessed.rename(tmp_path / "porto.map")
    assert "the map is named porto" in command("maps", "add", source)[2]
    code = command("maps", "code", source)[1]
    converted = command("maps", "convert", source)[1]
    for made in load_map("porto"), map_from_code(code), parse_map(converted):
        assert (made.name, made.author, made.notes) == ("porto", "", ("; narrow",))
        assert made.walls == parse_map(GRID).walls


def test_neither_a_match_nor_the_editor_stores_a_guess(guessed, home):
    name = load_map("porto").name
    game = Driver(map="porto", rounds=1).choose("Play").press("w").tick_until("MatchResult")
    assert list(game.store.scores().plays) == ["porto"]
    assert game.store.load_replay(game.store.replays()[0].key).map.name == "porto"
    game, document = editing(guessed)
    assert name in game.text and "save it as UTF-8" in game.text
    game.press("space s")
    assert load_map(document.path).name == "porto copy"


def test_the_message_comes_wherever_the_map_is_chosen(guessed, launch):
    assert "save it as UTF-8" in Driver(map="porto").tick().text
    assert "save it as UTF-8" in Driver(map="porto").choose("Match set-up").point_at("Map").text
    assert "save it as UTF-8" in " ".join(Driver(map="porto").choose("Maps").text.split())
    launch("play", "--map", "porto").expect("save it as UTF-8")


def test_a_guessed_name_in_the_settings_keeps_its_own_bytes():
    data = 'names = ["São João"]\n'.encode("cp1252")
    name = parse_settings(data)[0].names[0]
    changed = edit_settings(data, {"people": (Person(name, colour="green"),)})
    assert changed.count("São João".encode("cp1252")) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r"])
def test_the_filter_finds_a_name_on_the_first_line(encoding, line_end):
    (folder := DiskStore().maps.own_folder).mkdir(parents=True)
    text = f"name: Wombat\n\n{GRID}".replace("\n", line_end)
    (folder / "x.map").write_bytes(text.encode(encoding))
    assert "► Wombat" in Driver().choose("Maps").type("wombat").text
    assert load_map("wombat").name == "Wombat"
